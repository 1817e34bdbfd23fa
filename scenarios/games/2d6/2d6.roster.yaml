# yaml-language-server: $schema=../../../schema/scenario.schema.json
name: Four builds for opposed 2d6
system: custom
rules: 2d6.rules.yaml
trials: 20000

roster:
  - { name: Fencer, prowess: 1, traits: [unflagging] }
  - { name: Man-at-arms, hp: 10, edge: 1, armour: 2, traits: [bruiser] }
  - { name: Axeman, hp: 11, edge: 3 }
  - { name: Athlete, hp: 12, stamina: 6 }

expect:
  - { metric: spread, max: 0.35 }
