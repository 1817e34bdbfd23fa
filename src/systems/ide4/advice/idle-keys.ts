/**
 * Keys that are valid, but do nothing where they stand. What is idle only against this enemy, such as cover against
 * swords, is left alone, and so is whatever a rule file defines and this fight does not use.
 */

import { valueAt } from "../../../diagnostics/data.js";
import { formatEntry } from "../../../kernel/policy-entry.js";
import { when } from "../../../kernel/words.js";
import type { Check, Weapon } from "../compile/kit.js";
import { traitsKeyedBy } from "../compile/likeness.js";
import type { Profile } from "../compile/profile.js";
import type { Rulebook } from "../compile/rulebook.js";
import { UNLIKE } from "../data/checks.js";
import { FIELD_DEFAULTS } from "../data/sheet.js";
import type { Policy } from "../state.js";
import type { Compiled } from "./run.js";

/** A key, and why it does nothing; or nothing, if it does something. */
type Idle = readonly [key: string, why: string | false | undefined];

/** What one side has. `heeded` are its actions and morale triggers, and all that any formula reads or step uses. */
interface Side {
  readonly heeded: ReadonlySet<string>;
  readonly leaders: number;
  readonly hasObjective: boolean;
}

const NOT_QUICK = {
  field: ["distance", "distances", "initiator", "ambush", "cover_nearby", "escape_path"],
  sheet: ["hp", "wounds", "armour", "stamina", "energy", "morale", "traits", "target", "policy"],
} as const;

const differ = (a: unknown, b: unknown): boolean => a !== b && JSON.stringify(a) !== JSON.stringify(b);

function isChanged({ context, rules }: Rulebook, ...path: string[]): boolean {
  return differ(valueAt(rules, path), valueAt(context.system.rules.defaults, path));
}

function ofSheet({ listed, sheet, fights }: Profile, { lines }: Policy, sides: Side[], { stages }: Compiled): Idle[] {
  const [own, other] = [sides[listed.side], sides[1 - listed.side]];
  const { triggers = [], when: ownTrigger, then } = sheet.morale ?? {};
  const isShaken = other.heeded.has("intimidate") || other.heeded.has("persuade");
  const lacks = (trigger: string, ...who: Side[]): string | false =>
    !who.some(({ heeded }) => heeded.has(trigger)) &&
    !isShaken &&
    `no morale here has the trigger ${trigger}, and no condition reads it.`;
  const isAmbushed = fights.some((fight) => stages[fight].ambusher === 1 - listed.side);
  const hasWayOut = sheet.escape_path ?? fights.some((fight) => stages[fight].wayOut);
  const spends = own.heeded.has("energy") || lines.some(({ energy }) => energy > 0);
  const repeated = sheet.weapons.find((name, index) => sheet.weapons.indexOf(name) < index);
  const isTested = triggers.length > 0 || ownTrigger || isShaken;
  return [
    ["`grouped`", sheet.grouped && listed.count === 1 && "a group needs a `count` of 2 or more."],
    ["`alert`", sheet.alert && !isAmbushed && "there is no `ambush` on its side."],
    ["`leader`", sheet.leader && lacks("leader_lost", own)],
    ["`objective`", sheet.objective && lacks("aim_lost", own, other)],
    ["`energy`", Boolean(listed.sheet.energy) && !spends && "no entry spends any, as { do: attack, energy: 1 } would."],
    ["`armour`", Boolean(listed.sheet.armour) && !own.heeded.has("armour") && "health.damage does not read it."],
    [`second ${repeated}`, repeated && "a weapon counts once. For more shots, raise its `ammunition`."],
    ["`morale`", sheet.morale && !isTested && "it has no `triggers`, and no enemy intimidates or persuades."],
    ["`then: escape`", then === "escape" && !hasWayOut && "it has no `escape_path`, and so surrenders."],
    [
      "trigger leader_lost",
      triggers.includes("leader_lost") && own.leaders <= Number(sheet.leader) && "no ally has `leader: true`.",
    ],
    [
      "trigger aim_lost",
      triggers.includes("aim_lost") && !own.hasObjective && !other.hasObjective && "nobody has `objective: true`.",
    ],
  ];
}

/** A preset has entries for every kind of combatant. */
function ofEntries({ energy }: Profile, { preset, lines }: Policy): Idle[] {
  return (preset === undefined ? lines : []).flatMap(({ entry, action, conditions }): Idle[] => {
    if (!entry.energy && !entry.target) return [];
    const isAimless = action.aim === "nobody" && !conditions.some(({ reads }) => reads.readsTarget);
    return [
      [`\`energy\` in ${formatEntry(entry)}`, Boolean(entry.energy) && energy === 0 && "its sheet has no `energy`."],
      [`\`target\` in ${formatEntry(entry)}`, entry.target && isAimless && `${entry.do} is aimed at nobody.`],
    ];
  });
}

