# yaml-language-server: $schema=../../../schema/scenario.schema.json
name: A trooper against a gunslinger
description: Is it better to soak a hit or to dodge it?
system: custom
rules: d6-pool.rules.yaml

sides:
  trooper:
    - { name: Trooper, traits: [rifle, vest] }
  gunslinger:
    - { name: Gunslinger, skill: 7, dodge: 4, wits: 5 }

expect:
  - { metric: win_rate.trooper, min: 0.45, max: 0.55 }
