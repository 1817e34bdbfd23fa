/**
 * The rules on which a run rests. A rule that gives an action its effect counts once the action has been seen.
 * One that could have kept an action from being chosen counts as soon as a policy has that action.
 */
import { valueAt } from "../../../diagnostics/data.js";
import type { Condition } from "../compile/conditions.js";
import type { Arm, Check } from "../compile/kit.js";
import type { Line } from "../compile/lines.js";
import type { Profile } from "../compile/profile.js";
import { NEITHER_SIDE } from "../compile/stage.js";
import type { ProcedureId } from "../data/procedures.js";
import { Action, Bonus } from "../terms.js";
import type { Evidence } from "./evidence.js";

const RULES_PREFIX = "rules.";
const WEAPON_KEYS = ["damage", "comfortable", "awkward", "ranged", "ammunition", "part_of", "difficulty", "check"];

/** The rules that a name in a condition reads, beyond those that every attack uses. */
const READ_BY_NAME = new Map([
  ["rest_helps", ["stamina.rest", "series.attack_cleared_by"]],
  ["rush_reaches", ["rush.steps"]],
]);

class Survey {
  readonly used = new Set<string>();
  private readonly run: Evidence;
  /** Whether a policy weighs attacks that it may then not make, which no count would show. */
  private weighs = false;
  private flankable = false;
  /** What each source of advantage in this fight gives. */
  private readonly advantages: Bonus[] = [];

  constructor(run: Evidence) {
    const { profiles, stage, setup } = run.model;
    this.run = run;
    this.add(
      true,
      "check.naturals",
      ...(setup.rules.check.table ? ["check.table"] : ["check.targets", "check.margins"]),
    );
    this.add(true, "stamina.base", "stamina.endurance_steps");
    this.follow(true, "rating");
    for (const profile of profiles) for (const path of ["hp", "attributes.endurance"]) this.sheetValue(profile, path);
    if (stage.quick) {
      this.quickCombat();
      return;
    }
    for (const profile of profiles) this.combatant(profile);
    this.turns();
    this.movement();
    this.ambush();
    this.attacks();
    this.crowd();
  }

  private add(applies: boolean, ...paths: string[]): void {
    if (applies) for (const path of paths) this.used.add(path);
  }

  private follow(applies: boolean, ...procedures: ProcedureId[]): void {
    this.add(applies, ...procedures);
  }

  private quickCombat(): void {
    this.follow(true, "quick_combat");
    for (const profile of this.run.model.profiles) {
      for (const { weapon, check } of profile.carried) {
        this.add(true, `weapons.${weapon.name}.ranged`, `weapons.${weapon.name}.check`);
        this.check(profile, check);
      }
    }
  }

  /** A value that a sheet leaves out comes from the defaults. */
  private sheetValue({ listed }: Profile, path: string): void {
    const [key] = path.split(".");
    const fallback = key === "attributes" ? "attribute" : key === "skills" ? "skill" : key;
    this.add(valueAt(listed.sheet, path.split(".")) === undefined, `defaults.${fallback}`);
  }

  private check(profile: Profile, { name }: Check): void {
    const { attributes = [], skills = [] } = this.run.model.setup.rules.checks[name];
    this.add(true, `checks.${name}`);
    for (const attribute of attributes) this.sheetValue(profile, `attributes.${attribute}`);
    for (const skill of skills) this.sheetValue(profile, `skills.${skill}`);
  }

  /** A check on the roller's own turn, which brings its lens with it. */
  private ownCheck(profile: Profile, check: Check): void {
    this.check(profile, check);
    this.add(true, `lenses.${check.name}`);
    for (const lens of check.lenses) {
      this.condition(lens?.own.condition);
      this.condition(lens?.target?.condition);
    }
  }

  private condition(condition: Condition | undefined): void {
    if (!condition || this.used.has(`conditions.${condition.name}`)) return;
    this.add(true, `conditions.${condition.name}`);
    this.flankable ||= condition.flanked;
    for (const profile of this.run.model.profiles) {
      const forced = profile.forcedArms[condition.index];
      if (forced) this.arm(profile, forced);
    }
  }

