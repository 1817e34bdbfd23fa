import { foldKeyword, unknownName } from "../../../diagnostics/names.js";
import type { StageKeys } from "../../../kernel/compilation.js";
import type { Stage as KernelStage } from "../../../kernel/model.js";
import { merge } from "../../../kernel/state.js";
import { TRIGGERS } from "../data/rules.js";
import type { Field } from "../data/sheet.js";
import type { Profile } from "./profile.js";
import type { Context } from "./rulebook.js";

/** What one fight's keys and sheets say of one side. */
export interface SideOfStage {
  readonly profiles: readonly Profile[];
  /** The most members that it can have. */
  readonly size: number;
  /** The d6 roll on or under which it is surprised, where surprise is rolled. */
  readonly surprisedOn: number;
  readonly evades: boolean;
  readonly hasUndead: boolean;
  /** The morale triggers of one alone and of a group, as bits in the order of `TRIGGERS`. None if nobody checks. */
  readonly alone: number;
  readonly group: number;
}

/** One fight's own keys, with every name resolved. */
export interface Stage extends KernelStage {
  readonly sides: readonly SideOfStage[];
  readonly frontage: number;
  /** Whether some side is too large for the frontage. */
  readonly narrow: boolean;
  readonly wayOut: boolean;
  readonly healing: boolean;
  readonly rollsSurprise: boolean;
  /** The side that the scenario says is surprised, or -1. */
  readonly surprised: number;
  readonly hasSurprise: boolean;
}

export function compileStage({ field, stage, pathOf }: StageKeys<Field>, { rules, setup, complain }: Context): Stage {
  const names = setup.sides.map(({ name }) => name);
  const sideNamed = (typed: string): number =>
    names.includes(typed) ? names.indexOf(typed) : names.map(foldKeyword).indexOf(foldKeyword(typed));
  if (!["none", "roll"].includes(foldKeyword(field.surprise)) && sideNamed(field.surprise) < 0) {
    complain(pathOf("surprise"), unknownName("surprise", field.surprise, ["none", "roll", ...names]));
  }
  for (const [index, name] of field.evade.entries())
    if (sideNamed(name) < 0) complain([...pathOf("evade"), index], unknownName("side", name, names));
  const all = stage.profiles as readonly Profile[];
  const sides = [0, 1].map((side): SideOfStage => {
    const profiles = all.filter(({ listed }) => listed.side === side);
    const alertness = profiles.flatMap(({ stats }) => stats.sheet.surprised_on ?? []);
    const stealth = all.flatMap(({ stats, listed }) => (listed.side === side ? [] : (stats.sheet.surprises_on ?? [])));
    const ambushedOn = stealth.length > 0 ? Math.max(...stealth) : rules.surprise.chance_in_6;
    const triggers = (key: "alone" | "group"): number =>
      profiles.some(({ morale }) => morale > 0)
        ? rules.morale[key].reduce((bits, trigger) => bits | (1 << TRIGGERS.indexOf(trigger)), 0)
        : 0;
    return {
      profiles,
      size: profiles.reduce((total, { listed }) => total + listed.count, 0),
      surprisedOn: alertness.length > 0 ? Math.min(...alertness) : ambushedOn,
      evades: field.evade.some((name) => sideNamed(name) === side),
      hasUndead: profiles.some(({ turnedAs }) => turnedAs > 0),
      alone: triggers("alone"),
      group: triggers("group"),
    };
  });
  const largest = Math.max(sides[0].size, sides[1].size);
  const frontage = Math.min(field.frontage ?? largest, largest);
  const [rollsSurprise, surprised] = [foldKeyword(field.surprise) === "roll", sideNamed(field.surprise)];
  return merge(stage, {
    sides,
    frontage,
    narrow: frontage < largest,
    wayOut: field.escape_path,
    healing: field.healing,
    rollsSurprise,
    surprised,
    hasSurprise: rollsSurprise || surprised >= 0,
  });
}
