# yaml-language-server: $schema=../../../schema/scenario.schema.json
name: A fencer against a man-at-arms
description: Does skill beat armour?
system: custom
rules: 2d6.rules.yaml

sides:
  fencer:
    - { name: Fencer, prowess: 1, traits: [unflagging] }
  soldier:
    - { name: Man-at-arms, hp: 10, edge: 1, armour: 2, traits: [bruiser] }

expect:
  - { metric: win_rate.fencer, min: 0.4, max: 0.6 }
