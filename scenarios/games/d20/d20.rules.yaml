system: custom
description: Roll a d20 and a bonus against armour class, with advantage, critical hits and a few spells.
title: A d20 against armour class

stats: { hp: 12, ac: 12, to_hit: 3, weapon: 1d6, might: 1, agility: 0, attacks: 1, spells: 0 }
numbers: { critical_on: 20, sneak_dice: 2, fury_damage: 3, burst_dice: 3, burst_save: 13, mend_dice: 2 }
initiative: { roll: d20 + agility }
turn: { actions: attacks }

counters:
  slots: { description: Spells left., start: spells, max: spells }
  prone: { description: Knocked down until its next turn., max: 1 }

actions:
  strike:
    description: A 1 always misses. A critical always hits, and rolls the weapon twice.
    do:
      - let edge = target.prone # above 0 is advantage, and below 0 disadvantage
      - { event: attack }
      - { event: attacked, for: target }
      - let face = if(edge == 0, d20, if(edge > 0, 2d20kh1, 2d20kl1))
      - if: face >= critical_on or (face > 1 and face + to_hit >= target.ac)
        then:
          - let damage = weapon + might
          - { if: face >= critical_on, then: damage += weapon }
          - { event: hit }
          - target.hp -= max(1, damage)
  burst:
    description: One roll of damage for every enemy, and half for those who save.
    when: slots > 0
    do:
      - slots -= 1
      - let flames = (burst_dice)d6
      - each: enemies
        do: target.hp -= if(d20 + target.agility >= burst_save, floor(flames / 2), flames)
  mend:
    aim: ally
    when: slots > 0
    do: [slots -= 1, target.hp += (mend_dice)d8]

traits:
  footing: { everyone: true, quiet: true, on_turn: prone = 0 }
  # A trait that sets stats is a piece of equipment.
  longsword: { stats: { weapon: 1d8 } }
  greataxe: { stats: { weapon: 1d12 } }
  plate: { stats: { ac: 17, agility: -1 } }
  pack_hunter:
    on_attack: { if: allies > 0, then: edge += 1 }
  trip:
    on_hit: { if: d20 + target.agility < 11, then: target.prone = 1 }
  sneak:
    description: Advantage in the first round, and more dice whenever it has advantage.
    on_attack: { if: round == 1, then: edge += 1 }
    on_hit: { if: edge > 0, then: damage += (sneak_dice)d6 }
  fury:
    description: At half its hp it hits harder, and is easier to hit.
    on_hit: { if: hp_fraction <= 0.5, then: damage += fury_damage }
    on_attacked: { if: hp_fraction <= 0.5, then: edge += 1 }

presets:
  fighter: [strike] # the first is the default
  mage: [burst, strike]
  healer: [{ do: mend, when: target.hp_fraction <= 0.4 }, strike]
