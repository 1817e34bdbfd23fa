# yaml-language-server: $schema=../schema/scenario.schema.json
# This file shows escape and pursuit. A side that has fled has lost the fight, so the figure to read is fled_rate.
#   npx --no fairfight compare scenarios/rooftop-chase.yaml --set rules.withdraw.contested=false
name: Rooftop chase
description: A thief is caught at close quarters. Is running away a real option, or does the pursuer always win?
system: ide4
library: [library/ide4-folk.yaml]
distance: close

sides:
  thief:
    - name: Thief
      from: bandit
      attributes: { gross_motor: 45, reflexes: 50 }
      skills: { athletics: 25 }
      policy:
        - escape # legal once every enemy is at long or far; an opposed check against the best pursuer
        - { when: heavy_wound, do: attack } # too hurt to break away
        - withdraw # an opposed check too, while the sword can reach
  watch:
    - name: Watchman
      from: guard
      pursues: true # the default; with false, an escape needs no check
      policy: aggressive

expect:
  - { metric: fled_rate.Thief, min: 0.4, max: 0.56 }
