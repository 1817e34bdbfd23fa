export const STARTER = `# A BECMI fight: will these goblins kill my party?
name: Two adventurers and four goblins
system: becmi

distance: 30 # feet between the fronts, or dice; 5 is melee reach
surprise: roll # none, roll, or the name of the side that is surprised
# frontage: 2 # a corridor: only two of a side can be in melee

sides:
  party:
    # A character's attack value, AC, hit points, saves and speed follow from the tables.
    - name: Fighter
      class: fighter
      level: 2
      abilities: { str: 16, con: 13 }
      armour: plate
      shield: true
      weapons: [sword]
    - name: Cleric
      class: cleric
      level: 2
      armour: chain
      shield: true
      weapons: [mace]
      spells: [cure_light_wounds]
      # With no policy it plays a preset. In a list, the first entry that is legal and whose \`when\` holds is taken.
      policy:
        - { do: cast, spell: cure_light_wounds, target: weakest_ally, when: target.hp_fraction <= 0.5 }
        - attack
        - advance
  goblins:
    # Any key of a sheet can be laid over a bestiary entry.
    - { name: Goblin, from: goblin, count: 4 }

# House rules go here. \`fairfight rules becmi\` lists them all.
# rules:
#   death: { dead_at: -10 }
#   attack: { criticals: double_dice }

# What \`fairfight check\` enforces.
expect:
  - { metric: wipe_rate.party, max: 0.2 }
`;
