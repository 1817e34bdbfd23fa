import type { Repertoire } from "../../../kernel/contract.js";
import type { PolicyEntry } from "../../../kernel/policy-entry.js";
import { when } from "../../../kernel/words.js";
import { ACTIONS } from "../actions/list.js";
import type { Profile } from "../compile/profile.js";
import type { Line } from "../state.js";
import { TurnStep } from "../state.js";

function movesOf(lines: readonly Line[], enemies: number): PolicyEntry[] {
  return lines.flatMap(({ action: { name }, weapon, magic, owner, step }) => {
    const sidearms =
      name === "attack" ? owner.weapons.filter(({ blows, droppable }) => droppable && blows.length > 0).slice(1) : [];
    const own = magic
      ? { [magic.level > 0 ? "spell" : "power"]: magic.name }
      : weapon && lines.length > 1
        ? { with: weapon.name }
        : {};
    const targets = when(
      enemies > 1 && step !== TurnStep.None && (magic?.aim ?? "enemy") === "enemy",
      { target: "weakest" },
      { target: "strongest" },
    );
    return [own, ...sidearms.map((other) => ({ with: other.name }))].flatMap((options) =>
      [{}, ...targets].map((target) => ({ do: name, ...options, ...target })),
    );
  });
}

/** `linesOf` gives each way in which it could take an action. */
export function repertoire(
  { listed, spells, powers, book }: Profile,
  linesOf: (action: string) => readonly Line[],
): Repertoire {
  const { sizes } = book.context;
  const [allies, enemies] = [sizes[listed.side] - 1, sizes[1 - listed.side]];
  const magic = [...spells, ...powers];
  return {
    moves: ACTIONS.flatMap(({ name }) => movesOf(linesOf(name), enemies)),
    conditions: [
      ...["engaged", "not engaged", "round == 1", "won_initiative", "not won_initiative"],
      ...["hp_fraction <= 0.25", "hp_fraction <= 0.5", "target.hp <= 4", "target.hp_fraction <= 0.5"],
      ...["distance > 10", "distance > 40", "hit_chance >= 0.25", "hit_chance >= 0.5"],
      ...when(allies > 0, "allies == 0", "allies > 0", "enemies > allies + 1"),
      ...when(enemies > 1, "enemies == 1"),
      ...when(
        magic.some(({ targets }) => targets > 1),
        "allies_in_area == 0",
        "enemies_in_area >= 2 and allies_in_area == 0",
      ),
      ...when(
        magic.some(({ purpose }) => purpose === "healing"),
        "target.helpless",
        "lowest_ally_hp_fraction <= 0.25",
      ),
    ],
  };
}
