system: custom
description: Roll a pool of d6 and count the fives and sixes, with soak dice, wound penalties, bursts and nerve.
title: A pool of d6, counting successes

stats: { hp: 8, skill: 5, dodge: 2, power: 2, soak: 2, magazine: 0, nerve: 6, wits: 3 }
numbers: { success_on: 5, burst_dice: 2, burst_rounds: 3, aim_dice: 4, cover_dice: 2 }
tables:
  pain: { 3: 1, 6: 2, 9: 3 } # dice lost, by hp lost
initiative: { roll: count((wits)d6 >= success_on), every: round }

counters:
  ammo: { description: Rounds left for bursts., start: magazine, max: magazine }
  boost: { description: More dice for its next attack., max: 10 }

actions:
  attack:
    description: Successes beyond the defender's add to the weapon's power. Each success of the soak takes one off.
    do:
      - let pool = skill + boost - pain(max_hp - hp)
      - let defence = target.dodge
      - boost = 0
      - { event: attack }
      - { event: attacked, for: target }
      - let net = count((pool)d6 >= success_on) - count((defence)d6 >= success_on)
      - if: net > 0
        then:
          - { event: hit }
          - target.hp -= max(0, power + net - count((target.soak)d6 >= success_on))
          - { event: hurt, for: target }
  burst:
    when: ammo >= burst_rounds
    do: [ammo -= burst_rounds, boost += burst_dice, { use: attack }]
  take_aim:
    aim: self
    when: boost == 0
    do: boost = aim_dice

traits:
  rifle: { stats: { power: 3, magazine: 6 } }
  vest: { stats: { soak: 5 } }
  in_cover:
    on_attacked: defence += cover_dice
  hired:
    description: Hit when half its hp are gone, it needs a success on its nerve to stay.
    on_hurt: { if: hp_fraction <= 0.5 and count((nerve)d6 >= success_on) == 0, then: flee }

presets:
  gunner: [burst, attack]
  marksman: [take_aim, attack]
