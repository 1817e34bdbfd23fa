# yaml-language-server: $schema=../../../schema/scenario.schema.json
name: Shield against greatsword
description: Is a better parry worth a smaller weapon?
system: custom
rules: d100.rules.yaml

sides:
  shield:
    - { name: Spearman, skill: 60, parry: 55, armour: 2, traits: [spear, shield] }
  greatsword:
    - { name: Swordsman, skill: 65, parry: 45, armour: 2, traits: [greatsword] }

expect:
  - { metric: win_rate.shield, min: 0.35, max: 0.5 }
