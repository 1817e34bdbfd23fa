# yaml-language-server: $schema=../../../schema/scenario.schema.json
name: A party against a wolf pack
description: The party should win, but how often does somebody fall?
system: custom
rules: d20.rules.yaml

sides:
  party:
    - { name: Knight, hp: 22, to_hit: 5, might: 3, traits: [longsword, plate], target: weakest }
    - { name: Thief, hp: 16, ac: 14, to_hit: 5, might: 2, agility: 3, traits: [sneak] }
    - { name: Priest, hp: 18, ac: 15, spells: 2, policy: healer }
    - { name: Mage, hp: 12, to_hit: 2, weapon: 1d4, might: 0, spells: 1, policy: mage }
  wolves:
    - { name: Wolf, count: 4, hp: 3d8+2, ac: 13, to_hit: 4, weapon: 2d4, agility: 2, traits: [pack_hunter, trip] }

expect:
  - { metric: win_rate.party, min: 0.85 }
  - { metric: any_down_rate.party, min: 0.4, max: 0.6 }
