import { z } from "zod";
import type * as kernel from "../../kernel/model.js";
import type { Draft } from "../../kernel/priority-list.js";
import { keyword } from "../../kernel/schemas.js";
import type { Profile } from "./compile/profile.js";
import type { Weapon } from "./compile/weapons.js";
import type { OwnRules } from "./data/rules.js";
import type { Line, Means, Member, Movement, Stance, TurnStep } from "./state.js";

/** All that is known of one BECMI action. To add one, write such a record and list it in `actions/list.ts`. */
export interface Action extends kernel.Action<Member>, OwnRules {
  /** When in the turn it is performed. Without this, it takes hold as soon as it is chosen. */
  readonly step?: TurnStep;
  readonly stance?: Stance;
  readonly movement?: Movement;
  /** Feet that its movement covers; its speed unless given. */
  pace?(self: Member): number;
  /** Each way in which a combatant could take it, or why it never can. One way, with nothing, unless given. */
  means?(profile: Profile, draft: Draft<Member, unknown>): readonly Means[] | string;
  isReady?(self: Member, line: Line): boolean;
  /** Its target; any enemy unless given. */
  pick?(self: Member, line: Line): Member | undefined;
  perform(self: Member, target: Member | undefined, line: Line): void;
  tell(self: Member, target: Member, line: Line): string;
  /** The rule paths and procedures on which a run rests once a policy has it. */
  readonly restsOn?: readonly string[];
}

export const WITH: z.ZodRawShape = {
  with: keyword().describe("the weapon to use. Unless given, the first listed that suits."),
};

export const WITH_HURT: z.ZodRawShape = {
  ...WITH,
  must_hurt: z.boolean().describe("pass over an enemy whom the weapon cannot harm, and try its other weapons."),
};

/** Those of some weapons that an entry's `with` leaves. */
export function weaponsFor(
  { book }: Profile,
  { entry, path }: Draft<Member, unknown>,
  suited: readonly Weapon[],
  purpose: string,
): Means[] | string {
  const wanted = entry.with as string | undefined;
  if (wanted !== undefined) book.context.find("weapon", book.rules.weapons, wanted, [...path, "with"]);
  const fit = suited.filter(({ name, stock }) => stock > 0 && (wanted ?? name) === name);
  return fit.length > 0 ? fit.map((weapon) => ({ weapon })) : `It has no ${wanted ?? "weapon"} ${purpose}.`;
}

export const NO_FIGHTER_OPTIONS =
  "Only a high-level fighter or demihuman has that option, and only under attack.fighter_options.";
