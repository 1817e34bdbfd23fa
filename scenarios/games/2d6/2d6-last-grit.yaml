# yaml-language-server: $schema=../../../schema/scenario.schema.json
name: Spending the last of it
description: Two equal fighters. One keeps a point of grit in hand, and one does not.
system: custom
rules: 2d6.rules.yaml

sides:
  steady:
    - { name: Steady, policy: steady }
  reckless:
    - { name: Reckless, policy: reckless }

expect:
  - { metric: win_rate.steady, min: 0.52, max: 0.62 }
