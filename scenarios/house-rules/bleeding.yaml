# yaml-language-server: $schema=../../schema/scenario.schema.json
# A house rule that a weapon brings with it. The report draws the counter round by round.
#   npx --no fairfight sweep scenarios/house-rules/bleeding.yaml --vary rules.numbers.bleed_turns=0..4
name: Bleeding wounds
description: An axe is awkward where a sword is at its best. Do bleeding wounds make up for that?
system: ide4

rules:
  numbers: { bleed_turns: 1 }
  counters:
    bleed: { max: 6, curve: true }
  traits:
    serrated:
      description: A success or a triumph that gets through armour opens a wound. Wounds add up.
      on_hit: { if: outcome >= success and damage > 0, then: target.bleed += bleed_turns }
    bleeds:
      description: An open wound costs 1 hp as each turn begins, until it closes.
      everyone: true
      on_turn: { if: bleed > 0, then: [hp -= 1, bleed -= 1] }
  weapons:
    axe: { traits: [serrated] } # laid over the usual axe

sides:
  axe:
    - { name: Raider, attributes: { gross_motor: 40 }, skills: { melee: 20 }, armour: 1, weapons: [axe] }
  sword:
    - { name: Guard, attributes: { gross_motor: 40 }, skills: { melee: 20 }, armour: 1, weapons: [sword] }

expect:
  - { metric: win_rate.axe, min: 0.48, max: 0.6 }
  - { metric: rule.bleeds, min: 0.8 } # how many times in a fight the trait changed something