function ofRules({ book, stages }: Compiled, weapons: Weapon[], defences: string[], sides: Side[]): Idle[] {
  const { checks, check, advantage } = book.rules;
  const isHeeded = (name: string): boolean => sides.some(({ heeded }) => heeded.has(name));
  const changed = (path: string, why: string | false | undefined): Idle => [
    `rules.${path}`,
    why && isChanged(book, ...path.split(".")) && why,
  ];
  const attackChecks = weapons.map((weapon) => weapon.check.name);
  const ofChecks = (book.context.areShipped("checks") ? [] : Object.keys(checks)).flatMap((name): Idle[] => {
    const [attacks, defends] = [attackChecks.includes(name), defences.includes(name)];
    const isOnlyRolled = isHeeded(`check(${name})`) && !attacks && !defends && !checks[name].built_in;
    const isAdded = !valueAt(book.context.system.rules.defaults, ["checks", name]);
    return [
      changed(`checks.${name}.cost`, attacks && !defends && "it is the cost of defending. See stamina.cost.attack."),
      changed(`lenses.${name}`, isAdded && isOnlyRolled && "a check that a step rolls has no lens."),
    ];
  });
  const ofWeapons = weapons.map(({ name, rule: { comfortable = [], awkward = [] } }): Idle => {
    const both = isChanged(book, "weapons", name, "awkward") ? awkward.filter((at) => comfortable.includes(at)) : [];
    return [`${both.join(", ")} in rules.weapons.${name}.awkward`, both.length > 0 && "`comfortable` has it too."];
  });
  const ofConditions = book.conditions
    .among(book.conditions.possible)
    .flatMap(({ name, rule }) =>
      (["forbids", "ended_by"] as const).map(
        (key): Idle => [
          `rules.conditions.${name}.${key}, on the bearer's next turn,`,
          rule.turns === 1 && Boolean(rule[key]?.length) && "with `turns: 1` it lapses as that turn starts. Write 2.",
        ],
      ),
    );
  const isCoverIdle = stages.some(({ coverNearby }) => coverNearby) && !isHeeded("take_cover");
  return [
    ...ofChecks,
    ...ofWeapons,
    ...ofConditions,
    changed("check.targets", check.table && "check.table takes its place."),
    changed("check.margins", check.table && "check.table takes its place."),
    changed("health.multiplier", !isHeeded("multiplier") && "health.damage does not read `multiplier`."),
    changed("advantage.help_adds_to_flank", advantage.stacks && "with advantage.stacks, all of them add up."),
    changed("advantage.ambush_lapses", advantage.ambush === "initiative" && "the ambush changes only initiative."),
    ["`cover_nearby`", isCoverIdle && "no policy has `take_cover`."],
  ];
}

function ofQuickCombat({ book: { context } }: Compiled): Idle[] {
  const keys = [
    ...NOT_QUICK.field.filter((key) => differ(context.setup.field[key], FIELD_DEFAULTS[key])),
    ...NOT_QUICK.sheet.filter((key) => context.entries.some(({ sheet }) => sheet[key] !== undefined)),
  ];
  const named = `${keys.length > 1 ? "Each of " : ""}${keys.map((key) => `\`${key}\``).join(", ")}`;
  return [[named, keys.length > 0 && "`mode: quick` sets only the best attack ratings against each other."]];
}

/** Offers `like`, where what was written for melee or ranged attacks passes a weapon by. */
function offerLikeness({ context, rules }: Rulebook, { name, ranged, check }: Weapon): void {
  const usual = ranged ? "ranged" : "melee";
  if (["melee", "ranged"].includes(check.name) || rules.checks[check.name].like !== undefined) return;
  const outcomes = Object.keys(rules.lenses[usual] ?? {});
  const missed = [
    ...outcomes.flatMap((at) => when(!valueAt(rules.lenses, [check.name, at]), `lenses.${usual}.${at}`)),
    ...traitsKeyedBy(rules, usual).flatMap((trait) =>
      when(!traitsKeyedBy(rules, check.name).includes(trait), `traits.${trait}`),
    ),
  ];
  if (missed.length === 0) return;
  context.warn(
    `The ${name} attacks with the check ${check.name}, so what is written for ${usual} passes it by: ${missed.join(", ")}. Give checks.${check.name} \`like: ${usual}\`, or \`like: ${UNLIKE}\` if that is meant.`,
  );
}

/** `named` is all that formulas read, and the actions that steps use. */
export function warnOfIdleKeys(compiled: Compiled, policies: readonly Policy[], named: readonly string[]): void {
  const { book, profiles, stages } = compiled;
  const warn = (idle: Idle[], who?: string): void => {
    for (const [key, why] of idle)
      if (why) book.context.warn(`${who === undefined ? "" : `${who}'s `}${key} does nothing: ${why}`, who);
  };
  if (stages.every(({ quick }) => quick)) {
    warn(ofQuickCombat(compiled));
    return;
  }
  const sides = [0, 1].map((side): Side => {
    const own = profiles.filter(({ listed }) => listed.side === side);
    const actions = own.flatMap(({ entry }) => policies[entry].entries.map((taken) => taken.do));
    return {
      heeded: new Set([...named, ...actions, ...own.flatMap(({ sheet }) => sheet.morale?.triggers ?? [])]),
      leaders: own.reduce((sum, { sheet, listed }) => sum + (sheet.leader ? listed.count : 0), 0),
      hasObjective: own.some(({ sheet }) => sheet.objective),
    };
  });
  const weapons = [
    ...new Map(profiles.flatMap(({ methods }) => methods.flat()).map((one) => [one.name, one])).values(),
  ];
  const defences = policies.flatMap(({ lines }) =>
    lines.flatMap(({ action, means }) => (action.name === "defend" ? (means as { check: Check }).check.name : [])),
  );
  for (const weapon of weapons) offerLikeness(book, weapon);
  warn(ofRules(compiled, weapons, defences, sides));
  for (const profile of profiles) {
    const policy = policies[profile.entry];
    warn([...ofSheet(profile, policy, sides, compiled), ...ofEntries(profile, policy)], profile.sheet.name);
  }
}
