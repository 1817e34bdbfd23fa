# yaml-language-server: $schema=../schema/scenario.schema.json
# This file shows a count, a group, and morale. Flanking and surrounding need no key: they follow from who attacks whom.
#   npx --no fairfight sweep scenarios/three-against-one.yaml --vary sides.gang.Thug.count=1..5
#   npx --no fairfight sweep scenarios/three-against-one.yaml --vary rules.surrounded.effect=reroll,pinned,harder_to_hit,none
name: Three against one
description: Can one veteran stand against three thugs, or do flanking and surrounding decide it?
system: ide4
library: [library/ide4-folk.yaml]
distance: close

sides:
  veteran:
    - name: Veteran
      from: veteran
      target: weakest # finish one off, rather than spread the wounds
  gang:
    - name: Thug
      from: bandit
      count: 3
      grouped: true # one initiative check, and one d100 for all their attacks of a round
      policy: aggressive
      morale: { triggers: [heavy_wound], then: surrender } # one check, the first time that it holds

expect:
  - { metric: win_rate.veteran, min: 0.32, max: 0.48 }