  private arm(profile: Profile, { weapon, check }: Arm): void {
    const has = (such: (line: Line) => boolean): boolean => profile.lines.some(such);
    this.add(true, ...WEAPON_KEYS.map((key) => `weapons.${weapon.name}.${key}`));
    this.add(!profile.shield && has((line) => line.action === Action.Hold), `weapons.${weapon.name}.long`);
    this.add(
      has((line) => line.subdues),
      `weapons.${weapon.name}.lethal`,
    );
    this.follow(weapon.ranged && this.run.model.sizes[1 - profile.listed.side] > 1, "crowded_shot");
    this.ownCheck(profile, check);
  }

  private combatant(profile: Profile): void {
    const { run } = this;
    this.check(profile, profile.initiative);
    this.follow(profile.grouped, "group_roll");
    for (const arm of profile.carried) this.arm(profile, arm);
    if (profile.carried.some(({ quiver }) => quiver !== undefined)) this.arm(profile, profile.unarmed);
    if (profile.morale && run.saw("morale_check")) this.ownCheck(profile, profile.morale);
    // A preset rushes only to get within reach.
    const idle = profile.preset !== undefined && run.stayedInReach(profile) ? Action.Rush : undefined;
    for (const line of [...profile.lines, ...(run.saw("morale_broken") ? profile.flight.lines : [])]) {
      if (line.action === idle || run.obstacle(profile, line)) continue;
      this.lineGates(profile, line);
      if (run.share(profile, line.action) > 0) this.lineEffects(profile, line);
    }
  }

  private costPaths({ action, entry, defence }: Line): string[] {
    const path = `stamina.cost.${defence?.name ?? entry.do}`;
    return action === Action.Withdraw ? [path, `${path}_under_pressure`] : [path];
  }

  private lineGates(profile: Profile, line: Line): void {
    this.add(line.mustPay, "stamina.must_pay", ...this.costPaths(line));
    for (const name of line.reads) {
      this.add(name.startsWith(RULES_PREFIX), name.slice(RULES_PREFIX.length));
      this.add(true, ...(READ_BY_NAME.get(name) ?? []));
    }
    this.weighs ||= line.reads.has("difficulty") || line.reads.has("hit_chance");
    if (line.reads.has("energy")) for (const anyone of this.run.model.profiles) this.sheetValue(anyone, "energy");
    if (line.arm) this.arm(profile, line.arm);
    if (line.needsClinch) this.condition(line.inflicts);
    // A preset turns to other methods only when the weapon in hand is of no use.
    const improvises = line.anyMethod && (profile.preset === undefined || this.run.saw("improvised_attack"));
    if (improvises) for (const arm of profile.methods.flat()) this.arm(profile, arm);
    this.add(improvises || (line.action === Action.Swap && !line.arm), "distance.awkward");
  }

  private lineEffects(profile: Profile, line: Line): void {
    const { action, defence } = line;
    this.add(true, "stamina.must_pay", ...this.costPaths(line));
    if (line.energy > 0) this.sheetValue(profile, "energy");
    this.condition(line.inflicts);
    this.follow(line.inflicts !== undefined, "aimed_attack");
    this.follow(line.subdues, "subdual");
    this.add(line.subdues && profile.arms.some(({ weapon }) => weapon.lethal), "subdue");
    this.add(defence?.name === "stance", "defence.stance_holds");
    if (defence) this.ownCheck(profile, defence);
    if (action === Action.Intimidate) this.ownCheck(profile, profile.intimidate);
    if (action === Action.Manoeuvre) this.ownCheck(profile, profile.manoeuvre);
    if (action !== Action.Manoeuvre && action !== Action.Help) return;
    this.add(line.entry.bonus === undefined, `advantage.${line.entry.do}`);
    this.advantages.push(line.bonus);
    // Two helpers are two sources.
    if (action === Action.Help) this.advantages.push(line.bonus);
  }

  private turns(): void {
    const { run } = this;
    this.add(true, "health.heavy_wound");
    this.follow(true, "difficulty_clamp", "one_action", "initiative_lot");
    this.add(run.anyoneDid(Action.Rest) || run.saw("morale_broken"), "stamina.rest");
    this.add(run.anyoneDid(Action.Hold), "hold.ends_turn");
    this.add(run.anyoneDid(Action.Defend), "defence.effect", "defence.ceiling");
    this.add(run.anyoneDid(Action.Defend), "series.step", "series.max", "series.defence_cleared_by");
    this.add(run.anyoneDid(Action.TakeCover), "cover.taken", "cover_lost" satisfies ProcedureId);
    this.add(run.anyoneDid(Action.Rush, Action.Manoeuvre, Action.CloseIn, Action.Withdraw, Action.Swap), "turn");
    this.add(run.saw("energy_spent"), "check.energy_die");
    this.follow(run.anyoneDid(Action.Help), "single_help");
    this.follow(run.anyoneDid(Action.Intimidate), "intimidation");
    this.follow(run.saw("morale_check"), "morale_roll");
    this.follow(run.saw("counter"), "free_counter");
  }

