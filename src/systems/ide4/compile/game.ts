import { valueAt } from "../../../diagnostics/data.js";
import { attempt } from "../../../diagnostics/problem.js";
import { reusing } from "../../../diagnostics/reuse.js";
import type { Game } from "../../../kernel/contract.js";
import { Assembly } from "../../../kernel/game.js";
import { chooserOf, type Draft, PolicyReader, usualChecks } from "../../../kernel/priority-list.js";
import { merge } from "../../../kernel/state.js";
import { when } from "../../../kernel/words.js";
import { Written } from "../../../kernel/written.js";
import { compileCondition, type Formula } from "../../../language/compile.js";
import type { Vocabulary } from "../../../language/vocabulary.js";
import type { Action, Prepared } from "../action.js";
import { AIMS, SUBDUE } from "../actions/attack.js";
import { ACTIONS } from "../actions/list.js";
import { likelyCause } from "../advice/causes.js";
import { warnOfIdleKeys } from "../advice/idle-keys.js";
import { repertoire } from "../advice/repertoire.js";
import { rulesUsed } from "../advice/rules-used.js";
import { type Compiled, Run } from "../advice/run.js";
import { NO_CONDITION } from "../data/conditions.js";
import { gathered } from "../data/rules.js";
import { DEFAULT_PRESET } from "../data/sheet.js";
import { languageOf } from "../play/language.js";
import { initiativeOf, MECHANICS } from "../play/mechanics.js";
import { canPay, isAllowed, pickFollowed, use } from "../play/turn.js";
import { Assessment, type Line, type Member, type Policy, STATE } from "../state.js";
import { compileDamage } from "./damage.js";
import { withLikeness } from "./likeness.js";
import { compileProfiles, type Profile } from "./profile.js";
import { checkRatings } from "./ratings.js";
import { type Context, Rulebook } from "./rulebook.js";
import { compileStage, type Stage } from "./stage.js";

const USES = ACTIONS.map(({ name }) => [name, (self: Member, target: Member) => use(self, target, name)] as const);
const state = { ...STATE, member: { ...STATE.member, ...gathered(ACTIONS, "state") } };
const mechanics = { ...MECHANICS, state };

/** Ours, less those whose name the designer has taken. */
const actionsUnder = reusing((...catalogues: object[]) => {
  const isTaken = (name: string): boolean => catalogues.some((own) => Object.hasOwn(own, name));
  const actions = ACTIONS.filter(({ name, yields }) => !(yields && isTaken(name)));
  return { actions, usable: new Map(USES.filter(([name]) => actions.some((action) => action.name === name))) };
});

function lineOf(draft: Draft<Member, Action>, profile: Profile, compiled: Compiled): Line[] | string {
  const { action, entry, position } = draft;
  const { name } = action;
  const { book } = profile;
  const own: Prepared<unknown> = action.prepare?.(draft, profile) ?? { means: undefined };
  const { means, isFree = false } = own;
  const cost = own.cost ?? (valueAt(book.rules.stamina.cost, [name]) as number | undefined) ?? 0;
  const mustPay = book.mustPay.includes(name);
  const line: Line = merge(draft, {
    means,
    cost,
    isHostile: action.aim === "enemy",
    settle: action.settle,
    perform: action.perform,
    costAt: action.costAt,
    mustPay,
    leastStamina: mustPay ? (own.leastStamina ?? cost) : 0,
    isFree,
    opensAttack: position >= 0 && book.rules.turn.attack_after.includes(name),
    clearsAttackSeries: book.clearsAttackSeries.includes(name),
    clearsDefenceSeries: book.clearsDefenceSeries.includes(name),
    energy: (entry.energy as number | undefined) ?? 0,
  });
  return action.obstacle?.(means, profile, compiled) || [line];
}

/** Where each opposing pair starts. */
function startsOf(stage: Stage, profiles: readonly Profile[]): Uint8Array {
  const [first, second] = [0, 1].map((side) =>
    profiles.flatMap(({ entry, listed }) => when(listed.side === side, ...Array(listed.count).fill(entry))),
  );
  return new Uint8Array(first.length * second.length).map((_, pair) =>
    stage.startOf(first[Math.floor(pair / second.length)], second[pair % second.length]),
  );
}

