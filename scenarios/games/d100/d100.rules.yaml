system: custom
description: Roll under your skill on d100. The defender may parry, and each parry in a round is harder than the last.
title: Percentile with parries

stats: { hp: 12, skill: 50, parry: 40, weapon: 1d8, armour: 1, dexterity: 10 }
numbers: { special_share: 0.2, fumble_on: 96, parry_fatigue: 30, feint_penalty: 40, shield_bonus: 15 }
initiative: { roll: dexterity + d10 }
turn: { actions: reeling == 0 } # true counts as 1

counters:
  parries: { description: Parries tried since its last turn., max: 3 }
  reeling: { description: It has no action while this lasts. It falls by 1 as each of its turns ends., max: 2 }
  fooled: { description: Its next parry is harder., max: 1 }

actions:
  attack:
    description: A roll under a fifth of the skill is special. It rolls the weapon twice, and only a special parry stops it.
    do:
      - { event: attack }
      - let roll = d100
      - let special = roll <= skill * special_share
      - { if: roll >= fumble_on, then: reeling = 2 } # this turn, and the next
      - if: roll <= skill and roll < fumble_on
        then:
          - let blocked = false
          - { event: threat, for: target } # the parry, below
          - if: not blocked
            then:
              - let damage = weapon - target.armour
              - { if: special, then: damage += weapon }
              - { event: hit }
              - { if: damage >= target.max_hp / 2, then: target.reeling = 1 } # a major wound
              - target.hp -= max(0, damage)
  feint:
    description: A skill roll in place of an attack, to spoil the next parry.
    when: not target.fooled
    do: { if: d100 <= skill, then: target.fooled = 1 }

traits:
  shield: { description: Adds to its parry. }
  defender:
    everyone: true
    on_threat:
      - let odds = parry + shield * shield_bonus - parries * parry_fatigue - fooled * feint_penalty
      - { if: special, then: odds *= special_share }
      - blocked = d100 <= odds
      - parries += 1
      - fooled = 0
    on_turn: parries = 0
    on_turn_end: reeling -= 1
  spear: { stats: { weapon: 1d8+1 } }
  greatsword: { stats: { weapon: 2d8 } }
  mail: { stats: { armour: 4, dexterity: 7 } }

presets:
  direct: [attack]
  cunning: [{ do: feint, when: target.parry >= 60 }, attack]
