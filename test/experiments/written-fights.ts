import { loadExperiment, parseScenario, perform, renderReport } from "../../src/index.js";

/** Three rooms, with a list of hp, a rolled count, wounds, a late arrival, and a value that gets a warning. */
export const BARROW = `
name: The barrow
system: becmi
trials: 400
fights:
  - { name: gate, distance: 2d6x10 }
  - { name: crypt, distance: 20, frontage: 2 }
  - { name: hall, distance: 40, rest: hp += 1d3 }
sides:
  party:
    - { name: Fighter, class: fighter, level: 3, armour: plate, shield: true, weapons: [sword], wounds: 3 }
    - { name: Guard, count: 2, class: fighter, level: 2, armour: chain, weapons: [sword, short_bow] }
    - { name: Healer, class: cleric, level: 3, armour: chain, weapons: [mace], spells: [cure_light_wounds] }
  dungeon:
    - { name: Goblin, from: goblin, count: 3, fight: gate }
    - { name: Wolf, from: wolf, hp: [7, 9], fight: gate, arrives: 1d3+1 }
    - { name: Orc, from: orc, count: 1d3+1, fight: crypt }
    - { name: Ogre, fight: hall, stat_line: "AC 5; HD 4+1*; hp 19; MV 90' (30'); #AT 1; D 3-12; Save F4; ML 10" }
`;

/**
 * Each enemy gets one blow in before it falls, which on 1 to \`reach\` of a d10 takes 1 of the Hero's 2 hp.
 * So 4% are stopped by the two rats, and at the troll half of the 32% who come with 1 hp: 80% get through.
 */
export const CELLAR = `
name: The cellar
system: custom
trials: 4000
rules:
  stats: { hp: 1, reach: 2, quick: 1 }
  initiative: { roll: quick }
  counters: { spent: { max: 1 } }
  actions:
    strike:
      when: spent == 0
      do: [{ if: d10 <= reach, then: target.hp -= 1 }, { if: quick > 0, then: spent = 1 }]
fights: [{ name: stairs }, { name: Room 2 }]
sides:
  party: [{ name: Hero, hp: 2, reach: 10, quick: 0 }]
  cellar:
    - { name: Rat, count: 2, fight: stairs }
    - { name: Troll, reach: 5, fight: Room 2 }
`;

/** A game with every kind of written rule, some of which nobody uses. */
export const SPARRING = `
system: custom
trials: 400
rules:
  title: Sparring
  stats: { hp: 8, might: 1, luck: 0, blow: (might + 1)d3 }
  numbers: { fury: 2, spare: 5, divisor: 2 }
  tables: { harm: { 1: 1, 4: 3, 50: 9 } }
  counters:
    nerve: { start: 1, min: -4, max: 3, curve: true }
    idle: { max: 3 }
  traits:
    furious: { on_hit: damage += fury }
    thorny: { on_turn: { if: idle > 0, then: hp -= spare } }
    heavy: { stats: { might: 2 } }
  actions:
    swing:
      do: [let damage = harm(blow), { event: hit }, target.hp -= damage * 2 / divisor, target.nerve -= 1]
    pray: { aim: self, do: hp += spare }
  presets:
    brawl: [swing]
sides:
  red: [{ name: Red, traits: [furious] }]
  blue: [{ name: Blue, hp: 12, policy: [swing] }]
`;

export function fight(text: string, ...set: string[]) {
  return parseScenario(text, { set });
}

/** Asks a question as its command would. `text` is what the terminal shows, on one line. */
export async function ask(name, input, typed = {}, options = {}) {
  const { result, report } = await perform(await loadExperiment(name), await input, typed, options);
  return { result, report, text: (await renderReport(report, "text")).replace(/\s+/g, " ") };
}
