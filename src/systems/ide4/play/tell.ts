/** The lines of a replay. These are called only while the fight is watched, and only ever read it. */

import { formatDice } from "../../../chance/notation.js";
import { type Facts, Status } from "../../../kernel/fight.js";
import { formatEntry } from "../../../kernel/policy-entry.js";
import { listTerms, nonZero, signed, spoken, type Term } from "../../../kernel/words.js";
import { type Check, oddsAt, type Weapon } from "../compile/kit.js";
import { lensesOf } from "../compile/lenses.js";
import { clampDifficulty } from "../compile/odds.js";
import type { Line, Member } from "../state.js";
import { BONUSES, Bonus, DISTANCES, OUTCOMES, Outcome } from "../terms.js";
import { coverOf, hasHeavyWound, isHeavyWound } from "./difficulty.js";
import { distanceBetween } from "./distances.js";

/** How one check came about, gathered for its line. */
export class Account {
  readonly terms: Term[] = [];
  readonly rolls: { readonly face: number; readonly energy: number; readonly outcome: Outcome }[] = [];
  readonly advantages: string[] = [];
  bonus = 0;
  defence = 0;
}

export function note(type: string, actor: Member, text: string, facts?: Facts): void {
  actor.fight.narrator?.detail(type, actor, text, facts);
}

function change(what: string, before: number, after: number): string {
  return before === after ? `${what} ${after}` : `${what} ${before} → ${after}`;
}

/** `melee 60 at [3] +1 rush = [4], target 105; rolls 72 + 60 = 132: success` */
function describe(self: Member, check: Check, difficulty: number, account: Account, roller = ""): [string, Facts] {
  const { name, rating, base } = check;
  const { rolls, bonus, defence, advantages } = account;
  const terms = nonZero(account.terms);
  const sum = terms.reduce((total, [, amount]) => total + amount, base);
  const clamped = clampDifficulty(sum);
  const { table, targets } = self.fight.book.rules.check;
  const target = table ? oddsAt(check, difficulty).lowest[Outcome.Partial] : targets[difficulty];
  const limited = difficulty - clamped === defence ? "" : defence > 0 ? " (ceiling)" : " (floor)";
  // The designer's own table has the rating in its rows, so there nothing is added for it.
  const totals = rolls.map(({ face, energy }) => face + energy + bonus + (table ? 0 : rating));
  const rolled = rolls.map(({ face, energy, outcome }, index) => {
    const added = listTerms([
      ["rating", table ? 0 : rating],
      ["energy", energy],
      ["bonus", bonus],
    ]);
    return `${index > 0 ? "rerolls" : `${roller}rolls`} ${face}${added && `${added} = ${totals[index]}`}: ${OUTCOMES[outcome]}`;
  });
  const text = [
    `${spoken(name)} ${rating} at [${base}]`,
    terms.length > 0 ? `${listTerms(terms)} = ${clamped === sum ? "" : `${sum}, kept to `}[${clamped}]` : "",
    defence === 0 ? "" : ` ${signed(defence)} defence = [${difficulty}]${limited}`,
    advantages.length > 0 ? ` (${advantages.join(", ")})` : "",
    `, ${Number.isFinite(target) ? `target ${target}` : "no roll can succeed"}; ${rolled.join("; ")}`,
  ];
  const facts = {
    check: name,
    rating,
    base,
    terms: terms.map(([cause, amount]) => ({ cause, amount })),
    difficulty,
    target_number: Number.isFinite(target) ? target : null,
    rolls: rolls.map(({ face }) => face),
    energy: rolls[0].energy,
    bonus,
    total: totals[totals.length - 1],
    outcome: OUTCOMES[rolls[rolls.length - 1].outcome],
  };
  return [text.join(""), facts];
}

export function check(self: Member, made: Check, difficulty: number, account: Account): void {
  const [text, facts] = describe(self, made, difficulty, account);
  note("check", self, `${self.name}'s ${text}`, facts);
}

export function attack(
  self: Member,
  target: Member,
  weapon: Weapon,
  difficulty: number,
  account: Account,
  counter: boolean,
): void {
  const [text, facts] = describe(
    self,
    weapon.check,
    difficulty,
    account,
    self.profile.actsAsOne && !counter ? "the group " : "",
  );
  const sum = account.terms.reduce((total, [, amount]) => total + amount, weapon.check.base);
  note("attack", self, `${counter ? `${self.name} counters: ` : ""}${text}`, {
    target: target.name,
    hit: account.rolls[account.rolls.length - 1].outcome >= Outcome.Partial,
    with: weapon.name,
    distance: DISTANCES[distanceBetween(self, target)],
    ...facts,
    defence: difficulty - clampDifficulty(sum),
    advantages: account.advantages,
    counter,
  });
}

