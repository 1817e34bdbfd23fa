import { formatDice } from "../../../chance/dice.js";
import { type FightEvent, type Observer, Status } from "../../../kernel/fight.js";
import { formatEntry } from "../../../kernel/policy-entry.js";
import type { Condition, Consequence } from "../compile/conditions.js";
import type { Arm, Check } from "../compile/kit.js";
import type { Line } from "../compile/lines.js";
import { Action, BONUSES, Bonus, DISTANCES, type Distance, OUTCOMES, Outcome } from "../terms.js";
import type { Arena } from "./arena.js";
import { Assessment } from "./difficulty.js";
import type { Fighter } from "./fighter.js";
import { distanceBetween } from "./reach.js";
import {
  actionText,
  bonusText,
  isTargeted,
  type Roll,
  rollsText,
  signed,
  spaced,
  sumText,
  type Term,
} from "./wording.js";

type Facts = FightEvent["facts"];

function change(what: string, before: number, after: number): string {
  return before === after ? `${what} ${after}` : `${what} ${before} → ${after}`;
}

/** Turns what happens into events. It exists only when someone is watching, and only ever reads the fight. */
export class Narrator {
  private readonly observer: Observer;
  private readonly arena: Arena;
  private terms: Term[] = [];
  private rolls: Roll[] = [];
  private declaration = { difficulty: 0, defence: 0, defenceAdded: 0, advantages: [] as string[] };

  constructor(observer: Observer, arena: Arena) {
    this.observer = observer;
    this.arena = arena;
  }

  heading(type: string, text: string): void {
    this.observer({ type, text, detail: false, facts: {} });
  }

  note(type: string, actor: Fighter | undefined, text: string, facts: Facts = {}): void {
    this.observer({ type, actor: actor?.name, text, detail: true, facts });
  }

  ambush(sprung: boolean): void {
    const spoils = this.arena.book.ambush === Bonus.Initiative ? ": the enemy's initiative is a step worse" : "";
    this.note("ambush_result", undefined, sprung ? `The ambush is sprung${spoils}` : "The ambush is noticed", {
      sprung,
    });
  }

  order(order: readonly Fighter[]): void {
    const names = order.map(({ name }) => name);
    this.note("order", undefined, `Order of turns: ${names.join(", ")}`, { order: names });
  }

  action(fighter: Fighter, line: Line, target: Fighter, arm: Arm, staminaBefore: number): void {
    const index = fighter.profile.lines.indexOf(line);
    const listed = index >= 0;
    const unlisted = fighter.broken ? "its morale is broken" : "no entry applies";
    const why = listed ? `entry ${index + 1}: ${formatEntry(line.entry)}` : unlisted;
    const stamina = change("stamina", staminaBefore, fighter.stamina);
    const armed = line.action === Action.Attack || line.action === Action.Swap;
    this.say("action", fighter, `${actionText(fighter, line, target, arm)}; ${stamina} — ${why}`, {
      action: line.entry.do,
      line: listed ? index : null,
      target: isTargeted(line.action) ? target.name : null,
      with: armed ? arm.weapon.name : line.defence?.name,
      stamina_before: staminaBefore,
      stamina: fighter.stamina,
      hp: fighter.hp,
    });
  }

  turnLost(fighter: Fighter): void {
    this.say("turn_lost", fighter, "can do nothing", {});
  }

  moraleTest(fighter: Fighter, cause: string): void {
    this.say("morale", fighter, `tests morale (${spaced(cause)})`, { cause });
  }

  beginCheck(terms: Readonly<Record<string, number>>): void {
    this.terms = [];
    this.rolls = [];
    this.addTerms(terms);
  }

  /** What adds to the difficulty, by its cause. */
  addTerms(terms: Readonly<Record<string, number>>): void {
    for (const [cause, amount] of Object.entries(terms)) if (amount !== 0) this.terms.push({ cause, amount });
  }

  rolled(face: number, energy: number, outcome: Outcome): void {
    this.rolls.push({ face, energy, outcome });
  }

  check(fighter: Fighter, check: Check, difficulty: number): void {
    const text = `${fighter.name}'s ${this.checkText(check)}, ${rollsText(this.rolls)}`;
    this.note("check", fighter, text, this.checkFacts(check, difficulty));
  }

  /** An attack uses up its advantages before it is rolled, so they are noted first. */
  declared(attacker: Fighter, weighed: Assessment): void {
    const { difficulty } = weighed;
    const assessment = weighed.circumstantial ? weighed : new Assessment();
    const { defence, defenceAdded } = assessment;
    const advantages = [
      attacker.manoeuvre !== Bonus.None && "manoeuvre",
      assessment.flank && "flank",
      attacker.ambushing && "ambush",
      assessment.surrounded && "surrounded",
      assessment.helped && "help",
    ].filter((source) => source !== false);
    this.declaration = { difficulty, defence, defenceAdded, advantages };
  }

