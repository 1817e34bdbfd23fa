import { listEntries, type Repertoire } from "../../../kernel/contract.js";
import type { PolicyEntry } from "../../../kernel/policy-entry.js";
import { ConditionBook } from "../compile/conditions.js";
import { meansFor } from "../compile/orders.js";
import { compileProfile, type Profile } from "../compile/profile.js";
import { Stats } from "../compile/stats.js";
import { ACTIONS, Action, type BecmiSetup } from "../sheet.js";

function movesOf(profile: Profile, action: Action, enemies: number): PolicyEntry[] {
  const means = meansFor(profile, action, {});
  if (typeof means === "string") return [];
  const name = ACTIONS[action];
  const meleeWeapons = profile.arms.filter(({ blows, droppable }) => droppable && blows.length > 0).slice(1);
  const moves = means.flatMap(({ arm, talent }): PolicyEntry[] => {
    if (talent) return [{ do: name, [action === Action.Cast ? "spell" : "power"]: talent.magic.name }];
    if (arm) return [means.length > 1 ? { do: name, with: arm.name } : { do: name }];
    return [
      { do: name },
      ...(action === Action.Attack ? meleeWeapons.map((other) => ({ do: name, with: other.name })) : []),
    ];
  });
  const aimed = (index: number): boolean =>
    action <= Action.Use && (means[index]?.talent?.magic.aim ?? "enemy") === "enemy";
  return moves.flatMap((move, index) =>
    enemies > 1 && aimed(index) ? [move, { ...move, target: "weakest" }, { ...move, target: "strongest" }] : [move],
  );
}

export function repertoire(setup: BecmiSetup, entry: number): Repertoire {
  const { rules, field } = setup;
  const entries = listEntries(setup);
  const listed = entries[entry];
  const complain = (): void => {};
  const context = { stats: new Stats(listed.sheet, rules), book: new ConditionBook(rules, [], complain), complain };
  const profile = compileProfile(listed, field.escape_path, context);
  const size = (side: number): number =>
    entries.reduce((sum, other) => sum + (other.side === side ? other.count : 0), 0);
  const [allies, enemies] = [size(listed.side) - 1, size(1 - listed.side)];
  const magic = [...profile.spells, ...profile.powers].map((talent) => talent.magic);
  const when = (holds: boolean, ...conditions: string[]): string[] => (holds ? conditions : []);
  return {
    moves: [...ACTIONS.keys()].flatMap((action) => movesOf(profile, action, enemies)),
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
