# yaml-language-server: $schema=../schema/scenario.schema.json
# Ghouls have two Hit Dice and deal 1d3, but each of their three attacks can paralyse. How much worse is that?
# One who ends the fight paralysed counts as down: compare down_rate with death_rate.
# Try: --set sides.ghouls.Ghoul.count=5, or take the elf's immunity away with --set sides.party.Elf.class=fighter.
name: Ghouls in the crypt
description: A third-level party against three ghouls.
system: becmi

distance: 30
surprise: roll

sides:
  party:
    - name: Fighter
      count: 2
      class: fighter
      level: 3
      abilities: { str: 16, con: 13 }
      armour: plate
      shield: true
      weapons: [sword]
    - name: Elf # a ghoul's touch does nothing to an elf
      class: elf
      level: 3
      abilities: { str: 13, dex: 13 }
      armour: chain
      shield: true
      weapons: [sword]
    - name: Cleric
      class: cleric
      level: 3
      armour: plate
      shield: true
      weapons: [mace]
      spells: [cure_light_wounds, cure_light_wounds]
      # Cure light wounds also ends paralysis, and weakest_ally puts the helpless first.
      policy:
        - { do: cast, spell: cure_light_wounds, target: weakest_ally, when: target.paralysed or target.hp <= 3 }
        - attack
        - advance
  ghouls:
    - { name: Ghoul, from: ghoul, count: 3 }

expect:
  - { metric: wipe_rate.party, min: 0.3, max: 0.5 }
