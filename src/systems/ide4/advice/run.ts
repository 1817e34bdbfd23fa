import { valueAt } from "../../../diagnostics/data.js";
import type { Condition } from "../../../kernel/conditions.js";
import type { Observed } from "../../../kernel/contract.js";
import { type Check, Fit, type Weapon } from "../compile/kit.js";
import { lensesOf } from "../compile/lenses.js";
import type { Profile } from "../compile/profile.js";
import type { Rulebook } from "../compile/rulebook.js";
import type { Stage } from "../compile/stage.js";
import { completeCheck } from "../data/checks.js";
import type { Counted } from "../data/coverage.js";
import { APPROACH } from "../data/presets.js";
import type { ProcedureId } from "../data/procedures.js";
import type { Line, Policy } from "../state.js";
import type { Bonus } from "../terms.js";

/** A scenario with all worked out that can be. */
export interface Compiled {
  readonly book: Rulebook;
  readonly profiles: readonly Profile[];
  readonly stages: readonly Stage[];
}

const WEAPON_KEYS = ["damage", "comfortable", "awkward", "ranged", "ammunition", "part_of", "difficulty", "check"];

/** What is known of a finished run, and a growing set of the rules that it rests on. */
export class Run {
  readonly paths = new Set<string>();
  /** What each source of advantage in this fight gives. */
  readonly advantages: Bonus[] = [];
  /** What manoeuvres give. An attack has only one before it, so they are one source. */
  readonly manoeuvres = new Set<Bonus>();
  /** Whether a condition that was met opens its bearer's flank. */
  isFlankable = false;
  private readonly taken = new Map<string, boolean>();
  private readonly checked = new Set<Check>();
  private readonly lensed = new Set<string>();
  private readonly fits: Fit[][] = [];

  constructor(
    readonly compiled: Compiled,
    readonly policies: readonly Policy[],
    private readonly observed: Observed,
    /** The actions that steps use, which no count shows. */
    readonly uses: readonly string[],
  ) {}

  of(profile: Profile, family: string): number {
    return this.observed(`${family}.${profile.sheet.name}`);
  }

  share(profile: Profile, action: string): number {
    return this.observed(`action_share.${profile.sheet.name}.${action}`);
  }

  times(rule: Counted): number {
    return this.observed(`rule.${rule}`);
  }

  saw(rule: Counted): boolean {
    return this.times(rule) > 0;
  }

  anyoneDid(...actions: string[]): boolean {
    return actions.some((action) => {
      if (!this.taken.has(action))
        this.taken.set(
          action,
          this.uses.includes(action) || this.compiled.profiles.some((profile) => this.share(profile, action) > 0),
        );
      return this.taken.get(action);
    });
  }

  /** How its first weapon suits the distances at which it starts from its enemies. */
  startingFits({ carried: [{ fit }], entry, listed, fights }: Profile): Fit[] {
    if (this.fits[entry]) return this.fits[entry];
    const found = new Set<Fit>();
    for (const index of fights) {
      const { profiles, startOf } = this.compiled.stages[index];
      for (const other of profiles) if (other.listed.side !== listed.side) found.add(fit[startOf(entry, other.entry)]);
    }
    this.fits[entry] = [...found];
    return this.fits[entry];
  }

  isIdle(line: Pick<Line, "entry">, entry: number): boolean {
    return APPROACH.includes(line.entry) && this.stayedInReach(this.compiled.profiles[entry]);
  }

  /** Whether it began where its weapon is at its best, and nothing ever happened to change that. */
  stayedInReach(profile: Profile): boolean {
    const disarms = this.saw("condition_given") && profile.book.conditions.such(({ weapon }) => weapon) !== 0;
    const isStill = !disarms && !this.anyoneDid("close_in", "rush", "withdraw", "swap");
    return (
      isStill && profile.carried[0].quiver < 0 && this.startingFits(profile).every((fit) => fit === Fit.Comfortable)
    );
  }

  add(applies: unknown, ...paths: string[]): void {
    if (applies) for (const path of paths) this.paths.add(path);
  }

  follow(applies: unknown, ...procedures: ProcedureId[]): void {
    this.add(applies, ...procedures);
  }

  /** A value that a sheet leaves out comes from the defaults. */
  sheetValue({ listed }: Profile, path: string): void {
    const [key] = path.split(".");
    this.add(valueAt(listed.sheet, path.split(".")) === undefined, `defaults.${key.replace(/s$/, "")}`);
  }

  check(profile: Profile, check: Check): void {
    // Those who share a check have the same ratings.
    if (this.checked.has(check)) return;
    this.checked.add(check);
    const { name } = check;
    const { checks } = this.compiled.book.rules;
    const { attributes, skills, kind } = completeCheck(checks, name);
    const borrowed = ["attributes", "skills", "difficulty"].filter((key) => !(key in checks[name]));
    this.add(true, `checks.${name}`, ...borrowed.map((key) => `checks.${kind}.${key}`));
    for (const attribute of attributes) this.sheetValue(profile, `attributes.${attribute}`);
    for (const skill of skills) this.sheetValue(profile, `skills.${skill}`);
  }

  /** A check on the roller's own turn, which brings its lens with it. */
  ownCheck(profile: Profile, check: Check): void {
    const { rules, conditions } = this.compiled.book;
    this.check(profile, check);
    if (this.lensed.has(check.name)) return;
    this.lensed.add(check.name);
    this.add(true, `lenses.${check.name}`, `lenses.${completeCheck(rules.checks, check.name).kind}`);
    for (const lens of Object.values(lensesOf(rules, check.name))) {
      for (const name of [lens.condition, lens.target?.condition])
        this.condition(conditions.known.find((known) => known.name === name));
    }
  }

  /** An opposed check by one combatant, against any of its enemies. */
  contest(mover: Profile, own: string, theirs = own): void {
    this.add(true, "check.opposed_tie", "opposed_check");
    this.ownCheck(mover, mover.kit.check(own));
    this.follow(mover.kit.check(own).lensed, "own_lens");
    const key = `${mover.listed.side} resists ${theirs}`;
    for (const resister of this.taken.has(key) ? [] : this.compiled.profiles) {
      if (resister.listed.side !== mover.listed.side) this.check(resister, resister.kit.check(theirs));
    }
    this.taken.set(key, true);
  }

  condition(condition: Pick<Condition, "name"> | undefined): void {
    if (!condition || this.paths.has(`conditions.${condition.name}`)) return;
    const { flanked, weapon } = this.compiled.book.rules.conditions[condition.name];
    this.add(true, `conditions.${condition.name}`);
    this.isFlankable ||= flanked ?? false;
    if (weapon) for (const profile of this.compiled.profiles) this.weapon(profile, profile.kit.weapon(weapon));
  }

  weapon(profile: Profile, { name, check, ranged }: Weapon): void {
    const { entries } = this.policies[profile.entry];
    this.add(true, ...WEAPON_KEYS.map((key) => `weapons.${name}.${key}`));
    const holds = this.uses.includes("hold") || entries.some((entry) => entry.do === "hold");
    this.add(holds && !profile.shield, `weapons.${name}.long`);
    this.add(
      entries.some(({ aim }) => aim === "subdue"),
      `weapons.${name}.lethal`,
    );
    this.follow(ranged && this.compiled.book.context.sizes[1 - profile.listed.side] > 1, "crowded_shot");
    this.ownCheck(profile, check);
  }
}
