/**
 * The rules on which a run rests. A rule that gives an action its effect counts once the action has been seen.
 * One that could have kept an action from being chosen counts as soon as a policy has that action.
 */

import { NEITHER_SIDE } from "../../../kernel/fight.js";
import type { Reads } from "../../../language/formula.js";
import type { Action } from "../action.js";
import type { Profile } from "../compile/profile.js";
import { allRatings, RATED } from "../compile/ratings.js";
import { Bonus, DEFENCES } from "../terms.js";
import type { Run } from "./run.js";

const OUTLOOK = ["turns_left", "rest_pays", "manoeuvre_pays", ...DEFENCES.map((name) => `${name}_saves`)];

function ofCombatant(run: Run, profile: Profile): void {
  const { uses } = run;
  const { lines, unlisted } = run.policies[profile.entry];
  run.check(profile, profile.initiative);
  run.follow(profile.actsAsOne, "group_roll");
  run.follow(profile.sheet.objective, "aim_lost");
  for (const weapon of profile.carried) run.weapon(profile, weapon);
  if (profile.carried.some(({ quiver }) => quiver >= 0)) run.weapon(profile, profile.unarmed);
  if (profile.morale && run.saw("morale_check")) run.ownCheck(profile, profile.morale);
  const others = [...uses, ...(profile.morale && run.saw("morale_broken") ? ["escape", "withdraw"] : [])];
  for (const line of [...lines, ...others.flatMap((action) => unlisted(action) ?? [])]) {
    const action = line.action as Action;
    const wasTaken = run.share(profile, action.name) > 0 || uses.includes(action.name);
    if (!wasTaken && run.isIdle(line, profile.entry)) continue;
    run.add(line.mustPay || wasTaken, "stamina.must_pay", `stamina.cost.${action.name}`);
    if (wasTaken && line.energy > 0) run.sheetValue(profile, "energy");
    action.restsOn?.(run, profile, line, wasTaken);
  }
}

function ofFormulas(run: Run, { names, changed }: Reads): void {
  const { book, profiles } = run.compiled;
  run.add(names.has("rest_helps"), "stamina.rest", "series.attack_cleared_by");
  run.add(names.has("rush_reaches"), "rush.steps");
  const rated = RATED.flatMap((kind) =>
    [...allRatings(book.rules, book.context.entries, kind)].flatMap((name) =>
      names.has(name) || names.has(`${kind}.${name}`) ? `${kind}.${name}` : [],
    ),
  );
  for (const profile of profiles) {
    for (const path of [...rated, ...["armour", "energy"].filter((name) => names.has(name))])
      run.sheetValue(profile, path);
    for (const check of book.checks.words.keys())
      if (names.has(`check(${check})`)) run.check(profile, profile.kit.check(check));
  }
  const ofLenses = JSON.stringify(book.rules.lenses);
  for (const { name, rule } of book.conditions.known)
    if (changed.has(name) && (!ofLenses.includes(name) || rule.needs_clinch || run.saw("condition_given")))
      run.condition({ name });
}

/** What goes into weighing the rest of the fight, which may keep an action from ever being seen. */
function ofOutlook(run: Run, names: ReadonlySet<string>): void {
  const { book, profiles } = run.compiled;
  run.add(true, "health", "series.step", "series.max", "series.attack_cleared_by", "turn", "advantage.manoeuvre");
  run.add(true, ...["rest", "must_pay", "cost.attack", "cost.manoeuvre"].map((key) => `stamina.${key}`));
  run.manoeuvres.add(book.manoeuvreRerolls ? Bonus.Reroll : Bonus.Difficulty);
  const defences = DEFENCES.filter((name) => names.has(`${name}_saves`));
  run.add(defences.length > 0, "defence.effect", "defence.ceiling", "series.defence_cleared_by");
  for (const profile of profiles) {
    run.ownCheck(profile, profile.manoeuvre);
    for (const name of defences) run.check(profile, profile.kit.check(name));
  }
}

