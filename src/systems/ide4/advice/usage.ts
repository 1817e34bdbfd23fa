import { valueAt } from "../../../diagnostics/data.js";
import type { Condition } from "../compile/conditions.js";
import type { Arm, Check } from "../compile/kit.js";
import type { Line } from "../compile/lines.js";
import type { Model } from "../compile/model.js";
import type { Profile } from "../compile/profile.js";
import type { ProcedureId } from "../data/procedures.js";
import { Action } from "../terms.js";

const WEAPON_KEYS = ["damage", "comfortable", "awkward", "ranged", "ammunition", "part_of", "difficulty", "check"];

/** A growing set of rule paths, which knows what a check, a weapon or a condition brings in with it. */
export class Usage {
  readonly paths = new Set<string>();
  /** Whether a condition that was met opens its bearer's flank. */
  flankable = false;
  private readonly model: Model;

  constructor(model: Model) {
    this.model = model;
  }

  add(applies: boolean, ...paths: string[]): void {
    if (applies) for (const path of paths) this.paths.add(path);
  }

  follow(applies: boolean, ...procedures: ProcedureId[]): void {
    this.add(applies, ...procedures);
  }

  /** A value that a sheet leaves out comes from the defaults. */
  sheetValue({ listed }: Profile, path: string): void {
    const [key] = path.split(".");
    const fallback = key === "attributes" ? "attribute" : key === "skills" ? "skill" : key;
    this.add(valueAt(listed.sheet, path.split(".")) === undefined, `defaults.${fallback}`);
  }

  check(profile: Profile, { name }: Check): void {
    const { attributes = [], skills = [] } = this.model.setup.rules.checks[name];
    this.add(true, `checks.${name}`);
    for (const attribute of attributes) this.sheetValue(profile, `attributes.${attribute}`);
    for (const skill of skills) this.sheetValue(profile, `skills.${skill}`);
  }

  /** A check on the roller's own turn, which brings its lens with it. */
  ownCheck(profile: Profile, check: Check): void {
    this.check(profile, check);
    this.add(true, `lenses.${check.name}`);
    for (const lens of check.lenses) {
      this.condition(lens?.own.condition);
      this.condition(lens?.target?.condition);
    }
  }

  condition(condition: Condition | undefined): void {
    if (!condition || this.paths.has(`conditions.${condition.name}`)) return;
    this.add(true, `conditions.${condition.name}`);
    this.flankable ||= condition.flanked;
    for (const profile of this.model.profiles) {
      const forced = profile.forcedArms[condition.index];
      if (forced) this.arm(profile, forced);
    }
  }

  arm(profile: Profile, { weapon, check }: Arm): void {
    const has = (such: (line: Line) => boolean): boolean => profile.lines.some(such);
    this.add(true, ...WEAPON_KEYS.map((key) => `weapons.${weapon.name}.${key}`));
    this.add(!profile.shield && has((line) => line.action === Action.Hold), `weapons.${weapon.name}.long`);
    this.add(
      has((line) => line.subdues),
      `weapons.${weapon.name}.lethal`,
    );
    this.follow(weapon.ranged && this.model.sizes[1 - profile.listed.side] > 1, "crowded_shot");
    this.ownCheck(profile, check);
  }
}
