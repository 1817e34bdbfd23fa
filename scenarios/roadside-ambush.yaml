# yaml-language-server: $schema=../schema/scenario.schema.json
# This file shows an ambush, a library, and a pair that starts at its own distance.
# The book lets the game master pick an ambush's effect. To see what each is worth:
#   npx --no fairfight sweep scenarios/roadside-ambush.yaml --vary rules.advantage.ambush=difficulty,reroll,ignore_defence,initiative
#   npx --no fairfight compare scenarios/roadside-ambush.yaml --set ambush=none
name: Roadside ambush
description: How much is an ambush worth to three bandits against two better-trained guards?
system: ide4
library: [library/ide4-folk.yaml]
ambush: bandits # a bandit's first attack has an advantage, if its target is not fighting yet
initiator: bandits
distance: close
distances:
  - { between: [Poacher, Sergeant], at: far }
  - { between: [Poacher, Guard], at: far }

sides: # nobody here has a policy, so all play the preset `balanced`
  bandits:
    - { name: Cutthroat, from: bandit, count: 2, weapons: [axe] }
    - { name: Poacher, from: bandit, weapons: [bow, knife] }
  escort:
    - { name: Sergeant, from: guard, alert: true } # so the bandits' stealth must first beat the escort's notice
    - { name: Guard, from: guard }

expect:
  - { metric: win_rate.bandits, min: 0.42, max: 0.56 }
