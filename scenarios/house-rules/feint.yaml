# yaml-language-server: $schema=../../schema/scenario.schema.json
# A house rule with an action, a counter and a trait. Does the feint pay, and what bonus would make it fair?
#   npx --no fairfight tactics scenarios/house-rules/feint.yaml --side plain
#   npx --no fairfight tune scenarios/house-rules/feint.yaml --vary rules.numbers.feint_bonus=0..80 --target win_rate.tricky=0.5
name: A feint
description: A fencer may spend a turn on a feint. Is the opening worth the turn?
system: ide4

rules:
  numbers: { feint_bonus: 60 } # what sweep, tune and sensitivity move
  counters:
    opening: { max: 1 }
  actions:
    feint:
      description: Takes the turn and 1 stamina. If a melee check succeeds, the next attack gets the bonus.
      when: stamina >= 1 and opening == 0
      do:
        - stamina -= 1
        - { if: check(melee) >= success, then: opening = 1 }
  traits:
    follow_through:
      everyone: true
      on_attack: [bonus += opening * feint_bonus, opening = 0]
  series: { attack_cleared_by: [rest, feint] } # like a rest, it ends a series of attacks

sides:
  tricky:
    - name: Fencer
      attributes: { gross_motor: 40, endurance: 35 }
      skills: { melee: 20 }
      armour: 1
      weapons: [sword]
      policy:
        - { when: attack_series >= 1 and stamina >= 2, do: feint }
        - { when: stamina == 0 or attack_series == 2, do: rest }
        - attack
  plain:
    - name: Soldier # the same sheet, played by the default preset, which knows no feint
      attributes: { gross_motor: 40, endurance: 35 }
      skills: { melee: 20 }
      armour: 1
      weapons: [sword]

expect:
  - { metric: win_rate.tricky, min: 0.48, max: 0.6 }
