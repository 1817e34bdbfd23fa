import type { DataPath, Mapping } from "../diagnostics/data.js";
import { LIMITS } from "../diagnostics/limits.js";
import { unknownName } from "../diagnostics/names.js";
import type { Complain, RuleSystem } from "../kernel/contract.js";
import { mostMembers } from "../kernel/setup.js";
import type { FightPlan } from "../metrics/plan.js";
import { planFight } from "../metrics/plan.js";
import { keepBeforePlay } from "./before-play.js";
import { complainAbout, type Unplaced } from "./complaints.js";
import { checkExpectations } from "./expectations.js";
import { shapesOf } from "./keys.js";
import { textAt } from "./library.js";
import { checkCatalogues } from "./new-names.js";
import { clipped, grouped, type Problems, quoted } from "./place.js";
import { keepPlan, newPlan } from "./plans.js";
import { policyNamer } from "./policies.js";
import type { Roster, Scenario } from "./scenario.js";
import { isRoster, neighbours, pair, rosterMetrics, sheetsOf } from "./subject.js";
import {
  changeAt,
  childOf,
  isNull,
  layOver,
  type Node,
  type Scalar,
  settled,
  sizeOf,
  type Table,
  toValue,
  withChild,
} from "./tree.js";
import { verify } from "./verify.js";
import { TOO_MANY_COMBATANTS, YAML_LIMITS } from "./yaml-tokens.js";

/** The sheets that are new in a draft, or changed. */
function unsettledSheets(node: Node | undefined, path: DataPath = []): [sheet: Table, path: DataPath][] {
  if (node?.kind === "list") return node.items.flatMap((item, index) => unsettledSheets(item, [...path, index]));
  if (node?.kind !== "table") return [];
  if (path.at(-2) === "combatants") return [[node, path]];
  return ["sides", "combatants"].flatMap((key) => unsettledSheets(node.entries.get(key)?.node, [...path, key]));
}

/** Many sheets may name one large policy or extend one large entry, so their size in all is bounded here. */
function withPoliciesNamed(draft: Node, system: RuleSystem, problems: Problems): Node {
  let namer: ReturnType<typeof policyNamer> | undefined;
  const policyOf = (word: Scalar): Node | undefined => {
    namer ??= policyNamer(childOf(draft, "policies")?.node, system, problems);
    return namer(word);
  };
  let [result, size] = [draft, 0];
  for (const [written, path] of unsettledSheets(draft)) {
    const word = written.entries.get("policy")?.node;
    const sheet = word?.kind === "scalar" ? withChild(written, "policy", policyOf(word)) : written;
    if (sheet !== written) result = changeAt(result, path, () => sheet) as Node;
    size += sizeOf(sheet);
    if (size > YAML_LIMITS.sheetValues) {
      const limit = grouped(YAML_LIMITS.sheetValues);
      throw problems.fatal(sheet.place, `written out in full, the combatants are over the limit of ${limit} values.`);
    }
  }
  return result;
}

/** A system fills in its bestiary's values after us, so a null would leave them in play unnoticed. */
function checkRemovals(draft: Node, rules: Mapping, system: RuleSystem, problems: Problems): void {
  for (const [sheet] of unsettledSheets(draft)) {
    const from = textAt(sheet, "from");
    for (const [key, { node }] of sheet.entries) {
      if (from === undefined || !isNull(node)) continue;
      const [given, usual] = [{ name: "", from }, { name: "" }].map((bare) => system.completeSheet(bare, rules)[key]);
      if (JSON.stringify(given) === JSON.stringify(usual)) continue;
      problems.add(
        node.place,
        `null cannot remove the ${key} that the bestiary gives to ${quoted(from)}. Give it another value, or remove it from that entry under \`rules\`.`,
      );
    }
  }
}

/** False if the fight is too large to look into further. */
function checkCast(subject: Scenario | Roster, system: RuleSystem, complain: Complain): boolean {
  const names = new Set<string>();
  const bestiary = system.bestiary(subject.rules);
  let members = 0;
  for (const { sheet, path } of sheetsOf(subject)) {
    if (names.has(sheet.name)) {
      const advice = "Give each a name of its own, or list it once with a `count`.";
      complain([...path, "name"], `two combatants are named ${quoted(sheet.name)}. ${advice}`);
    }
    names.add(sheet.name);
    if (sheet.from !== undefined && !bestiary.includes(sheet.from)) {
      complain([...path, "from"], unknownName("bestiary entry", clipped(sheet.from), bestiary));
      return false;
    }
    members += mostMembers(sheet);
    if (members > LIMITS.combatants) {
      complain([...path, sheet.count === undefined ? "name" : "count"], TOO_MANY_COMBATANTS);
      return false;
    }
  }
  return true;
}

/** Each combatant is compiled once, against its neighbour. */
function checkRoster(roster: Roster, system: RuleSystem, complain: Complain): FightPlan[] {
  return neighbours(roster).map((pairing) =>
    planFight(system, pair(roster, ...pairing), (path, message, offset) => {
      const [root, side, , , ...rest] = path;
      complain(root === "sides" ? ["combatants", pairing[Number(side)], ...rest] : path, message, offset);
    }),
  );
}

function canBePlanned(subject: Scenario | Roster): boolean {
  if (isRoster(subject)) return subject.combatants.length > 0;
  return subject.sides?.length === 2 && subject.sides.every(({ combatants }) => combatants.length > 0);
}

/**
 * Makes a Scenario or a Roster of a draft: a tree of the same form, whose keys and scalars have been checked.
 * Throws if it, or anything before it, has a problem.
 */
export function finish<T extends Scenario | Roster>(
  unverified: Node,
  anyRules: RuleSystem,
  problems: Problems,
  unplaced: Unplaced,
): T {
  const system = anyRules.withRules(toValue(childOf(unverified, "rules")?.node as Node) as Mapping);
  const defaults = { rules: system.rules.defaults, field: system.fieldDefaults };
  const field = childOf(unverified, "field")?.node;
  const filled =
    field?.kind === "settled"
      ? unverified
      : (changeAt(unverified, ["field"], () => layOver([settled(defaults.field), ...(field ? [field] : [])])) as Node);
  const named = withPoliciesNamed(filled, system, problems);
  const draft = verify(named, { shape: shapesOf(system).stored, label: "the scenario", defaults }, problems);
  const subject = (draft && toValue(draft)) as unknown as T;
  if (!draft || !canBePlanned(subject)) throw problems.error();
  const complain = complainAbout(draft, problems, unplaced);
  let { expect } = subject;
  let plans: FightPlan[] = [];
  if (checkCast(subject, system, complain)) {
    checkRemovals(named, subject.rules, system, problems);
    // What a system finds wrong with a name is about the whole sheet, which may have lost a key to an earlier error.
    const ofSheets: Complain = (path, ...rest) =>
      complain(path.at(-3) === "combatants" && path.at(-1) === "name" ? path.slice(0, -1) : path, ...rest);
    plans = isRoster(subject) ? checkRoster(subject, system, ofSheets) : [newPlan(system, subject, ofSheets)];
    expect = checkExpectations(subject, isRoster(subject) ? rosterMetrics(subject) : plans[0].book.metrics, complain);
  }
  // A system has its own word on a name that it knows to be wrong.
  if (!problems.any) checkCatalogues(subject, defaults.rules, complain);
  problems.throwIfAny();
  const finished = { ...subject, expect };
  if (!isRoster(finished)) keepPlan(finished, plans[0]);
  keepBeforePlay(finished, plans);
  return finished;
}