  /** An opposed check by those who took one of these actions, against any of their enemies. */
  private contest(actions: Action[], own: (mover: Profile) => Check, theirs = own): void {
    const { run } = this;
    this.add(true, "check.opposed_tie");
    this.follow(true, "opposed_check");
    const movers = run.model.profiles.filter((profile) => actions.some((action) => run.share(profile, action) > 0));
    for (const mover of movers) this.ownCheck(mover, own(mover));
    this.follow(
      movers.some((mover) => own(mover).lenses.some(Boolean)),
      "own_lens",
    );
    for (const resister of run.model.profiles) {
      if (movers.some((mover) => mover.listed.side !== resister.listed.side)) this.check(resister, theirs(resister));
    }
  }

  private movement(): void {
    const { run } = this;
    const contested = run.model.book.withdrawContested;
    this.follow(run.anyoneDid(Action.CloseIn, Action.Rush, Action.Withdraw), "pair_distance");
    this.add(run.saw("rush_tried"), "rush");
    this.add(run.saw("withdraw_under_pressure"), "withdraw.contested");
    this.follow(run.saw("pursuit"), "pursuit");
    if (run.saw("hold_contested"))
      this.contest(
        [Action.CloseIn, Action.Rush],
        (mover) => mover.move,
        (holder) => holder.hold,
      );
    if (contested && run.saw("clinch_break_tried")) this.contest([Action.Withdraw], (either) => either.grapple);
    if (contested && run.times("withdraw_under_pressure") > run.times("clinch_break_tried")) {
      this.contest([Action.Withdraw], (either) => either.move);
    }
    if (run.saw("pursuit")) this.contest([Action.Escape], (either) => either.escape);
  }

  private ambush(): void {
    const { profiles, stage, book } = this.run.model;
    if (stage.ambusher === NEITHER_SIDE) return;
    this.add(true, "advantage.ambush");
    this.advantages.push(book.ambush);
    if (!profiles.some(({ listed, sheet }) => listed.side !== stage.ambusher && sheet.alert)) return;
    this.add(true, "check.opposed_tie");
    this.follow(true, "opposed_check", "ambush_contest");
    for (const profile of profiles) {
      this.check(profile, profile.listed.side === stage.ambusher ? profile.stealth : profile.notice);
    }
  }

  private attacks(): void {
    const { run } = this;
    const { profiles, formulaReads } = run.model;
    this.add(this.weighs || run.saw("awkward_attack"), "distance.awkward");
    this.add(this.weighs || run.saw("exhausted_attack"), "stamina.exhausted_difficulty");
    if (!run.anyoneDid(Action.Attack) && !run.saw("counter")) return;
    this.add(true, "health", "series.step", "series.max", "series.attack_cleared_by");
    this.follow(true, "down_at_zero");
    for (const name of formulaReads) {
      if (name.startsWith(RULES_PREFIX)) this.add(true, name.slice(RULES_PREFIX.length));
      else if (/^(armour|attributes\.|skills\.)/.test(name))
        for (const profile of profiles) this.sheetValue(profile, name);
    }
  }

  private crowd(): void {
    const { book, sizes } = this.run.model;
    const largest = Math.max(...sizes);
    if (this.run.saw("flank") || (this.weighs && (largest > 1 || this.flankable))) {
      this.add(true, "advantage.flank");
      this.follow(largest > 1, "flank_busy");
      this.advantages.push(book.flank);
    }
    // One enemy short of surrounding, it is the number that decides.
    this.add(largest >= Math.min(2, book.surroundedBy - 1), "surrounded.enemies");
    if (largest >= book.surroundedBy) {
      this.add(true, "surrounded.effect", "surrounded_count" satisfies ProcedureId);
      if (book.surroundedRerolls) this.advantages.push(Bonus.Reroll);
    }
    this.add(this.advantages.includes(Bonus.Reroll), "check.reroll_on");
    this.add(new Set(this.advantages).size < this.advantages.length, "advantage.stacks");
  }
}

export function rulesUsed(run: Evidence): string[] {
  return [...new Survey(run).used];
}