function ofAmbush(run: Run, ambusher: number): void {
  const { profiles, book } = run.compiled;
  run.add(true, "advantage.ambush");
  run.add(book.ambush !== Bonus.Initiative, "advantage.ambush_lapses");
  run.advantages.push(book.ambush);
  if (!profiles.some(({ listed, sheet }) => listed.side !== ambusher && sheet.alert)) return;
  run.add(true, "check.opposed_tie", "opposed_check", "ambush_contest");
  for (const profile of profiles)
    run.check(profile, profile.kit.check(profile.listed.side === ambusher ? "stealth" : "notice"));
}

/** `weighs` is whether a policy weighs attacks that it may then not make, which no count would show. */
function ofCrowd(run: Run, weighs: boolean): void {
  const { book } = run.compiled;
  const advantages = [...run.advantages, ...run.manoeuvres];
  const largest = Math.max(...book.context.sizes);
  if (run.saw("flank") || (weighs && (largest > 1 || run.isFlankable))) {
    run.add(true, "advantage.flank");
    run.add(run.anyoneDid("help"), "advantage.help_adds_to_flank");
    run.follow(largest > 1, "flank_busy");
    advantages.push(book.flank);
  }
  // One enemy short of surrounding, it is the number that decides.
  run.add(largest >= Math.min(2, book.surroundedBy - 1), "surrounded.enemies");
  if (largest >= book.surroundedBy) {
    run.add(true, "surrounded.effect", "surrounded_count");
    if (book.surroundedRerolls) advantages.push(Bonus.Reroll);
  }
  run.add(advantages.includes(Bonus.Reroll), "check.reroll_on");
  run.add(new Set(advantages).size < advantages.length, "advantage.stacks");
}

export function rulesUsed(run: Run, written: Reads): string[] {
  const { profiles, stages, book } = run.compiled;
  run.add(true, "check.naturals", ...(book.rules.check.table ? ["check.table"] : ["check.targets", "check.margins"]));
  run.add(true, "stamina.base", "stamina.endurance_steps", "rating");
  const isQuick = stages.some(({ quick }) => quick);
  run.follow(isQuick, "quick_combat");
  run.add(isQuick && Math.max(...book.context.sizes) > 1, "quick.numbers");
  for (const profile of profiles) {
    for (const path of ["hp", "attributes.endurance"]) run.sheetValue(profile, path);
    for (const { name, check } of profile.carried) {
      run.add(true, `weapons.${name}.ranged`, `weapons.${name}.check`);
      run.add(stages[0].slots, `weapons.${name}.ammunition`);
      run.check(profile, check);
    }
  }
  if (stages.every(({ quick }) => quick)) return [...run.paths];
  for (const profile of profiles) ofCombatant(run, profile);
  ofFormulas(run, written);
  for (const { ambusher } of stages) if (ambusher !== NEITHER_SIDE) ofAmbush(run, ambusher);
  const looksAhead = OUTLOOK.some((name) => written.names.has(name));
  if (looksAhead) ofOutlook(run, written.names);
  const weighs = looksAhead || written.names.has("difficulty") || written.names.has("hit_chance");
  run.add(true, "initiative", "health.heavy_wound", "difficulty_clamp", "one_action", "initiative_lot");
  run.add(run.anyoneDid("rest") || run.saw("morale_broken"), "stamina.rest");
  run.add(run.saw("energy_spent"), "check.energy_die");
  run.follow(run.saw("morale_check"), "morale_roll");
  run.follow(run.saw("counter"), "free_counter");
  run.add(weighs || run.saw("awkward_attack"), "distance.awkward");
  run.add(weighs || run.saw("exhausted_attack"), "stamina.exhausted_difficulty");
  const attacked = run.anyoneDid("attack") || run.saw("counter");
  run.add(attacked, "health", "series.step", "series.max", "series.attack_cleared_by", "down_at_zero");
  ofCrowd(run, weighs);
  return [...run.paths];
}
