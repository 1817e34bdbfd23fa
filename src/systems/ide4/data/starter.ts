export const STARTER = `name: My first fight
description: Can a guard in light armour stand up to a raider with a greatsword?
system: ide4
distance: long # where they start: far, long, close or clinch

sides:
  guards: # a side's name is yours to choose
    - name: Guard
      attributes: { strength: 40, gross_motor: 35, endurance: 45 } # one that is left out is 25
      skills: { melee: 20, shield: 20 } # one that is left out is 0
      hp: 16
      armour: 1
      shield: true
      weapons: [sword] # "fairfight rules ide4" lists the weapons
      policy: balanced # or aggressive, defensive, skirmisher, coward
  raiders:
    - name: Raider
      count: 1 # try 2
      attributes: { strength: 45, gross_motor: 40, endurance: 35 }
      skills: { melee: 20 }
      weapons: [greatsword]
      policy: # your own tactics: the first entry that is legal, and whose "when" holds, is taken
        - { when: attack_series == 2 or stamina == 0, do: rest } # attacks in a row get harder
        - attack

# Any rule can be changed. These two are set to their defaults.
rules:
  stamina:
    rest: 2
    cost: { rush: 2 }

# What "fairfight check" enforces.
expect:
  - { metric: win_rate.guards, min: 0.2, max: 0.8 }
`;
