/** Judges each action from the scenario's own rules and the events so far. It shares no code with the engine. */

import { type Fight, type FightEvent, Status } from "../../src/kernel/fight.js";
import type { Scenario } from "../../src/scenario/scenario.js";
import type { Rules } from "../../src/systems/ide4/data/rules.js";
import type { Field, Sheet } from "../../src/systems/ide4/data/sheet.js";
import type { Referee } from "../support/invariants.js";

const STEPS = ["clinch", "close", "long", "far"] as const;
const [CLINCH, CLOSE, LONG, FAR] = [0, 1, 2, 3];

interface Facts {
  action: string;
  target: string;
  with: string;
  stamina_before: number;
  stamina: number;
  distance: (typeof STEPS)[number];
  difficulty: number;
  condition: string;
  gained: boolean;
  counter: boolean;
  fight: string;
  advantages: string[];
}

class Body {
  readonly sheet: Sheet;
  readonly conditions = new Set<string>();
  readonly distances = new Map<string, number>();
  readonly carried: readonly string[];
  drawn: string;
  lastTarget?: string;
  isShaken = false;
  isBroken = false;
  hasRefused = false;

  constructor(
    sheet: Sheet,
    readonly shots = new Map<string, number>(),
  ) {
    this.sheet = sheet;
    this.carried = sheet.weapons?.length ? sheet.weapons : ["unarmed"];
    this.drawn = this.carried[0];
  }
}

class Judge {
  private readonly rules: Rules;
  private readonly scenario: Scenario;
  private field: Field;
  private readonly fight: Fight;
  private readonly bodies: Map<string, Body>;
  private turn = { actor: "", round: 0, actions: [] as string[] };

  constructor(scenario: Scenario, fight: Fight) {
    const sheets = scenario.sides.flatMap((side) => side.combatants);
    this.rules = scenario.rules as unknown as Rules;
    this.field = scenario.field as Field;
    this.scenario = scenario;
    this.fight = fight;
    this.bodies = new Map(fight.members.map(({ name, entry }) => [name, new Body(sheets[entry])]));
  }

  see({ type, actor = "", facts: loose, text }: FightEvent) {
    const facts = loose as unknown as Facts;
    if (type === "fight") this.enter(facts.fight);
    if (type === "attack" && facts.advantages.includes("ambush") && !this.isAmbush(actor, facts.target)) {
      throw new Error(`No ambush by ${actor}: ${text}`);
    }
    if (type === "action" && !(this.fitsTurn(actor, facts.action) && this.isLegal(actor, facts))) {
      throw new Error(`Illegal: ${text}`);
    }
    if (type === "attack" && !(this.canStrike(actor, facts) && facts.difficulty >= 1 && facts.difficulty <= 7)) {
      throw new Error(`Illegal attack by ${actor}: ${text}`);
    }
    const body = this.body(actor);
    if (type === "action" && facts.action === "swap") body.drawn = facts.with;
    if (type === "morale_broken") body.isBroken = true;
    if (type === "intimidated") body.isShaken = true;
    if (type === "action") body.isShaken = false;
    if (type === "rallied") body.isBroken = body.isShaken = false;
    if (type === "refused") body.hasRefused = true;
    if (type === "condition") body.conditions[facts.gained ? "add" : "delete"](facts.condition);
    if (type === "attack") {
      body.shots.set(facts.with, (body.shots.get(facts.with) ?? 0) + 1);
      body.lastTarget = facts.target;
    }
    if (type === "distance") {
      body.distances.set(facts.target, STEPS.indexOf(facts.distance));
      this.body(facts.target).distances.set(actor, STEPS.indexOf(facts.distance));
    }
  }

  /** Of all that the referee follows, only ammunition carries over. */
  private enter(name: string) {
    this.field = { ...this.scenario.field, ...this.scenario.fights?.find((fight) => fight.name === name) } as Field;
    this.turn.round = 0;
    for (const [key, { sheet, shots }] of this.bodies) this.bodies.set(key, new Body(sheet, shots));
  }

  private isAmbush(actor: string, target: string) {
    const side = this.scenario.sides.find(({ combatants }) => combatants.includes(this.body(actor).sheet));
    const isUnaware = this.fight.round === 1 && !this.body(target).lastTarget;
    const isFirst = !this.body(actor).lastTarget;
    return side?.name === this.field.ambush && isFirst && (isUnaware || !this.rules.advantage.ambush_lapses);
  }

  private body(name: string) {
    return this.bodies.get(name) as Body;
  }

  private standing(name: string, sameSide: boolean) {
    const side = this.fight.members.find((member) => member.name === name)?.side;
    return this.fight.members
      .filter((other) => other.status === Status.Fighting && other.name !== name && (other.side === side) === sameSide)
      .map((other) => other.name);
  }

  private distance(a: string, b: string) {
    const names = [a, b].map((name) => this.body(name).sheet.name);
    const pair = this.field.distances.find(({ between }) => between.every((name) => names.includes(name)));
    return this.body(a).distances.get(b) ?? STEPS.indexOf(pair?.at ?? this.field.distance);
  }

