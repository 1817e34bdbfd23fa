# A library: combatants and policies that scenarios share. A scenario names this file under `library`,
# and takes a combatant with `from` and a policy by its name.
system: ide4

combatants:
  guard:
    attributes: { strength: 40, gross_motor: 40, reflexes: 30, endurance: 40, perception: 35, valour: 40 }
    skills: { melee: 20, shield: 15, awareness: 15, athletics: 10 }
    armour: 1
    weapons: [sword]
  veteran:
    from: guard # a library's entries can extend each other too
    attributes: { gross_motor: 55, endurance: 60 }
    skills: { melee: 40 }
    hp: 22
  bandit:
    attributes: { strength: 35, gross_motor: 35, reflexes: 35, fine_motor: 35, endurance: 30 }
    skills: { melee: 15, ranged: 15, stealth: 25, athletics: 15 }
    hp: 12
    weapons: [dagger]

policies:
  take_alive:
    - { when: stamina == 0 or attack_series == 2, do: rest }
    - { when: too_far, do: close_in }
    - { do: attack, aim: subdue }