/** `used` is whether a step took the action, and not the policy. */
export function action(
  self: Member,
  target: Member,
  line: Line,
  staminaBefore: number,
  used: boolean,
  means?: string,
): void {
  const { position, entry, action: taken } = line;
  const unlisted = used ? "by a step" : self.broken ? "its morale is broken" : "no entry applies";
  const why = position >= 0 ? `entry ${position + 1}: ${formatEntry(entry)}` : unlisted;
  const deed = taken.tell(self, target, means === undefined ? line : { ...line, means });
  const facts = {
    action: taken.name,
    line: position >= 0 ? position : null,
    target: target !== self && deed.includes(target.name) ? target.name : null,
    with: means,
    stamina_before: staminaBefore,
    stamina: self.stamina,
    hp: self.hp,
  };
  const text = `${self.name} ${deed}; ${change("stamina", staminaBefore, self.stamina)} — ${why}`;
  if (used) note("used", self, text, facts);
  else self.fight.narrator?.headline("action", self, text, facts);
}

/** `1d8+2 rolls 7, a success: floor(7 * 1) - 1 = 6` */
export function damageSum(
  self: Member,
  target: Member,
  { dice }: Weapon,
  roll: number,
  outcome: Outcome,
  damage: number,
): string {
  return `${formatDice(dice)} rolls ${roll}, a ${OUTCOMES[outcome]}: ${self.fight.damage.spelled(self, target)} gives ${damage}`;
}

export function hpChanged(member: Member, before: number, by: Member | undefined): void {
  const { account, roll } = member.fight.narrator?.takeAccount() ?? {};
  const hp = Math.max(0, member.hp);
  const heavy = hp > 0 && hasHeavyWound(member) && !isHeavyWound(member, before) ? ", a heavy wound" : "";
  const amount = member.hp > before ? `${member.hp - before} healed` : `${before - member.hp} damage`;
  const text = `${account ? `${account}. ` : ""}${amount}; ${change(`${member.name}'s hp`, before, hp)}${heavy}`;
  if (member.hp > before) note("healing", member, text, { healed: hp - before, hp });
  else note("damage", by ?? member, text, { target: member.name, roll, damage: before - member.hp, hp });
}

/** What the lens of a check is about to do to the stamina and hp of each of the two. */
export function lens(self: Member, enemy: Member, { name }: Check, outcome: Outcome): void {
  const rule = lensesOf(self.fight.book.rules, name)[OUTCOMES[outcome]];
  for (const [member, { stamina = 0, hp = 0 } = {}] of [
    [self, rule],
    [enemy, rule.target],
  ] as const) {
    const parts = nonZero(Object.entries({ stamina, hp })).map(([what, amount]) => `${signed(amount)} ${what}`);
    if (parts.length > 0 && member.status === Status.Fighting)
      note("lens", member, `The lens: ${parts.join(", ")} for ${member.name}`, { stamina, hp });
  }
}

export function bonus(member: Member, given: Bonus, on: string): void {
  const what = given === Bonus.Reroll ? "a reroll" : "-1 difficulty";
  note("bonus", member, `${member.name}'s next ${on} gets ${what}`, { bonus: BONUSES[given] });
}

export function out(member: Member, subdued: boolean): void {
  const { status, name } = member;
  const how =
    status === Status.Down ? (subdued ? "subdued" : "down") : status === Status.Fled ? "escaped" : "surrendered";
  note("out", member, `${name} ${status === Status.Down ? "is" : "has"} ${how}`, { how });
}

/** Words to show beside a member in a picture. */
export function notesOn(member: Member): string[] {
  return [
    member.inHand.name,
    ...member.fight.book.conditions.among(member.conditions).map(({ name }) => name),
    hasHeavyWound(member) && "heavy wound",
    member.holding && "holding",
    member.defence !== 0 && `defence ${signed(member.defence)}`,
    member.attackSeries > 0 && `series ${signed(member.attackSeries)}`,
    coverOf(member) > 0 && "in cover",
    member.broken && "broken",
  ].flatMap((word) => (word ? spoken(word) : []));
}
