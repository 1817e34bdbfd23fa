# yaml-language-server: $schema=../../../schema/scenario.schema.json
name: Five builds for a d20
system: custom
rules: d20.rules.yaml
trials: 20000

roster:
  - { name: Knight, hp: 22, to_hit: 5, might: 3, traits: [longsword, plate] }
  - { name: Reaver, hp: 26, ac: 13, to_hit: 5, might: 2, agility: 1, traits: [greataxe, fury] }
  - { name: Thief, hp: 18, ac: 14, to_hit: 5, might: 3, agility: 3, traits: [sneak] }
  - { name: Brawler, hp: 22, ac: 14, to_hit: 4, weapon: 1d4, might: 2, agility: 2, attacks: 2, traits: [trip] }
  - { name: Mage, hp: 20, to_hit: 3, agility: 1, spells: 3, policy: mage }

expect:
  - { metric: spread, max: 0.1 }
