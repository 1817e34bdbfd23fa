/** An even IDE4 duel that is over in a few rounds. `more` is further top-level YAML. */
export function quickDuel(more = "", name = "Duel") {
  return `name: ${JSON.stringify(name)}
system: ide4
distance: close
sides:
  red:
    - { name: Red, hp: 3, skills: { melee: 20 }, weapons: [dagger], policy: [attack] }
  blue:
    - { name: Blue, hp: 3, skills: { melee: 20 }, weapons: [dagger], policy: [attack] }
${more}
`;
}
