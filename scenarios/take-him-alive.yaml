# yaml-language-server: $schema=../schema/scenario.schema.json
# This file shows non-lethal aims, conditions, and a weapon of your own. The figure to read is subdued_rate.
#   npx --no fairfight compare scenarios/take-him-alive.yaml --set "sides.hunters.Hunter.weapons=[greatsword]"
name: Take him alive
description: The bounty is paid only for a live outlaw. Is a cudgel a better tool for that than a lethal greatsword?
system: ide4
library: [library/ide4-folk.yaml]
distance: long

rules:
  weapons: # works like any of ours; a distance in neither list is impossible
    cudgel: { damage: 1d6+1, comfortable: [close], awkward: [long, clinch] }

sides:
  hunters:
    - name: Hunter
      from: guard
      weapons: [cudgel]
      policy: take_alive # from the library: every attack has `aim: subdue`
    - name: Wrestler
      from: guard
      weapons: [unarmed]
      policy:
        - { when: stamina == 0 or attack_series == 2, do: rest }
        # A grab deals no damage. On a success the outlaw is held: worse at everything, and easier to hit.
        - { when: not target.held, do: attack, aim: grab }
        - { when: distance == clinch, do: attack, aim: subdue }
        - close_in
  outlaw:
    - name: Outlaw
      from: veteran
      hp: 14
      weapons: [axe]

expect:
  - { metric: subdued_rate.Outlaw, min: 0.22, max: 0.38 }