function ownTriggerOf(
  { sheet, listed, book: { context } }: Profile,
  vocabulary: Vocabulary<Member>,
): Policy["ownTrigger"] {
  const text = sheet.morale?.when;
  const compile = (): Formula<Member> =>
    compileCondition(text as string, vocabulary, { noTarget: "morale has no target." });
  const formula =
    text === undefined ? undefined : attempt(compile, [...listed.path, "morale", "when"], context.complain);
  if (formula) context.reads.add(formula.reads);
  return formula?.build();
}

export function compileGame(context: Context): Game {
  const { rules, code } = context;
  const book = new Rulebook(context);
  const profiles = compileProfiles(book);
  const stages = context.stages(profiles).map((keys) => compileStage(keys, context));
  const compiled: Compiled = { book, profiles, stages };
  for (const name of [...AIMS.keys(), SUBDUE, NO_CONDITION].filter((word) => Object.hasOwn(rules.conditions, word))) {
    context.complain(["rules", "conditions", name], `"${name}" already has a meaning of its own. Choose another name.`);
  }
  const { actions, usable } = actionsUnder(rules.numbers, rules.tables, rules.counters, rules.traits, rules.actions);
  const written = new Written(withLikeness(context), profiles, languageOf(book, { state: state.member, usable }));
  const damage = compileDamage(book, written.names, profiles);
  const reader = new PolicyReader(
    context,
    written.names.vocabulary,
    [...actions, ...(written.actions as Action[])],
    (draft, profile: Profile) => lineOf(draft, profile, compiled),
  );
  const policies = reader.readAll(
    profiles,
    () => DEFAULT_PRESET,
    (policy, profile): Policy => {
      const attacks = policy.lines.filter(({ action }) => action.name === "attack");
      const ownTrigger = ownTriggerOf(profile, written.names.vocabulary);
      return merge(policy, {
        attacks,
        ownTrigger,
        follow: policy.choose,
        unlisted: reader.unlistedOf(profile, { target: "nearest" }),
      });
    },
  );
  const assembly = new Assembly(context, profiles, policies, written);
  const { names } = assembly.reads;
  const { uses } = assembly.compiled;
  checkRatings(context, new Set([...names, ...written.mentioned]));
  const forbids = book.conditions.such(({ forbids: actions }) => actions) !== 0;
  const checksOf = (line: Line): ReturnType<typeof usualChecks<Member>> => {
    const { ready, pick, legal } = usualChecks(line);
    const gates = [forbids ? isAllowed : undefined, line.leastStamina > 0 ? canPay : undefined] as typeof ready;
    return { ready: gates.concat(ready), pick, legal };
  };
  let starts: Uint8Array[] | undefined;
  const isCrowded = profiles.some(({ isInCrowd }) => isInCrowd);
  return assembly.game(
    {
      mechanics,
      stages,
      fixed: (newGroup) => {
        starts ??= stages.map((stage) => startsOf(stage, profiles));
        const { counted } = book;
        return {
          book,
          counted,
          assessment: new Assessment(),
          isCrowded,
          width: context.sizes[1],
          starts,
          damage,
          order: newGroup(),
          initiative: initiativeOf(rules),
        };
      },
      chooser: (entry) => {
        const policy = policies[entry];
        policy.follow = chooserOf(policy.attacks, code, (line) => ({ ...checksOf(line), pick: pickFollowed }));
        return chooserOf(policy.lines, code, checksOf);
      },
      gauges: [{ read: ({ stamina }) => stamina, max: (entry) => profiles[entry].maxStamina }],
      supplies: [
        { family: "stamina_before", label: "stamina on going in", has: () => true, read: ({ stamina }) => stamina },
        {
          family: "ammunition_before",
          label: "ammunition on going in",
          has: (entry) => profiles[entry].ownQuivers.length > 0,
          read: ({ ammunition, profile }) => profile.ownQuivers.reduce((sum, quiver) => sum + ammunition[quiver], 0),
        },
      ],
      isSymmetric: false,
      warn: () => warnOfIdleKeys(compiled, policies, [...names, ...uses]),
      advise: (observed) => {
        const run = new Run(compiled, policies, observed, uses);
        const reads = assembly.readsOf((line, entry) => !run.isIdle(line, entry));
        return {
          reads,
          rulesUsed: () => rulesUsed(run, reads),
          likelyCause: (symptom) => likelyCause(run, symptom),
        };
      },
      repertoire: (entry) =>
        repertoire(profiles[entry], compiled, actions, (move) => reader.unlisted(profiles[entry], move).length > 0),
    },
    true,
  );
}
