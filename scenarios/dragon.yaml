# yaml-language-server: $schema=../schema/scenario.schema.json
# A dragon's breath deals its current hit points, so every wound that it takes first makes the party safer.
# Try: --set surprise=dragon, or --set "sides.party.Magic-user.behind=10" to stand within the breath.
name: The red dragon
description: An eighth-level party walks into the lair of a small red dragon.
system: becmi

distance: 60

sides:
  party:
    - name: Fighter
      class: fighter
      level: 8
      abilities: { str: 17, con: 16 }
      armour: plate
      shield: true
      weapons: [sword]
      attack_bonus: 2 # a sword +2
      damage_bonus: 2
    - name: Dwarf
      class: dwarf
      level: 8
      abilities: { str: 16, con: 16 }
      armour: plate
      weapons: [battle_axe]
      attack_bonus: 1
      damage_bonus: 1
    - name: Cleric
      class: cleric
      level: 8
      abilities: { wis: 16, con: 13 }
      armour: plate
      shield: true
      weapons: [mace]
      spells: [cure_light_wounds, cure_light_wounds, cure_light_wounds, bless]
    - name: Magic-user # stands just beyond the 90 feet of the breath
      class: magic_user
      level: 8
      abilities: { dex: 13 }
      weapons: [dagger]
      spells: [lightning_bolt, lightning_bolt, magic_missile, magic_missile, magic_missile]
      behind: 40
  dragon:
    - { name: Dragon, from: small_red_dragon }

expect:
  - { metric: wipe_rate.party, max: 0.05 }
  - { metric: any_down_rate.party, min: 0.5, max: 0.7 }
