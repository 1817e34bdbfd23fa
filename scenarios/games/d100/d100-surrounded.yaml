# yaml-language-server: $schema=../../../schema/scenario.schema.json
name: A champion surrounded
description: A fine parry stops one blow a round. What about the second and the third?
system: custom
rules: d100.rules.yaml

sides:
  champion:
    - { name: Champion, hp: 15, skill: 85, parry: 70, traits: [spear, shield, mail] }
  levy:
    - { name: Levy, count: 3, hp: 10, skill: 45, parry: 25, traits: [spear] }

expect:
  - { metric: win_rate.champion, min: 0.5, max: 0.7 }
