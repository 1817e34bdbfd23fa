export const STARTER = `# A whole game, and a fight in it. Change anything, and run it again.
name: A knight against two bandits
system: custom
rules:
  title: My game
  stats: { hp: 10, skill: 0, guard: 7, weapon: 1d6 } # the keys of a sheet, with their defaults
  numbers: { aim_bonus: 3 } # what you will want to sweep and tune
  initiative: { roll: d6 + skill }
  counters:
    aimed: { max: 1 } # each member has its own, which steps can change
  actions: # with no policy, a member takes the first that is legal
    strike:
      do:
        - { event: attack } # hit_rate is the hit events over the attack events
        - if: 2d6 + skill + aimed * aim_bonus >= target.guard
          then:
            - let damage = weapon
            - { event: hit }
            - { event: hurt, for: target } # the target's traits may change the damage
            - target.hp -= max(0, damage)
        - aimed = 0
    take_aim: { aim: self, when: not aimed, do: aimed = 1 }
  traits:
    mail: { on_hurt: damage -= 1 }
sides:
  knight:
    - { name: Knight, hp: 12, skill: 1, guard: 8, weapon: 1d8, traits: [mail] }
  bandits:
    - { name: Bandit, count: 2, hp: 10, policy: [{ do: take_aim, when: round == 1 }, strike] }
`;