  private borne(name: string) {
    return [...this.body(name).conditions].map((condition) => this.rules.conditions[condition]);
  }

  private inHand(name: string) {
    return this.borne(name).find((condition) => condition.weapon)?.weapon ?? this.body(name).drawn;
  }

  private reaches(weapon: string, distance: number) {
    const { comfortable = [], awkward = [] } = this.rules.weapons[weapon];
    return [...comfortable, ...awkward].includes(STEPS[distance]);
  }

  private forbidden(name: string, action: string) {
    return this.borne(name).some(({ forbids = [] }) => forbids.some((other) => other === action));
  }

  private canStrike(actor: string, { target, with: weapon }: Facts) {
    const { ranged, ammunition = Number.POSITIVE_INFINITY, part_of } = this.rules.weapons[weapon];
    const enemies = this.standing(actor, false);
    return (
      enemies.includes(target) &&
      !this.forbidden(actor, "attack") &&
      (weapon === "unarmed" || [weapon, part_of].includes(this.inHand(actor))) &&
      this.reaches(weapon, this.distance(actor, target)) &&
      (this.body(actor).shots.get(weapon) ?? 0) < ammunition &&
      !(ranged && enemies.some((enemy) => enemy !== target && this.distance(actor, enemy) <= CLOSE))
    );
  }

  /** A turn is an optional hold, one action, and an attack if that action allows one. */
  private fitsTurn(actor: string, action: string) {
    const { round } = this.fight;
    if (this.turn.actor !== actor || this.turn.round !== round) this.turn = { actor, round, actions: [] };
    const last = this.turn.actions.at(-1);
    this.turn.actions.push(action);
    if (last === undefined) return true;
    if (last === "hold") return action !== "hold" && !this.rules.hold.ends_turn;
    return action === "attack" && this.rules.turn.attack_after.some((opener) => opener === last);
  }

  private cost(actor: string, { action, target, with: method }: Facts) {
    const costs: Record<string, number> = this.rules.stamina.cost;
    if (action === "defend") return costs[method] ?? this.rules.checks[method].cost;
    if (action !== "withdraw") return costs[action] ?? 0;
    const [distance, theirs] = [this.distance(actor, target), this.inHand(target)];
    const pressed = distance === CLINCH || (!this.rules.weapons[theirs].ranged && this.reaches(theirs, distance));
    return pressed ? costs.withdraw_under_pressure : costs.withdraw;
  }

  private isLegal(actor: string, facts: Facts) {
    const { action, stamina_before, stamina } = facts;
    const cost = this.cost(actor, facts);
    const paid = action === "rest" || stamina === Math.max(0, stamina_before - cost);
    const affordable = stamina_before >= cost || !this.rules.stamina.must_pay.some((other) => other === action);
    return paid && affordable && !this.forbidden(actor, action) && this.isPossible(actor, facts);
  }

  private isPossible(actor: string, facts: Facts) {
    const { sheet, carried, drawn } = this.body(actor);
    const other = this.body(facts.target);
    const { surrounded } = this.rules;
    const enemies = this.standing(actor, false);
    const nearest = Math.min(...enemies.map((enemy) => this.distance(actor, enemy)));
    const around = enemies.filter(
      (enemy) => this.body(enemy).lastTarget === actor && this.distance(actor, enemy) <= LONG,
    );
    const free = surrounded.effect !== "pinned" || around.length < surrounded.enemies;
    const movesWithin = (least: number, most: number) => {
      const distance = this.distance(actor, facts.target);
      return free && enemies.includes(facts.target) && distance >= least && distance <= most;
    };
    const rules: Record<string, () => unknown> = {
      attack: () => this.canStrike(actor, facts),
      defend: () => nearest > CLINCH,
      hold: () => sheet.shield || this.rules.weapons[this.inHand(actor)].long,
      close_in: () => movesWithin(CLOSE, FAR),
      rush: () => movesWithin(LONG, FAR),
      withdraw: () => movesWithin(CLINCH, LONG),
      swap: () => carried.includes(facts.with) && facts.with !== drawn,
      recover: () => this.borne(actor).some(({ ended_by }) => ended_by?.includes("recover")),
      help: () => this.standing(actor, true).includes(facts.target),
      escape: () => free && nearest >= LONG && (sheet.escape_path ?? this.field.escape_path),
      take_cover: () => this.field.cover_nearby,
      order: () => this.standing(actor, true).includes(facts.target) && (other.isBroken || other.isShaken),
      persuade: () => enemies.includes(facts.target) && other.sheet.morale && !other.hasRefused,
      intimidate: () => enemies.includes(facts.target) && other.sheet.morale,
    };
    return Boolean(rules[facts.action]?.() ?? !(facts.action in rules));
  }
}

export function referee(scenario: Scenario): Referee {
  let judge: Judge | undefined;
  return (event, fight) => {
    judge ??= new Judge(scenario, fight);
    judge.see(event);
  };
}
