# yaml-language-server: $schema=../../../schema/scenario.schema.json
name: A knight against a reaver
description: Is plate worth more than a great axe and a temper?
system: custom
rules: d20.rules.yaml

sides:
  knight:
    - { name: Knight, hp: 22, to_hit: 5, might: 3, traits: [longsword, plate] }
  reaver:
    - { name: Reaver, hp: 26, ac: 13, to_hit: 5, might: 2, agility: 1, traits: [greataxe, fury] }

expect:
  - { metric: win_rate.knight, min: 0.45, max: 0.6 }
  - { metric: rounds.mean, min: 3, max: 6 }
