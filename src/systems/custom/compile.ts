import type { Dice } from "../../chance/dice.js";
import { makeDice } from "../../chance/dice.js";
import type { DataPath } from "../../diagnostics/data.js";
import { valueAt } from "../../diagnostics/data.js";
import { unknownName } from "../../diagnostics/names.js";
import { attempt } from "../../diagnostics/problem.js";
import type { Compilation } from "../../kernel/compilation.js";
import type { Game } from "../../kernel/contract.js";
import { leaveNow } from "../../kernel/effects.js";
import { COMMON_EVENTS } from "../../kernel/events.js";
import { Status } from "../../kernel/fight.js";
import { Assembly } from "../../kernel/game.js";
import type { Action } from "../../kernel/model.js";
import { isFreeName } from "../../kernel/names.js";
import type { Narrator } from "../../kernel/narrator.js";
import type { Draft } from "../../kernel/priority-list.js";
import { chooserOf, PolicyReader, usualChecks } from "../../kernel/priority-list.js";
import { merge } from "../../kernel/state.js";
import type { Initiative } from "../../kernel/turn-order.js";
import { when } from "../../kernel/words.js";
import { Written } from "../../kernel/written.js";
import type { Formula, FormulaOptions } from "../../language/compile.js";
import { compileFormula } from "../../language/compile.js";
import { finite, whole } from "../../language/runtime.js";
import { ACTIONS_LEFT } from "./actions-left.js";
import { likelyCause } from "./causes.js";
import { DISTANCE } from "./line.js";
import { canAfford, MECHANICS } from "./play.js";
import type { Rules } from "./rules.js";
import { type Field, isFixedKey, type Sheet, statsOf } from "./sheet.js";
import { type Frame, type Line, type Member, type Profile, STATE } from "./state.js";

type Context = Compilation<Rules, Field, Sheet>;

/** The preset of a game that has none. */
export const EVERY_ACTION = "every_action";

const flee = (self: Member): boolean => leaveNow(self, Status.Fled);
const surrender = (self: Member): boolean => leaveNow(self, Status.Surrendered);

function checkStats(context: Context): void {
  const { rules, entries, complain } = context;
  const names = Object.keys(rules.stats);
  for (const name of names.filter(
    (own) => own !== "hp" && (isFixedKey(own) || own === "distance" || !isFreeName(own)),
  )) {
    complain(
      ["rules", "stats", name],
      `"${name}" cannot be a stat: a sheet or a formula reads it as something else. Choose another name.`,
    );
  }
  const sets: [DataPath, object][] = Object.entries(rules.traits).map(([name, { stats = {} }]) => [
    ["rules", "traits", name, "stats"],
    stats,
  ]);
  for (const [path, stats] of [...sets, [["rules", "stats"], rules.stats] as const]) {
    const hp = valueAt(stats, ["hp"]) ?? 1;
    if (typeof hp !== "string" && !(Number.isInteger(hp) && (hp as number) >= 1))
      complain([...path, "hp"], "hp must be dice, or a whole number of at least 1.");
    for (const name of Object.keys(stats))
      if (!names.includes(name)) complain([...path, name], unknownName("stat", name, names));
  }
  for (const { sheet, path } of entries) {
    for (const key of Object.keys(sheet))
      if (!isFixedKey(key) && !names.includes(key)) complain([...path, key], unknownName("stat", key, names));
    const [played, listed] = [
      statsOf(sheet, rules),
      statsOf(sheet, rules, [...Object.keys(rules.traits), ...(sheet.traits ?? [])]),
    ];
    for (const name of names.filter((own) => played[own] !== listed[own])) {
      context.warn(
        `Two traits of ${sheet.name} set ${name}. It is ${played[name]}, by the one that comes later under rules.traits.`,
        sheet.name,
      );
    }
    if ((sheet.behind ?? 0) > rules.field)
      context.warn(
        `${sheet.name} starts at the edge, ${rules.field} behind. Raise rules.field for more room.`,
        sheet.name,
      );
  }
}

/** One entry's stats. Dice may take their count from its other stats. */
function compileStats(context: Context, entry: number): Map<string, number | Dice> {
  const { sheet, path } = context.entries[entry];
  const stats = Object.entries(statsOf(sheet, context.rules));
  const numbers = stats.flatMap(([name, value]) => when(typeof value !== "string", [name, Number(value)] as const));
  return new Map(
    stats.map(([name, value]) => {
      const where = Object.hasOwn(sheet, name) ? [...path, name] : ["rules", "stats", name];
      return [name, typeof value === "string" ? context.dice(value, where, () => numbers) : Number(value)];
    }),
  );
}

