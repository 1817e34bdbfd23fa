# yaml-language-server: $schema=../../../schema/scenario.schema.json
name: A master against three thugs
description: How much prowess is worth two more bodies?
system: custom
rules: 2d6.rules.yaml

sides:
  master:
    - { name: Master, prowess: 2, traits: [unflagging], target: weakest }
  thugs:
    - { name: Thug, count: 3, hp: 6, stamina: 2 }

expect:
  - { metric: win_rate.master, min: 0.6, max: 0.75 }
