import type { Edit } from "../../src/workbench/edits/apply.js";
import { applyEdit } from "../../src/workbench/edits/apply.js";
import type { ControlSet } from "../../src/workbench/engine/controls.js";
import { listControls } from "../../src/workbench/engine/controls.js";
import type { Files } from "../../src/workbench/files.js";

export const DUEL = `# A duel, with comments to keep.
name: Duel
system: ide4
distance: long
trials: 500
sides:
  spear:
    - name: Spearman
      skills: { melee: 20 } # his trade
      armour: 1
      weapons: [spear]
  dagger:
    - name: Knife fighter
      skills: { melee: 20 }
      weapons: [dagger]
`;

export const MELEE = "sides.spear.Spearman.skills.melee";

export const CRYPT = `name: Crypt
system: becmi
trials: 200
distance: 30
surprise: ghouls # they are feeding
sides:
  party:
    - { name: Fighter, class: fighter, level: 3, count: 3, armour: plate, weapons: [sword] }
  ghouls:
    - { name: Ghoul, from: ghoul, count: 3 } # a pack
expect:
  - { metric: win_rate.ghouls, max: 0.9 }
`;

/** A whole game that plays quickly. Its first preset wastes turns, so there is a better list to find. */
const GAME = `system: custom
trials: 400
rules:
  stats: { hp: 8, might: 0 }
  numbers: { guard: 4 }
  actions:
    strike:
      do:
        - let roll = d6 + might
        - { if: roll >= guard, then: target.hp -= d4 }
    boast: { aim: self, do: hp += 0 }
  presets:
    vain: [{ do: boast, chance: 0.3 }, strike]
`;

export const BRAWL = `name: Brawl
${GAME}sides:
  red:
    - { name: Ann } # the weaker
  blue:
    - { name: Bo, might: 1, hp: 10 }
`;

export const BUILDS = `name: Builds
${GAME}roster: [{ name: Ann }, { name: Bo, might: 1 }, { name: Cy, hp: 12 }]
`;

/** A scenario's text, and any other files by name. */
export function filesOf(text: string, others: Record<string, string> = {}): Files {
  return Object.entries({ "fight.yaml": text, ...others }).map(([name, content]) => ({
    name,
    text: content,
    links: [],
  }));
}

/** The scenario's text after some edits. */
export async function edited(start: string | Files, ...edits: Edit[]) {
  const original = typeof start === "string" ? filesOf(start) : start;
  let files = original;
  for (const edit of edits) ({ files } = await applyEdit({ files, edit }));
  return files[0].text;
}

export function set(path: string, value: string): Edit {
  return { kind: "set", path, value };
}

export function controlsOf(files: Files, rulesUsed: readonly string[] = [], layout = files) {
  return listControls({ files, layout, original: layout, rulesUsed });
}

export function allControls({ fight, sides, rules }: ControlSet) {
  return [fight, ...sides.flatMap(({ cards }) => cards), ...rules].flatMap(({ controls, more }) => [
    ...controls,
    ...more,
  ]);
}
