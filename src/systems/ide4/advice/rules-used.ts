/**
 * The rules on which a run rests. A rule that gives an action its effect counts once the action has been seen.
 * One that could have kept an action from being chosen counts as soon as a policy has that action.
 */
import type { Check } from "../compile/kit.js";
import type { Line } from "../compile/lines.js";
import type { Profile } from "../compile/profile.js";
import { NEITHER_SIDE } from "../compile/stage.js";
import type { ProcedureId } from "../data/procedures.js";
import { Action, Bonus } from "../terms.js";
import type { Evidence } from "./evidence.js";
import { Usage } from "./usage.js";

const RULES_PREFIX = "rules.";

/** The rules that a name in a condition reads, beyond those that every attack uses. */
const READ_BY_NAME = new Map([
  ["rest_helps", ["stamina.rest", "series.attack_cleared_by"]],
  ["rush_reaches", ["rush.steps"]],
]);

class Survey {
  readonly usage: Usage;
  private readonly run: Evidence;
  /** Whether a policy weighs attacks that it may then not make, which no count would show. */
  private weighs = false;
  /** What each source of advantage in this fight gives. */
  private readonly advantages: Bonus[] = [];

  constructor(run: Evidence) {
    const { profiles, stage, setup } = run.model;
    this.run = run;
    this.usage = new Usage(run.model);
    this.usage.add(
      true,
      "check.naturals",
      ...(setup.rules.check.table ? ["check.table"] : ["check.targets", "check.margins"]),
    );
    this.usage.add(true, "stamina.base", "stamina.endurance_steps");
    this.usage.follow(true, "rating");
    for (const profile of profiles)
      for (const path of ["hp", "attributes.endurance"]) this.usage.sheetValue(profile, path);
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

  private quickCombat(): void {
    this.usage.follow(true, "quick_combat");
    for (const profile of this.run.model.profiles) {
      for (const { weapon, check } of profile.carried) {
        this.usage.add(true, `weapons.${weapon.name}.ranged`, `weapons.${weapon.name}.check`);
        this.usage.check(profile, check);
      }
    }
  }

  private combatant(profile: Profile): void {
    const { run } = this;
    this.usage.check(profile, profile.initiative);
    this.usage.follow(profile.grouped, "group_roll");
    for (const arm of profile.carried) this.usage.arm(profile, arm);
    if (profile.carried.some(({ quiver }) => quiver !== undefined)) this.usage.arm(profile, profile.unarmed);
    if (profile.morale && run.saw("morale_check")) this.usage.ownCheck(profile, profile.morale);
    // A preset rushes only to get within reach.
    const idle = profile.preset !== undefined && run.stayedInReach(profile) ? Action.Rush : undefined;
    for (const line of [...profile.lines, ...(run.saw("morale_broken") ? profile.flight : [])]) {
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
    this.usage.add(line.mustPay, "stamina.must_pay", ...this.costPaths(line));
    for (const name of line.reads) {
      this.usage.add(name.startsWith(RULES_PREFIX), name.slice(RULES_PREFIX.length));
      this.usage.add(true, ...(READ_BY_NAME.get(name) ?? []));
    }
    this.weighs ||= line.reads.has("difficulty") || line.reads.has("hit_chance");
    if (line.reads.has("energy")) for (const anyone of this.run.model.profiles) this.usage.sheetValue(anyone, "energy");
    if (line.arm) this.usage.arm(profile, line.arm);
    if (line.needsClinch) this.usage.condition(line.inflicts);
    // A preset turns to other methods only when the weapon in hand is of no use.
    const improvises = line.anyMethod && (profile.preset === undefined || this.run.saw("improvised_attack"));
    if (improvises) for (const arm of profile.methods.flat()) this.usage.arm(profile, arm);
    this.usage.add(improvises || (line.action === Action.Swap && !line.arm), "distance.awkward");
  }

  private lineEffects(profile: Profile, line: Line): void {
    const { action, defence } = line;
    this.usage.add(true, "stamina.must_pay", ...this.costPaths(line));
    if (line.energy > 0) this.usage.sheetValue(profile, "energy");
    this.usage.condition(line.inflicts);
    this.usage.follow(line.inflicts !== undefined, "aimed_attack");
    this.usage.follow(line.subdues, "subdual");
    this.usage.add(line.subdues && profile.arms.some(({ weapon }) => weapon.lethal), "subdue");
    this.usage.add(defence?.name === "stance", "defence.stance_holds");
    if (defence) this.usage.ownCheck(profile, defence);
    if (action === Action.Intimidate) this.usage.ownCheck(profile, profile.intimidate);
    if (action === Action.Manoeuvre) this.usage.ownCheck(profile, profile.manoeuvre);
    if (action !== Action.Manoeuvre && action !== Action.Help) return;
    this.usage.add(line.entry.bonus === undefined, `advantage.${line.entry.do}`);
    this.advantages.push(line.bonus);
    // Two helpers are two sources.
    if (action === Action.Help) this.advantages.push(line.bonus);
  }

  private turns(): void {
    const { run } = this;
    this.usage.add(true, "health.heavy_wound");
    this.usage.follow(true, "difficulty_clamp", "one_action", "initiative_lot");
    this.usage.add(run.anyoneDid(Action.Rest) || run.saw("morale_broken"), "stamina.rest");
    this.usage.add(run.anyoneDid(Action.Hold), "hold.ends_turn");
    this.usage.add(run.anyoneDid(Action.Defend), "defence.effect", "defence.ceiling");
    this.usage.add(run.anyoneDid(Action.Defend), "series.step", "series.max", "series.defence_cleared_by");
    this.usage.add(run.anyoneDid(Action.TakeCover), "cover.taken", "cover_lost" satisfies ProcedureId);
    this.usage.add(run.anyoneDid(Action.Rush, Action.Manoeuvre, Action.CloseIn, Action.Withdraw, Action.Swap), "turn");
    this.usage.add(run.saw("energy_spent"), "check.energy_die");
    this.usage.follow(run.anyoneDid(Action.Help), "single_help");
    this.usage.follow(run.anyoneDid(Action.Intimidate), "intimidation");
    this.usage.follow(run.saw("morale_check"), "morale_roll");
    this.usage.follow(run.saw("counter"), "free_counter");
  }

  /** An opposed check by those who took one of these actions, against any of their enemies. */
  private contest(actions: Action[], own: (mover: Profile) => Check, theirs = own): void {
    const { run } = this;
    this.usage.add(true, "check.opposed_tie");
    this.usage.follow(true, "opposed_check");
    const movers = run.model.profiles.filter((profile) => actions.some((action) => run.share(profile, action) > 0));
    for (const mover of movers) this.usage.ownCheck(mover, own(mover));
    this.usage.follow(
      movers.some((mover) => own(mover).lenses.some(Boolean)),
      "own_lens",
    );
    for (const resister of run.model.profiles) {
      if (movers.some((mover) => mover.listed.side !== resister.listed.side))
        this.usage.check(resister, theirs(resister));
    }
  }

  private movement(): void {
    const { run } = this;
    const contested = run.model.book.withdrawContested;
    this.usage.follow(run.anyoneDid(Action.CloseIn, Action.Rush, Action.Withdraw), "pair_distance");
    this.usage.add(run.saw("rush_tried"), "rush");
    this.usage.add(run.saw("withdraw_under_pressure"), "withdraw.contested");
    this.usage.follow(run.saw("pursuit"), "pursuit");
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
    this.usage.add(true, "advantage.ambush");
    this.advantages.push(book.ambush);
    if (!profiles.some(({ listed, sheet }) => listed.side !== stage.ambusher && sheet.alert)) return;
    this.usage.add(true, "check.opposed_tie");
    this.usage.follow(true, "opposed_check", "ambush_contest");
    for (const profile of profiles) {
      this.usage.check(profile, profile.listed.side === stage.ambusher ? profile.stealth : profile.notice);
    }
  }

  private attacks(): void {
    const { run } = this;
    const { profiles, formulaReads } = run.model;
    this.usage.add(this.weighs || run.saw("awkward_attack"), "distance.awkward");
    this.usage.add(this.weighs || run.saw("exhausted_attack"), "stamina.exhausted_difficulty");
    if (!run.anyoneDid(Action.Attack) && !run.saw("counter")) return;
    this.usage.add(true, "health", "series.step", "series.max", "series.attack_cleared_by");
    this.usage.follow(true, "down_at_zero");
    for (const name of formulaReads) {
      if (name.startsWith(RULES_PREFIX)) this.usage.add(true, name.slice(RULES_PREFIX.length));
      else if (/^(armour|attributes\.|skills\.)/.test(name))
        for (const profile of profiles) this.usage.sheetValue(profile, name);
    }
  }

  private crowd(): void {
    const { book, sizes } = this.run.model;
    const largest = Math.max(...sizes);
    if (this.run.saw("flank") || (this.weighs && (largest > 1 || this.usage.flankable))) {
      this.usage.add(true, "advantage.flank");
      this.usage.follow(largest > 1, "flank_busy");
      this.advantages.push(book.flank);
    }
    // One enemy short of surrounding, it is the number that decides.
    this.usage.add(largest >= Math.min(2, book.surroundedBy - 1), "surrounded.enemies");
    if (largest >= book.surroundedBy) {
      this.usage.add(true, "surrounded.effect", "surrounded_count" satisfies ProcedureId);
      if (book.surroundedRerolls) this.advantages.push(Bonus.Reroll);
    }
    this.usage.add(this.advantages.includes(Bonus.Reroll), "check.reroll_on");
    this.usage.add(new Set(this.advantages).size < this.advantages.length, "advantage.stacks");
  }
}

export function rulesUsed(run: Evidence): string[] {
  return [...new Survey(run).usage.paths];
}
