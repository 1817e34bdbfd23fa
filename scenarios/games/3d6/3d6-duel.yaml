# yaml-language-server: $schema=../../../schema/scenario.schema.json
name: An archer against a halberdier
description: How much ground does a bow need? Try `sweep` with --vary distance=5..30:5.
system: custom
distance: 20
rules: 3d6.rules.yaml

sides:
  bow:
    - { name: Archer, skill: 4, pace: 6, traits: [bow], policy: archer }
  halberd:
    - { name: Halberdier, hp: 24, traits: [halberd, watchful], policy: brute }

expect:
  - { metric: win_rate.bow, min: 0.3, max: 0.5 }
