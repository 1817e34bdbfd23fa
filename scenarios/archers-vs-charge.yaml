# yaml-language-server: $schema=../schema/scenario.schema.json
# How many volleys do archers get before a charge arrives, and is that enough?
# Try: fairfight sweep scenarios/archers-vs-charge.yaml --vary distance=60..420:60
name: Archers against a charge
description: Four archers and two spearmen face ten orcs who run at them across open ground.
system: becmi

distance: 200 # within a long bow's long range; an orc runs 120 feet in a round

sides:
  guards:
    - name: Spearman
      count: 2
      class: fighter
      level: 2
      armour: chain
      shield: true
      weapons: [spear]
      # A spear that is set strikes a charger as it arrives, for double damage.
      policy: [set_spear, attack]
    - name: Archer # shoots until an enemy is in reach, and then draws the sword
      count: 4
      class: fighter
      level: 2
      abilities: { dex: 13 }
      armour: leather
      weapons: [long_bow, short_sword]
      behind: 10
  orcs:
    - { name: Orc, from: orc, count: 10 }

expect:
  - { metric: win_rate.guards, min: 0.7, max: 0.9 }
