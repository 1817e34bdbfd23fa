# yaml-language-server: $schema=../../../schema/scenario.schema.json
name: Four builds for three actions
system: custom
distance: 15
rules: 3d6.rules.yaml
trials: 20000

roster:
  - { name: Shieldman, hp: 22, defence: 14, pace: 4, traits: [shield] }
  - { name: Halberdier, hp: 24, traits: [halberd, watchful], policy: brute }
  - { name: Archer, skill: 4, pace: 6, traits: [bow], policy: archer }
  - { name: Skirmisher, skill: 5, weapon: 1d6+1, pace: 7 }

expect:
  - { metric: spread, max: 0.3 }
