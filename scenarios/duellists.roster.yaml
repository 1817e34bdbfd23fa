# yaml-language-server: $schema=../schema/scenario.schema.json
#
# Is every way of building a duellist worth picking?
#
#   npx --no fairfight matrix scenarios/duellists.roster.yaml
#   npx --no fairfight matrix scenarios/duellists.roster.yaml --vary distance=far,long,close,clinch
#   npx --no fairfight explain scenarios/duellists.roster.yaml --build Archer
#   npx --no fairfight tune scenarios/duellists.roster.yaml --target "spread<=0.1"
#
# A roster is a scenario with `roster` in place of `sides`. Every pair of builds fights a duel.
name: Eight duellists
system: ide4
distance: long
# For each of the 28 pairs.
trials: 40000

roster:
  # Keeps enemies at the point of the spear, and is in trouble once they get past it.
  - name: Spearman
    attributes: { strength: 50, gross_motor: 40, reflexes: 35, endurance: 35 }
    skills: { melee: 20 }
    armour: 1
    weapons: [spear, knife]

  # The all-rounder: a sword is comfortable at two distances.
  - name: Swordsman
    attributes: { strength: 35, gross_motor: 40, reflexes: 40, endurance: 35 }
    skills: { melee: 20 }
    armour: 1
    weapons: [sword]

  # Pays for heavy armour with skill. Light weapons barely scratch it.
  - name: Knight
    attributes: { strength: 45, gross_motor: 25, reflexes: 20, endurance: 40 }
    skills: { melee: 10 }
    armour: 4
    weapons: [sword]

  # Hits hardest and seldom, with nothing to stop a blow.
  - name: Berserker
    attributes: { strength: 55, gross_motor: 40, reflexes: 25, endurance: 30 }
    skills: { melee: 15 }
    hp: 18
    weapons: [greatsword]
    policy: aggressive

  # Quick and accurate, with the smallest weapon.
  - name: Knife fighter
    attributes: { strength: 30, gross_motor: 40, reflexes: 55, endurance: 35 }
    skills: { melee: 25 }
    weapons: [dagger]

  # An axe wants close quarters, and the stamina to get there.
  - name: Raider
    attributes: { strength: 45, gross_motor: 35, reflexes: 30, endurance: 60 }
    skills: { melee: 20 }
    armour: 1
    weapons: [axe]

  # Waits behind a shield for the enemy to tire.
  - name: Guard
    attributes: { strength: 35, gross_motor: 40, reflexes: 25, endurance: 60 }
    skills: { melee: 15, shield: 30 }
    armour: 2
    shield: true
    weapons: [sword]
    policy: defensive

  # A fine shot, with nobody to stand in front of it. Is a bow any use in a duel?
  - name: Archer
    attributes: { fine_motor: 50, gross_motor: 35, reflexes: 45, endurance: 30 }
    skills: { ranged: 30, melee: 10 }
    weapons: [bow, dagger]
