import { type DataPath, valueAt } from "../diagnostics/data.js";
import { foldKeyword, unknownName } from "../diagnostics/names.js";
import { NotationError } from "../diagnostics/problem.js";
import type { Code } from "../language/code.js";
import { compileCondition, type Formula } from "../language/compile.js";
import { Reads } from "../language/formula.js";
import { aimedAt, type Vocabulary } from "../language/vocabulary.js";
import { ENEMY_TARGETS, ENTRY_KEYS } from "./common-rules.js";
import type { Compilation } from "./compilation.js";
import { type Action, Aim, type Line, type Member, type Policy, type Profile } from "./model.js";
import { type PolicyEntry, toEntry } from "./policy-entry.js";
import { pickEnemy, pickTarget } from "./targets.js";

const AIMS: ReadonlyMap<string, Aim> = new Map([
  ["nearest", Aim.Nearest],
  ["weakest", Aim.Weakest],
  ["strongest", Aim.Strongest],
  ["random", Aim.Random],
  ["self", Aim.Self],
  ["weakest_ally", Aim.WeakestAlly],
]);

const USUAL_AIMS: Readonly<Record<string, string>> = { self: "self", ally: "weakest_ally" };

const CHOICES = {
  enemy: `an enemy: ${ENEMY_TARGETS.join(", ")}`,
  ally: "an ally: self, weakest_ally or an ally's name",
  self: "the one who takes it: self",
};

/** A line before its game has said with what it is taken. `aim` is its entry's `target`, or else the sheet's. */
export type Draft<M, A> = Omit<Line<M>, "means" | "action"> & { readonly action: A };

/** Why an entry's `target` does not suit what it does, if it does not. */
export function misaimed(what: string, kind: keyof typeof CHOICES, aim: Aim): string | undefined {
  const suits = kind === "self" ? aim === Aim.Self : aim >= Aim.Self === (kind === "ally");
  return suits ? undefined : `${what} is aimed at ${CHOICES[kind]}.`;
}

const isNever = ({ source }: Formula<never>): boolean => source === "false";

/** Reads priority lists: presets, conditions, targets and options. */
export class PolicyReader<M extends Member, A extends Action<M>, L extends Line<M>, P extends Profile> {
  private readonly conditions = new Map<string, Formula<M> | NotationError>();
  private readonly actions: ReadonlyMap<string, A>;

  /** `linesOf` gives each way in which the combatant could take an entry, or why it never can. */
  constructor(
    private readonly context: Compilation,
    private readonly vocabulary: Vocabulary<M>,
    actions: readonly A[],
    private readonly linesOf: (draft: Draft<M, A>, profile: P) => L[] | string,
  ) {
    this.actions = new Map(actions.map((action) => [action.name, action]));
    // A preset that nobody plays may still be wrong.
    for (const [name, entries] of Object.entries(context.rules.presets)) {
      for (const [index, entry] of entries.entries()) this.check(toEntry(entry), ["rules", "presets", name, index]);
    }
  }

  /** Each entry's policy. `finish` adds what the game needs. Twins share one. */
  readAll<Finished extends Policy<M, L>>(
    profiles: readonly P[],
    defaultPreset: (profile: P) => string,
    finish: (policy: Policy<M, L>, profile: P) => Finished,
  ): Finished[] {
    const policies: Finished[] = [];
    for (const profile of profiles) {
      const twin = policies[this.context.twinOf(profile.entry) ?? profile.entry];
      // A line that is aimed at an ally must be able to tell whose it is.
      const isShared = twin?.lines.every(({ aim }) => aim <= Aim.Self);
      const policy = isShared ? twin : finish(this.read(profile, defaultPreset(profile)), profile);
      profile.firstFired = this.context.scoreboard.policy(profile.entry, policy.entries.length);
      policies.push(policy);
    }
    return policies;
  }

