# yaml-language-server: $schema=../../schema/scenario.schema.json
# A house rule on one sheet, which gives a condition that brings a trait.
#   npx --no fairfight compare scenarios/house-rules/berserker.yaml --set "sides.north.Berserker.traits=[]"
name: A berserker
description: At half hp a berserker flies into a rage, hits harder and stops guarding. Is that worth a suit of armour?
system: ide4

rules:
  numbers: { rage_at: 0.5, rage_damage: 3 }
  conditions:
    raging: { attacks_against: -1, forbids: [defend, withdraw, escape], traits: [fury] }
  traits:
    berserk:
      description: Starts its turn raging, once it is hurt enough.
      on_turn: { if: hp_fraction <= rage_at and not raging, then: raging = true }
    fury:
      description: Hits harder, and feels no wound.
      on_attack: { if: heavy_wound, then: difficulty -= rules.health.heavy_wound.difficulty }
      on_hit: damage += rage_damage

sides:
  north:
    - name: Berserker
      attributes: { gross_motor: 40, endurance: 35 }
      skills: { melee: 20 }
      weapons: [sword]
      traits: [berserk]
  south:
    - name: Guard
      attributes: { gross_motor: 40, endurance: 35 }
      skills: { melee: 20 }
      armour: 1
      weapons: [sword]

expect:
  - { metric: win_rate.north, min: 0.44, max: 0.56 }
