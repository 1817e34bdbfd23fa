import type { Listed } from "../../../kernel/contract.js";
import type { EntrySlots, Scoreboard, Slot } from "../../../kernel/counts.js";
import { type PolicyContext, readPriorityList } from "../../../kernel/priority-list.js";
import { completeSheet, type FullSheet, type Ide4Setup, type Sheet, usualStamina } from "../data/sheet.js";
import type { Fighter } from "../play/fighter.js";
import { Action, maskOf, TRIGGERS } from "../terms.js";
import type { DamageFormula } from "./damage.js";
import { type Arm, type Check, Kit } from "./kit.js";
import { compileLine, type Line, type LineContext, unlistedLine } from "./lines.js";
import type { Rulebook } from "./rulebook.js";

/** So that 0.1 of 30 hp counts as 3. */
const DUST = 1e-9;

export interface ProfileContext {
  readonly setup: Ide4Setup;
  readonly book: Rulebook;
  readonly formula: DamageFormula;
  readonly scoreboard: Scoreboard;
  readonly policy: PolicyContext<Fighter>;
  /** The number of members on each side. */
  readonly sizes: readonly number[];
}

/** All that is fixed about one listed entry. Its members share it. */
export class Profile {
  readonly listed: Listed<Sheet>;
  readonly sheet: FullSheet;
  readonly entry: number;
  readonly maxHp: number;
  /** Hp at or below this is a heavy wound. */
  readonly woundAt: number;
  readonly startStamina: number;
  readonly maxStamina: number;
  readonly energy: number;
  readonly cover: number;
  readonly shield: boolean;
  readonly holding: boolean;
  readonly grouped: boolean;
  readonly wayOut: boolean;
  /** Whether its last target can ever matter, to a flank or to surrounding. In a duel it cannot. */
  readonly tracksTarget: boolean;
  /** Which column of an enemy's damage tables is its own. */
  readonly kind: number;

  readonly arms: readonly Arm[];
  readonly carried: readonly Arm[];
  readonly unarmed: Arm;
  /** By condition, what it puts in the hand. */
  readonly forcedArms: readonly (Arm | undefined)[];
  /** By the arm in hand, all that it could attack with. */
  readonly methods: readonly (readonly Arm[])[];
  readonly quivers: readonly number[];

  readonly initiative: Check;
  readonly move: Check;
  readonly hold: Check;
  readonly grapple: Check;
  readonly manoeuvre: Check;
  readonly escape: Check;
  readonly stealth: Check;
  readonly notice: Check;
  readonly intimidate: Check;
  readonly morale: Check | undefined;
  /** A mask of `Trigger`. */
  readonly triggers: number;

  readonly preset: string | undefined;
  readonly lines: readonly Line[];
  readonly linesWhileHolding: readonly Line[];
  readonly attackLines: readonly Line[];
  readonly lastSpecialRound: number;
  readonly rest: Line;
  readonly surrender: Line;
  /** What it tries once its morale has broken, before it gives up. */
  readonly flight: readonly Line[];

  readonly slots: EntrySlots;
  readonly exhaustedSlot: Slot;
  readonly subduedSlot: Slot;

  constructor(listed: Listed<Sheet>, entry: number, context: ProfileContext) {
    const { setup, book, formula, scoreboard, sizes } = context;
    const { rules } = setup;
    const sheet = completeSheet(listed.sheet, rules);
    this.listed = listed;
    this.sheet = sheet;
    this.entry = entry;
    this.maxHp = sheet.hp;
    this.woundAt = Math.floor(sheet.hp * rules.health.heavy_wound.at_fraction + DUST);
    this.startStamina = sheet.stamina;
    this.maxStamina = Math.max(sheet.stamina, usualStamina(sheet, rules));
    this.energy = sheet.energy;
    this.cover = sheet.cover;
    this.shield = sheet.shield;
    this.holding = sheet.holding;
    this.grouped = sheet.grouped && listed.count > 1;
    this.wayOut = sheet.escape_path ?? setup.field.escape_path;
    this.tracksTarget = sizes[1 - listed.side] > 1 || sizes[listed.side] >= book.surroundedBy;
    this.kind = formula.kinds[entry];

    const kit = new Kit(listed, entry, rules, book, formula);
    const carried = sheet.weapons.flatMap((name, at) => book.weapons.find(name, [...listed.path, "weapons", at]) ?? []);
    this.carried = carried.length > 0 ? [...new Set(carried)].map((weapon) => kit.arm(weapon)) : [kit.unarmed()];
    this.unarmed = kit.unarmed();
    this.forcedArms = book.conditions.all.map(({ weapon }) => weapon && kit.arm(weapon));
    this.methods = [...kit.arms].map((inHand) => {
      const parts = book.weapons.all.filter((weapon) => weapon.partOf === inHand.weapon.name);
      return [...new Set([inHand, ...parts.map((part) => kit.arm(part)), this.unarmed])];
    });
    this.arms = kit.arms;
    this.quivers = kit.quivers;

    this.initiative = kit.check("initiative");
    this.move = kit.check("move");
    this.hold = kit.check("hold");
    this.grapple = kit.check("grapple");
    this.manoeuvre = kit.check("manoeuvre");
    this.escape = kit.check("escape");
    this.stealth = kit.check("stealth");
    this.notice = kit.check("notice");
    this.intimidate = kit.check("intimidate");
    this.morale = sheet.morale && kit.check("morale");
    this.triggers = maskOf(sheet.morale?.triggers, TRIGGERS);

    this.slots = scoreboard.entry(entry);
    const share = (family: string, label: string, sampledOnly: boolean): Slot =>
      scoreboard.perMember(entry, { family, label, unit: "share", sampledOnly });
    this.exhaustedSlot = share("exhausted_rate", "ran out of stamina", true);
    this.subduedSlot = share("subdued_rate", "taken alive", false);

    const { methods, slots } = this;
    const lineContext: LineContext = { sheet, rules, book, kit, methods, slots, complain: context.policy.complain };
    const list = readPriorityList(listed, context.policy);
    const firstLine = scoreboard.policy(entry, list.lines.length);
    this.preset = list.preset;
    this.lines = list.lines.map((line, index) => compileLine(line, firstLine + index, lineContext));
    this.linesWhileHolding = this.lines.filter((line) => line.action !== Action.Hold);
    this.attackLines = this.lines.filter((line) => line.action === Action.Attack);
    this.lastSpecialRound = list.lines.reduce((last, line) => Math.max(last, line.condition?.lastSpecialRound ?? 0), 0);
    const unlisted = (action: string): Line => unlistedLine({ do: action, target: "nearest" }, lineContext);
    this.rest = unlisted("rest");
    this.surrender = unlisted("surrender");
    const flees = sheet.morale !== undefined && sheet.morale.then !== "surrender" && this.wayOut;
    this.flight = flees ? ["escape", "withdraw", "recover"].map(unlisted) : [];
  }
}