  private read(profile: P, defaultPreset: string): Policy<M, L> {
    const { system, rules, complain } = this.context;
    const { sheet, path: sheetPath } = profile.listed;
    const { policy = defaultPreset } = sheet;
    const preset = typeof policy === "string" ? policy : undefined;
    const known = preset === undefined ? undefined : (valueAt(system.presets, [preset]) as { policy: PolicyEntry[] });
    if (preset !== undefined && !known) {
      complain(
        [...sheetPath, "policy"],
        `${unknownName("preset", preset, Object.keys(system.presets))} A list of actions goes in [brackets].`,
      );
    }
    const entries = typeof policy === "string" ? (known?.policy ?? []) : policy.map(toEntry);
    const isOurs = preset !== undefined && !Object.hasOwn(rules.presets, preset);
    const [lines, reads] = [[] as L[], new Reads()];
    const firstLines: number[] = [];
    const listPath = preset === undefined || isOurs ? [...sheetPath, "policy"] : ["rules", "presets", preset];
    const obstacles = entries.map((entry, position) => {
      firstLines.push(lines.length);
      const draft =
        isOurs && !this.actions.has(entry.do)
          ? undefined
          : this.draft(entry, profile, isOurs ? listPath : [...listPath, position], position);
      const found = draft ? this.linesOf(draft, profile) : "There is no such action.";
      if (typeof found === "string") return found;
      const { when, only } = draft?.action.written ?? {};
      const never = draft?.conditions.find(isNever) ?? (only && isNever(only) ? only : undefined);
      if (!never) {
        lines.push(...found);
        return undefined;
      }
      reads.add(never.reads);
      return `${never === when || never === only ? `The \`when\` of ${entry.do}` : "Its condition"} can never hold in this fight.`;
    });
    return { preset, entries, lines, firstLines, obstacles, reads, choose: () => undefined };
  }

  /** What a combatant does without its policy's say. */
  unlisted(profile: P, entry: PolicyEntry): L[] {
    const draft = this.draft(entry, profile, [], -1);
    const found = draft ? this.linesOf(draft, profile) : [];
    return typeof found === "string" ? [] : found;
  }

  /** The same by an action's name, each read when it is first needed. `options` go to those that are aimed at an enemy. */
  unlistedOf(profile: P, options: Omit<PolicyEntry, "do"> = {}): (action: string) => L | undefined {
    const known = new Map<string, L | undefined>();
    return (action) => {
      const line = known.get(action);
      if (line !== undefined || known.has(action)) return line;
      const own = this.actions.get(action)?.aim === "enemy" ? options : {};
      return known.set(action, this.unlisted(profile, { ...own, do: action })[0]).get(action);
    };
  }

  private condition(text: string, aim: string | undefined): Formula<M> | NotationError {
    const key = aim === "ally" ? `${aim}: ${text}` : text;
    let known = this.conditions.get(key);
    try {
      known ??= compileCondition(text, aimedAt(aim, this.vocabulary), { code: this.context.code });
    } catch (error) {
      if (!(error instanceof NotationError)) throw error;
      known = error;
    }
    this.conditions.set(key, known);
    return known;
  }

  private check(entry: PolicyEntry, path: DataPath): [A | undefined, Formula<M> | undefined] {
    const { complain } = this.context;
    const action = this.actions.get(entry.do);
    if (!action) complain([...path, "do"], unknownName("action", entry.do, this.actions.keys()));
    for (const option in entry) {
      if (option === "do" || option in ENTRY_KEYS || entry[option] === undefined) continue;
      if (!action || action.options?.[option]) continue;
      const takers = [...this.actions.values()].flatMap(({ name, options }) => (options?.[option] ? name : []));
      complain([...path, option], `"${option}" means nothing for ${entry.do}. It goes with ${takers.join(" or ")}.`);
    }
    const { when } = entry;
    if (when === undefined) return [action, undefined];
    const condition = this.condition(when, action?.written?.body.aim);
    if (!(condition instanceof NotationError)) return [action, condition];
    complain([...path, "when"], condition.message, condition.offset);
    return [action, undefined];
  }

  private draft(entry: PolicyEntry, profile: P, path: DataPath, position: number): Draft<M, A> | undefined {
    const { entries, rules, system, complain } = this.context;
    const [action, condition] = this.check(entry, path);
    if (!action) return undefined;
    const { side, sheet } = profile.listed;
    const { target } = entry;
    const ally =
      target === undefined ? -1 : entries.findIndex((other) => other.side === side && other.sheet.name === target);
    const own =
      ally >= 0
        ? Aim.NamedAlly
        : target === undefined
          ? undefined
          : (AIMS.get(target) ?? AIMS.get(foldKeyword(target)));
    if (target !== undefined && own === undefined) {
      const allies = entries.filter((other) => other.side === side).map((other) => other.sheet.name);
      complain([...path, "target"], unknownName("target", target, [...AIMS.keys(), ...allies]));
    }
    const why =
      own !== undefined &&
      action.aim !== "any" &&
      misaimed(entry.do, action.aim === "nobody" ? "enemy" : action.aim, own);
    if (why) complain([...path, "target"], why);
    const usual =
      USUAL_AIMS[action.aim] ?? sheet.target ?? rules.default_target[side === 0 ? "first_side" : "second_side"];
    return {
      action,
      entry,
      path,
      position,
      id: system.actions.indexOf(action.name),
      aim: (why ? undefined : own) ?? (AIMS.get(usual) as Aim),
      ally,
      conditions: [action.written?.when, condition].filter((one) => one !== undefined),
      accepts: action.accepts ?? action.written?.only?.build(),
    };
  }
}

/** What is asked of a line before it is taken, beside its conditions. */
export interface Checks<M, L> {
  readonly ready: readonly (((self: M, line: L) => boolean) | undefined)[];
  /** Without this, the member is its own target. */
  readonly pick: ((self: M, line: L) => M | undefined) | undefined;
  readonly legal: readonly (((self: M, target: M, line: L) => boolean) | undefined)[];
  /** Its entry's chance is not rolled. */
  readonly isCertain?: boolean;
}

export function usualChecks<M extends Member>({ action, aim, accepts, conditions }: Line<M>): Checks<M, Line<M>> {
  // With no enemy to pick, no lot is drawn, which spares the exact solver its branches.
  const picks = action.aim !== "nobody" || conditions.some(({ reads }) => reads.readsTarget);
  const pick = aim < Aim.Self && !accepts ? pickEnemy : pickTarget;
  return { ready: [action.isReady], pick: picks ? pick : undefined, legal: [action.isLegal] };
}

/**
 * Generates the function that reads a priority list. It takes the first line that is legal, whose conditions hold and
 * whose chance comes up. An entry's chance is rolled once, however many lines it has.
 */
export function chooserOf<M extends Member, L extends Line<M>>(
  lines: readonly L[],
  code: Code,
  checksOf: (line: L) => Checks<M, L>,
): Policy<M, L>["choose"] {
  const cases = lines.map((line, index) => {
    const { ready, pick, legal, isCertain } = checksOf(line);
    const { conditions, position } = line;
    const chance = isCertain ? undefined : line.entry.chance;
    // What needs least is asked first.
    let first = chance === undefined ? "" : `declined !== ${position} && `;
    let then = `(line = lines[${index}], true)`;
    let last = "";
    for (const { reads, source } of conditions) {
      if (reads.readsTarget) last += ` && ${source}`;
      else if (source.includes("line")) then += ` && ${source}`;
      else first += `${source} && `;
    }
    for (const check of ready) if (check) then += ` && ${code.ref(check)}(self, line)`;
    then += pick ? ` && (target = ${code.ref(pick)}(self, line)) !== undefined` : " && (target = self, true)";
    for (const check of legal) if (check) then += ` && ${code.ref(check)}(self, target, line)`;
    const take = "{ fight.target = target; return line; }";
    const taken = chance === undefined ? take : `{ if (fight.chance.flip(${chance})) ${take} declined = ${position}; }`;
    return `case ${index}: if (${first}${then}${last}) ${taken}`;
  });
  return code.build(`return (self, lines, from) => { const fight = self.fight; let line, target = self, declined = -1;
    switch (from) {\n${cases.join("\n")}\n} return undefined; };`);
}

/** Counts a line as taken. */
export function countAction(member: Member, { id, position }: Pick<Line<never>, "id" | "position">): void {
  const { counts } = member.fight;
  counts.add(member.firstAction + id, 1);
  if (position >= 0) counts.fire(member.firstFired + position);
}
