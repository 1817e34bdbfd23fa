system: custom
description: Three actions a turn to move, strike on 3d6 or raise a shield. Each attack in a turn is harder than the last.
title: Three actions a turn, on 3d6

stats: { hp: 20, skill: 3, defence: 13, weapon: 1d8, pace: 5, reach: 1, range: 0 }
numbers: { actions_a_turn: 3, repeat_penalty: 3, shield_bonus: 2, critical_margin: 6, heavy_dice: 1 }
initiative: { roll: 3d6 + pace }
turn: { actions: actions_a_turn }
field: 10 # how far anyone can give ground behind their side's start

counters:
  swings: { description: Attacks made in this turn., max: 3 }
  guarded: { description: Its shield is up until its next turn., max: 1 }
  heavy: { description: Set for the length of a heavy blow., max: 1 }

actions:
  strike:
    description: 3d6 and skill against defence. A wide margin doubles the damage.
    when: distance <= reach
    do:
      - { event: attack }
      - let margin = 3d6 + skill - swings * repeat_penalty - target.defence - target.guarded * shield_bonus
      - swings += 1
      - if: margin >= 0
        then:
          - { event: hit }
          - target.hp -= (weapon + (heavy * heavy_dice)d10) * if(margin >= critical_margin, 2, 1)
  heavy_blow:
    uses: 2
    when: distance <= reach
    do: [heavy = 1, { use: strike }, heavy = 0]
  shoot:
    when: reach < distance <= range
    do: { use: strike } # `use` does not ask the other action's `when`
  advance:
    when: distance > reach
    do: distance = max(reach, distance - pace)
  give_ground:
    description: Moves away. The enemy that it leaves may get a blow in first.
    do:
      - { event: leaving, for: target }
      - distance += pace
  raise_shield:
    aim: self
    when: shield and not guarded
    do: guarded = 1

traits:
  new_turn: { everyone: true, quiet: true, on_turn: [swings = 0, guarded = 0] }
  shield: { description: It may raise a shield. }
  bow: { stats: { weapon: 1d8, range: 20 } }
  halberd: { stats: { weapon: 1d10, reach: 2 } }
  watchful:
    description: Strikes at an enemy who moves out of its reach.
    on_leaving: { if: distance <= reach, then: [swings = 0, { use: strike }] }

presets:
  soldier: [{ do: raise_shield, when: swings >= 2 }, strike, advance]
  brute: [heavy_blow, strike, advance]
  archer: [{ do: give_ground, when: distance <= target.reach and round <= 3 }, shoot, strike, advance]
