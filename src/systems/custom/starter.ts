export const STARTER = `# A whole game, and a fight in it. Change anything, and run it again.
name: A knight against two bandits
system: custom

rules:
  title: My game
  # The keys of a sheet, with their defaults.
  stats: { hp: 10, skill: 0, guard: 7, weapon: 1d6 }
  # Named numbers are what you sweep and tune.
  numbers: { aim_bonus: 3 }
  initiative: { roll: d6 + skill }
  # Each member carries its own counters through the fight.
  counters:
    aimed: { max: 1 }
  # A trait runs steps at an event.
  traits:
    mail:
      on_hurt: damage -= 1
  # With no policy, a member takes the first action that is legal.
  actions:
    strike:
      do:
        - { event: attack }
        - if: 2d6 + skill + aimed * aim_bonus >= target.guard
          then:
            - let damage = weapon
            - { event: hit }
            - { event: hurt, for: target }
            - target.hp -= max(0, damage)
        - aimed = 0
    take_aim: { aim: self, when: not aimed, do: aimed = 1 }

sides:
  knight:
    - { name: Knight, hp: 14, skill: 1, guard: 8, weapon: 1d8, traits: [mail] }
  bandits:
    - { name: Bandit, count: 2, hp: 9, policy: [{ do: take_aim, when: round == 1 }, strike] }
`;