  attack(attacker: Fighter, target: Fighter, arm: Arm, counter: boolean): void {
    const { difficulty, defence, defenceAdded, advantages } = this.declaration;
    const limited = defenceAdded === defence ? "" : defence > 0 ? " (ceiling)" : " (floor)";
    const text = [
      counter ? `${attacker.name} counters: ` : "",
      this.checkText(arm.check),
      defence === 0 ? "" : ` ${signed(defence)} defence = [${difficulty}]${limited}`,
      advantages.length > 0 ? ` (${advantages.join(", ")})` : "",
      `, ${attacker.group && !counter ? "the group " : ""}${rollsText(this.rolls)}`,
    ].join("");
    this.note("attack", attacker, text, {
      target: target.name,
      hit: this.outcome >= Outcome.Partial,
      with: arm.weapon.name,
      distance: DISTANCES[distanceBetween(attacker, target)],
      ...this.checkFacts(arm.check, difficulty),
      defence: defenceAdded,
      advantages,
      counter,
    });
  }

  damage(attacker: Fighter, target: Fighter, arm: Arm, roll: number, damage: number): void {
    const { armour } = target.profile.sheet;
    const against = armour > 0 ? ` against armour ${armour}` : "";
    const hp = Math.max(0, target.hp - damage);
    const heavy = hp > 0 && hp <= target.profile.woundAt && !target.heavyWound ? ", a heavy wound" : "";
    const effect = `${damage} damage; ${change(`${target.name}'s hp`, target.hp, hp)}${heavy}`;
    const text = `${formatDice(arm.weapon.dice)} rolls ${roll}, a ${OUTCOMES[this.outcome]}${against}: ${effect}`;
    this.note("damage", attacker, text, { target: target.name, roll, damage, hp });
  }

  defended({ name, defence, holding }: Fighter): void {
    const text = `Melee attacks on ${name} are at ${signed(defence)}${holding ? ", and the stance holds enemies off" : ""}`;
    this.observer({ type: "defence", actor: name, text, detail: true, facts: { effect: defence, holding } });
  }

  bonus(fighter: Fighter, bonus: Bonus, on: string): void {
    this.note("bonus", fighter, `${fighter.name}'s next ${on} gets ${bonusText(bonus)}`, { bonus: BONUSES[bonus] });
  }

  moved(mover: Fighter, other: Fighter, distance: Distance): void {
    const text = `${mover.name} and ${other.name} are now at ${DISTANCES[distance]}`;
    this.note("distance", mover, text, { target: other.name, distance: DISTANCES[distance] });
  }

  consequence(fighter: Fighter, { stamina, hp }: Consequence): void {
    const parts = [stamina !== 0 && `${signed(stamina)} stamina`, hp !== 0 && `${signed(hp)} hp`].filter(Boolean);
    if (parts.length > 0)
      this.note("lens", fighter, `The lens: ${parts.join(", ")} for ${fighter.name}`, { stamina, hp });
  }

  condition(fighter: Fighter, { name }: Condition, gained: boolean): void {
    const text = `${fighter.name} is ${gained ? "" : "no longer "}${spaced(name)}`;
    this.note("condition", fighter, text, { condition: name, gained });
  }

  out(fighter: Fighter, subdued: boolean): void {
    const down = subdued ? "subdued" : "down";
    const how = fighter.status === Status.Down ? down : fighter.status === Status.Fled ? "escaped" : "surrendered";
    this.note("out", fighter, `${fighter.name} ${fighter.status === Status.Down ? "is" : "has"} ${how}`, { how });
  }

  private say(type: string, { name }: Fighter, text: string, facts: Facts): void {
    this.observer({ type, actor: name, text: `${name} ${text}`, detail: false, facts });
  }

  private get outcome(): Outcome {
    return this.rolls[this.rolls.length - 1].outcome;
  }

  private checkText({ name, rating, base }: Check): string {
    return `${spaced(name)} ${rating} at ${sumText(base, this.terms)}`;
  }

  private checkFacts({ name, rating, base }: Check, difficulty: number): Facts {
    return {
      check: name,
      rating,
      base,
      terms: this.terms.map((term) => ({ ...term })),
      difficulty,
      rolls: this.rolls.map(({ face }) => face),
      energy: this.rolls[0].energy,
      outcome: OUTCOMES[this.outcome],
    };
  }
}
