combatants:
  veteran: { class: fighter, level: 3, armour: plate, weapons: [sword] }
