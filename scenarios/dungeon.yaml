# yaml-language-server: $schema=../schema/scenario.schema.json
# Will the party get through all five rooms? Wounds, spent spells and the fallen carry over from one to the next.
# Try: fairfight tune scenarios/dungeon.yaml --vary sides.dungeon.Goblin.count=2..20 --target win_rate.party=80%
name: The salt cellars
description: A third-level party fights its way through five rooms under a ruined toll house.
system: becmi

fights:
  - { name: gate, distance: 2d4x10, surprise: roll }
  - { name: kennel, distance: 30 }
  - { name: crypt, distance: 20, frontage: 2 }
  - { name: cistern, distance: 30, surprise: roll }
  - { name: hall, distance: 40, rest: hp += 1d3 } # they bind their wounds before the last door

sides:
  party:
    - name: Fighter
      count: 2
      class: fighter
      level: 3
      hp: 18
      abilities: { str: 16 }
      armour: plate
      shield: true
      weapons: [normal_sword]
    - name: Cleric # turns the zombies, and heals between the rooms
      class: cleric
      level: 3
      hp: 14
      armour: plate
      shield: true
      weapons: [mace, oil]
      spells: [cure_light_wounds, cure_light_wounds]
    - name: Thief # backstabs the surprised
      class: thief
      level: 3
      hp: 9
      abilities: { dex: 16 }
      armour: leather
      weapons: [sword]
    - name: Magic-user
      class: magic_user
      level: 3
      hp: 8
      weapons: [dagger, oil]
      spells: [magic_missile, magic_missile]
      behind: 10
  dungeon:
    - { name: Goblin, from: goblin, count: 14, fight: gate }
    - { name: Wolf, from: wolf, count: 2, fight: kennel }
    - { name: Keeper, from: hobgoblin, fight: kennel, arrives: 1d3+1 }
    - { name: Zombie, from: zombie, count: 1d4+1, fight: crypt }
    - { name: Leech, from: giant_leech, fight: cistern, wounds: 2d6 }
    - fight: hall
      stat_line: "Toll keeper: AC 5; HD 4+1; hp 19; MV 90' (30'); #AT 1; D 3-12; Save F4; ML 10; AL C"

expect:
  - { metric: win_rate.party, min: 0.6, max: 0.8 }
