import type { z } from "zod";
import type * as kernel from "../../kernel/model.js";
import type { PolicyEntry } from "../../kernel/policy-entry.js";
import type { Draft } from "../../kernel/priority-list.js";
import { whole } from "../../kernel/schemas.js";
import type { Fields } from "../../kernel/state.js";
import type { Compiled, Run } from "./advice/run.js";
import type { Profile } from "./compile/profile.js";
import type { OwnRules } from "./data/rules.js";
import type { Line, Member } from "./state.js";
import { D100 } from "./terms.js";

/** What an entry's options come to for one combatant. Its cost is that of the action's own name unless it says. */
export interface Prepared<Means> extends Partial<Pick<Line, "cost" | "leastStamina" | "isFree">> {
  readonly means: Means;
}

/** All that is known of one IDE4 action. To add one, write such a record in a file of its own, and list it in `actions/list.ts`. */
export interface Action<Means = unknown, With extends { name: string } = { name: string }>
  extends kernel.Action<Member>,
    OwnRules {
  /** A designer's own action, number or trait may take its name. New actions must say so, or some file would break. */
  readonly yields?: boolean;
  /** The fields that it adds to every member. */
  readonly state?: Fields;
  prepare?(draft: Draft<Member, unknown>, profile: Profile): Prepared<Means>;
  /** Why the sheets and the field rule it out, whatever happens in the fight. */
  obstacle?(means: Means, profile: Profile, compiled: Compiled): string | undefined;
  isReady?(self: Member, line: Line<Means>): boolean;
  isLegal?(self: Member, target: Member, line: Line<Means>): boolean;
  /** What it costs against this target, where that varies. */
  costAt?(self: Member, target: Member, line: Line<Means>): number;
  /** The weapon or the check with which it is taken, found before it is paid for. A replay's `tell` has its name as `means`. */
  settle?(self: Member, target: Member, line: Line<Means>): With;
  /** `stamina` is what it had before it paid. */
  perform(self: Member, target: Member, line: Line<Means>, settled?: With, stamina?: number): unknown;
  /** Notes the rules that could have kept it from being chosen and, if it was ever taken, those that gave it its effect. */
  restsOn?(run: Run, profile: Profile, line: Line<Means>, wasTaken: boolean): void;
  /** The options with which `tactics` should try it; once with none unless given. */
  tries?(profile: Profile, compiled: Compiled): readonly Omit<PolicyEntry, "do">[];
}

export const ENERGY: z.ZodRawShape = {
  energy: whole(0, D100).describe("spend up to this many dice of energy on its check."),
};

export function enemiesOf({ listed }: Profile, { profiles }: Compiled): Profile[] {
  return profiles.filter((other) => other.listed.side !== listed.side);
}
