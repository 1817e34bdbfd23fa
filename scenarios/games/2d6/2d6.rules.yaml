system: custom
description: Both fighters roll 2d6, the margin is the harm, and grit buys a third die.
title: Opposed 2d6 with grit

stats: { hp: 8, prowess: 0, edge: 0, armour: 0, stamina: 3 }
numbers: { push_cost: 1, push_harm: 1, recovery: 2, spent_penalty: 2, riposte_on: 4 }
tables:
  harm: { 1: 1, 3: 2, 6: 3, 9: 5 } # from a margin of 1, of 3, of 6 and of 9
initiative: { roll: d6 + prowess, every: round }

counters:
  grit: { description: Spent to push. With none left it defends badly., start: stamina, max: stamina, curve: true }
  pushing: { description: Set for the length of one clash., max: 1 }

actions:
  clash:
    description: The higher total wins. A defender who wins by enough strikes back.
    do:
      - { event: attack }
      - let attack = (2 + pushing)d6kh2 + prowess
      - let margin = attack - (2d6 + target.prowess - spent_penalty * (target.grit == 0))
      - if: margin > 0
        then:
          - let damage = harm(margin + edge - target.armour) + pushing * push_harm
          - { event: hit }
          - target.hp -= damage
        else: { event: parried, for: target } # on_parried reads the margin
  push:
    description: A clash on the best two of three dice, which does more harm.
    when: grit >= push_cost
    do: [grit -= push_cost, pushing = 1, { use: clash }, pushing = 0]
  recover:
    aim: self
    when: grit < stamina
    do: grit += recovery

traits:
  riposte:
    everyone: true
    on_parried: { if: margin <= -riposte_on, then: target.hp -= 1 }
  unflagging:
    description: Any parry gives it back 1 grit.
    on_parried: grit += 1
  bruiser:
    description: Its blows drain grit.
    on_hit: target.grit -= 1

presets:
  steady: [{ do: push, when: grit > push_cost }, clash] # never spends the last of it
  reckless: [push, clash]
  patient: [{ do: recover, when: grit == 0 }, push, clash]
