# yaml-language-server: $schema=../../../schema/scenario.schema.json
name: Two in cover against a gang
description: A gang need not be shot down, only frightened off.
system: custom
rules: d6-pool.rules.yaml

sides:
  crew:
    - { name: Trooper, traits: [rifle, vest, in_cover] }
    - { name: Sniper, skill: 7, traits: [rifle, in_cover], policy: marksman }
  gang:
    - { name: Ganger, count: 5, hp: 6, skill: 4, nerve: 2, traits: [hired] }

expect:
  - { metric: win_rate.crew, min: 0.4, max: 0.6 }
  - { metric: fled_rate.Ganger, min: 0.2 }
