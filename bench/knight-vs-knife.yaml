# Two builds of the example roster, for timing `explain` on a duel with more differences than it takes in every order.
system: ide4
sides:
  knight:
    - name: Knight
      attributes: { strength: 45, gross_motor: 25, reflexes: 20, endurance: 40 }
      skills: { melee: 10 }
      armour: 4
      weapons: [sword]
  knife:
    - name: Knife fighter
      attributes: { strength: 30, gross_motor: 40, reflexes: 55, endurance: 35 }
      skills: { melee: 25 }
      weapons: [dagger]
