# yaml-language-server: $schema=../schema/scenario.schema.json
# Will six goblins kill a first-level party, if the party can hold a corridor?
# Try: --set frontage=6 for an open room, or --set sides.goblins.Goblin.count=10.
name: Goblins in a corridor
description: A first-level party meets goblins where only two can fight abreast.
system: becmi

distance: 40 # feet between the two fronts
frontage: 2 # only two of a side can be in melee; the rest wait for a place
surprise: roll

sides:
  party:
    # Hit points are left to the dice, so each trial plays a newly rolled party.
    - name: Fighter
      class: fighter
      abilities: { str: 16, con: 13 }
      armour: chain
      shield: true
      weapons: [sword]
    - name: Dwarf
      class: dwarf
      abilities: { str: 13, con: 16 }
      armour: chain
      shield: true
      weapons: [war_hammer]
    - name: Cleric # no spells until level 2; steps up when a place is free
      class: cleric
      armour: chain
      shield: true
      weapons: [mace, sling]
      behind: 5
    - name: Thief # a bow listed first makes it play the archer preset
      class: thief
      abilities: { dex: 16 }
      armour: leather
      weapons: [short_bow, short_sword]
      behind: 10
    - name: Magic-user # plays the caster preset
      class: magic_user
      weapons: [dagger]
      spells: [magic_missile]
      behind: 15
  goblins:
    - { name: Goblin, from: goblin, count: 6 }

expect:
  - { metric: wipe_rate.party, max: 0.1 }
  - { metric: any_down_rate.party, min: 0.25, max: 0.45 }