export function compileGame(context: Context): Game {
  const { rules, entries, code, complain } = context;
  checkStats(context);
  const stats = entries.map((_, entry) => compileStats(context, entry));
  const profiles = entries.map(({ sheet, path }, entry): Profile => {
    const hp = stats[entry].get("hp") ?? 1;
    const basics = {
      hp: [typeof hp === "number" ? makeDice([], Math.floor(hp) || 1) : hp],
      traits: context.traits(sheet.traits, path),
    };
    return merge(context.profile(entry, basics), { behind: sheet.behind ?? 0 });
  });
  const stages = context.stages(profiles, ({ distance }) => distance).map(({ stage }) => stage);
  const sheet = Object.keys(rules.stats).flatMap((name) =>
    when(name !== "hp", [name, { meaning: "A stat.", of: (entry: number) => stats[entry].get(name) ?? 0 }] as const),
  );
  const named = [rules.stats, rules.numbers, rules.tables, rules.counters, rules.traits, rules.actions];
  const hasOwnActionsLeft = named.some((names) => Object.hasOwn(names, "actions_left"));
  const written = new Written<Member>(context, profiles, {
    state: STATE.member,
    variables: { distance: DISTANCE, ...(!hasOwnActionsLeft && { actions_left: ACTIONS_LEFT }) },
    queries: {},
    sheet: new Map(sheet),
    events: COMMON_EVENTS,
    usable: new Map(),
    reserved: [],
    flee,
    surrender,
  });
  const formulaAt = (path: DataPath, usual: number, options: FormulaOptions): Formula<Member> => {
    const rule = path.join(".");
    const compile = (text: unknown): Formula<Member> =>
      compileFormula(String(text), written.names.vocabulary, {
        code,
        rule,
        noTarget: `${rule} has no target.`,
        ...options,
      });
    const formula =
      attempt(() => compile(valueAt(rules, path) ?? usual), ["rules", ...path], complain) ?? compile(usual);
    context.reads.add(formula.reads);
    return formula;
  };
  const countAt = (path: DataPath): { least: number; of: Frame["actions"] } => {
    const { source, constant } = formulaAt(path, 1, {
      noDice: `${path.join(".")} has no dice. Roll a counter in on_turn.`,
    });
    const rounded = code.call(whole, `+${source}`, code.ref(path.join(".")));
    return {
      least: constant ?? 0,
      of: Number.isInteger(constant)
        ? whole(constant as number, "")
        : code.build<Frame["actions"]>(`return (self, target) => { const fight = self.fight; return ${rounded}; };`),
    };
  };
  const uses = new Map(written.actions.map(({ name }) => [name, countAt(["actions", name, "uses"])]));
  const free = [...uses].flatMap(([name, { least }]) => when(least < 1, name));
  const reader = new PolicyReader(
    context,
    written.names.vocabulary,
    written.actions,
    (draft: Draft<Member, Action<Member>>): Line[] => [
      merge(draft, {
        means: undefined,
        body: -1,
        free: free.indexOf(draft.action.name),
        uses: uses.get(draft.action.name)?.of as Line["uses"],
      }),
    ],
  );
  const policies = reader.readAll(
    profiles,
    () => Object.keys(rules.presets)[0] ?? EVERY_ACTION,
    (policy) => policy,
  );
  const frame: Frame = {
    field: rules.field,
    farthest: Math.max(0, ...stages.map(({ distance }) => distance.max)),
    freeActions: free.length,
    actions: countAt(["turn", "actions"]).of,
  };
  const [roll, toldRoll, meanRoll] = [{}, { traced: true }, { averaged: true }].map((options) =>
    formulaAt(["initiative", "roll"], 0, options).build(),
  );
  const tellRoll = (narrator: Narrator, self: Member): number =>
    narrator.formula(self, "initiative", String(rules.initiative.roll), () => toldRoll(self, self));
  const initiative: Initiative<Member> = {
    everyRound: rules.initiative.every === "round",
    bySide: rules.initiative.by === "side",
    roll: (self) => {
      const { narrator } = self.fight;
      const isTold = narrator !== undefined && rules.initiative.roll !== undefined;
      return finite(isTold ? tellRoll(narrator, self) : roll(self, self), "initiative.roll");
    },
    quickness: (self) => meanRoll(self, self),
  };
  const assembly = new Assembly(context, profiles, policies, written);
  for (const line of policies.flatMap(({ lines }) => lines)) line.body = written.numberOf(line.action.written?.body);
  const { names, changed } = assembly.reads;
  return assembly.game(
    {
      mechanics: MECHANICS,
      stages,
      fixed: (newGroup) => ({ frame, order: newGroup(), initiative }),
      chooser: (entry) =>
        chooserOf(policies[entry].lines, code, (line) => {
          const { least } = uses.get(line.action.name) as { least: number };
          return { ...usualChecks(line), ready: [least === 1 ? undefined : canAfford] };
        }),
      isSymmetric: true,
      advise: (observed) => ({
        rulesUsed: () => [
          "stats.hp",
          ...Array.from(names, (name) => `stats.${name}`),
          "initiative",
          "turn",
          ...when(changed.has("distance"), "field"),
        ],
        likelyCause: (symptom) => likelyCause(context, symptom, observed),
      }),
      repertoire: (entry) => ({
        moves: [],
        conditions: [
          ...["hp_fraction", "target.hp_fraction"].flatMap((name) => [
            `${name} < 0.3`,
            `${name} <= 0.5`,
            `${name} > 0.5`,
          ]),
          "round == 1",
          ...when(changed.has("distance"), "distance == 0", "distance > 0"),
          ...when(context.sizes[1 - entries[entry].side] > 1, "enemies > 1", "enemies == 1"),
        ],
      }),
    },
    false,
  );
}
