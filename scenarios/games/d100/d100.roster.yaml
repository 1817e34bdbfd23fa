# yaml-language-server: $schema=../../../schema/scenario.schema.json
name: Four builds for percentile dice
system: custom
rules: d100.rules.yaml
trials: 20000

roster:
  - { name: Spearman, skill: 60, parry: 55, armour: 2, traits: [spear, shield] }
  - { name: Swordsman, skill: 65, parry: 45, armour: 2, traits: [greatsword] }
  - { name: Sergeant, hp: 14, skill: 60, parry: 45, traits: [spear, mail] }
  - { name: Duellist, skill: 85, parry: 75, dexterity: 15, policy: cunning }

expect:
  - { metric: spread, max: 0.2 }
