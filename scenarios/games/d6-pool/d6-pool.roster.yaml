# yaml-language-server: $schema=../../../schema/scenario.schema.json
name: Four builds for a pool of d6
system: custom
rules: d6-pool.rules.yaml
trials: 20000

roster:
  - { name: Trooper, traits: [rifle, vest] }
  - { name: Gunslinger, skill: 7, dodge: 4, wits: 5 }
  - { name: Sniper, skill: 7, traits: [rifle, in_cover], policy: marksman }
  - { name: Bruiser, hp: 12, dodge: 1, power: 4, soak: 4, wits: 2 }

expect:
  - { metric: spread, max: 0.15 }
