# yaml-language-server: $schema=../../../schema/scenario.schema.json
name: A shield wall against raiders
description: Two shields stand before an archer, and raiders have ten paces to cross.
system: custom
distance: 10
rules: 3d6.rules.yaml

sides:
  wall:
    - { name: Shieldman, count: 2, defence: 14, pace: 4, traits: [shield] }
    - { name: Archer, hp: 14, skill: 4, behind: 5, traits: [bow], policy: archer }
  raiders:
    - { name: Raider, count: 4, hp: 16, defence: 12, pace: 6, policy: brute }

expect:
  - { metric: win_rate.wall, min: 0.65, max: 0.85 }
