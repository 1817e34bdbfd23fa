import { foldKeyword } from "../../../diagnostics/names.js";
import type { Game } from "../../../kernel/contract.js";
import { Assembly } from "../../../kernel/game.js";
import { Aim } from "../../../kernel/model.js";
import type { Checks, Draft } from "../../../kernel/priority-list.js";
import { chooserOf, PolicyReader } from "../../../kernel/priority-list.js";
import { merge } from "../../../kernel/state.js";
import { Written } from "../../../kernel/written.js";
import type { Action } from "../action.js";
import { ACTIONS, USABLE } from "../actions/list.js";
import { asBecmiAction } from "../actions/written.js";
import { likelyCause } from "../advice/causes.js";
import type { Compiled } from "../advice/compiled.js";
import { repertoire } from "../advice/repertoire.js";
import { rulesUsed } from "../advice/rules-used.js";
import { warnOfInput } from "../advice/warnings.js";
import { Feet } from "../data/common.js";
import { CASTER } from "../data/presets.js";
import { hasWeapon } from "../play/choice.js";
import { ammunition, languageOf, spellsLeft } from "../play/language.js";
import { MECHANICS } from "../play/mechanics.js";
import { hasRoom } from "../play/movement.js";
import { Queue } from "../play/queue.js";
import { hasAnyToStrike, pickAnyone } from "../play/targets.js";
import type { Line, Member, Policy } from "../state.js";
import { Movement, Stance, TurnStep } from "../state.js";
import type { Magic } from "./magic.js";
import type { Profile } from "./profile.js";
import { compileProfile, finishProfile, magicOf, pathOfKey } from "./profile.js";
import type { Context } from "./rulebook.js";
import { Rulebook } from "./rulebook.js";
import type { SideOfStage, Stage } from "./stage.js";
import { compileStage } from "./stage.js";
import { Stats } from "./stats.js";

function aimOf({ aim, entry }: Draft<Member, Action>, magic: Magic | undefined): Aim {
  if (magic === undefined || magic.aim === "enemy") return aim;
  if (magic.aim === "ally" && entry.target !== undefined) return aim;
  return magic.aim === "self" || magic.area > 0 ? Aim.Self : Aim.WeakestAlly;
}

function linesOf(draft: Draft<Member, Action>, profile: Profile): Line[] | string {
  const { action, entry, conditions } = draft;
  const found = action.means?.(profile, draft) ?? [{}];
  if (typeof found === "string") return found;
  const area = conditions.find(({ reads }) => reads.names.has("enemies_in_area") || reads.names.has("allies_in_area"));
  return found.map(({ weapon, magic }) =>
    merge(draft, {
      aim: aimOf(draft, magic),
      means: undefined,
      owner: profile,
      weapon,
      magic,
      step: magic?.purpose === "boon" && magic.area > 0 ? TurnStep.Boon : (action.step ?? TurnStep.None),
      stance: action.stance ?? Stance.None,
      movement: action.movement ?? Movement.None,
      keepsWeapon: entry.keep_weapon === true,
      stopAt: Math.max(Feet.Reach, (entry.stop_at as number | undefined) ?? 0),
      disarms: action.name === "disarm",
      spares: entry.must_hurt ? (action.step === TurnStep.Missile ? weapon?.missile : weapon)?.wastedOn : undefined,
      isWary: entry.wary === true,
      perform: action.perform,
      holds: magic && area?.build(),
    }),
  );
}

const lacksRoom = (self: Member): boolean => !hasRoom(self);
const isAttack = ({ action, movement }: Line): boolean =>
  action.written ? movement === Movement.Approach : action.name === "attack";

/** Where the target is a plain lot among the front rank, and no condition asks about it, it is drawn at the blow. */
function checksOf(line: Line, hasWards: boolean): Checks<Member, Line> {
  const { isReady, pick = pickAnyone } = line.action as Action;
  const { step, movement, aim, conditions, accepts, disarms, spares } = line;
  const strikesByLot = movement === Movement.Approach && aim <= Aim.Random && !accepts;
  const picks = (step !== TurnStep.None && !strikesByLot) || conditions.some(({ reads }) => reads.readsTarget);
  const passesOver = strikesByLot && (disarms || spares !== undefined || hasWards);
  return {
    ready: [line.weapon && hasWeapon, isReady],
    pick: picks ? pick : undefined,
    legal: [passesOver && !picks ? hasAnyToStrike : undefined],
  };
}

/** Whether a side's members always do the very same thing, so that it cannot matter which of them goes first. */
function actsAlike(
  { size, profiles }: SideOfStage,
  foe: SideOfStage,
  policies: readonly Policy[],
  pairsOff: boolean,
): boolean {
  const isPlain = ({ action, conditions, entry, aim }: Line): boolean =>
    ["attack", "advance", "wait"].includes(action.name) &&
    conditions.length === 0 &&
    entry.chance === undefined &&
    (aim === Aim.Random || (aim === Aim.Nearest && (!pairsOff || foe.size === 1)));
  return size === 1 || (profiles.length === 1 && policies[profiles[0].entry].lines.every(isPlain));
}

/** The side called party or, failing that, the first with a character in it. */
function partyOf({ setup }: Context, profiles: readonly Profile[]): 0 | 1 | undefined {
  const named = ([0, 1] as const).find((side) => foldKeyword(setup.sides[side].name) === "party");
  return named ?? profiles.find(({ stats }) => stats.characterClass)?.listed.side;
}

const presetOf = ({ listed, stats }: Profile): string =>
  listed.sheet.policy === undefined ? stats.defaultPreset() : "";

const OWN_ACTIONS = ACTIONS.map(({ name }) => name);

export function compileGame(context: Context): Game {
  const { rules, entries, code, complain } = context;
  const stats = entries.map(
    (listed) =>
      new Stats(listed.sheet, rules, (key, message, ...inner) =>
        complain([...pathOfKey(listed, key), ...inner], message),
      ),
  );
  const book = new Rulebook(context, stats);
  const profiles: Profile[] = [];
  for (const entry of entries.keys())
    profiles.push(compileProfile(entry, book, profiles[context.twinOf(entry) ?? entry]));
  const stages = context.stages(profiles, ({ distance }) => distance).map((keys) => compileStage(keys, context));
  const written = new Written(context, profiles, languageOf(book, USABLE, OWN_ACTIONS));
  const reader = new PolicyReader(
    context,
    written.names.vocabulary,
    [...ACTIONS, ...written.actions.map((action) => asBecmiAction(action, rules.actions))],
    linesOf,
  );
  const policies = reader.readAll(profiles, presetOf, (policy, profile): Policy => {
    const [wait, flee, surrender] = ["wait", "flee", "surrender"].map(
      (action) => reader.unlisted(profile, { do: action })[0],
    );
    return merge(policy, {
      owner: profile,
      attacks: policy.lines.filter(isAttack),
      chooseWalk: policy.choose,
      chooseAgain: policy.choose,
      wait,
      flee,
      surrender,
      isEscort: policy.preset !== CASTER,
    });
  });
  const assembly = new Assembly(context, profiles, policies, written);
  const lines = policies.flatMap((policy) => policy.lines);
  const { names, changed } = assembly.reads;
  const { conditions } = book;
  for (const { name, rule } of conditions.among(conditions.possible))
    if (rule.damage_per_round !== undefined) book.damagePerRound(name);
  const { uses } = assembly.compiled;
  const actions = new Set([...lines.map(({ action }) => action.name), ...uses]);
  const heals =
    changed.has("hp") ||
    profiles.some((profile) => magicOf(profile).some(({ effects }) => effects.some(({ heal }) => heal)));
  const hasTraits = written.liveTraits().length > 0;
  const bonds = conditions.such((rule) => rule.ends_with_source);
  const wards = conditions.such(
    ({ wards_off = [], out_of_reach }) => out_of_reach || book.tagged(wards_off).includes(true),
  );
  const hasWards = (bonds | wards) !== 0 || names.has("locked_on");
  for (const profile of profiles) finishProfile(profile, names.has("drain"), actions.has("disarm"));
  const setsApart =
    conditions.possible !== 0 || heals || hasTraits || actions.has("disarm") || written.wanted.length > 0;
  const isAlike = ({ sides, narrow }: Stage): boolean =>
    !narrow && sides.every((side, index) => actsAlike(side, sides[1 - index], policies, assembly.pairsOff));
  const compiled: Compiled = { book, profiles, policies, stages, names, actions, uses, heals };
  const hasMorale = profiles.some(({ morale }) => morale > 0);
  const needs = {
    hasWards,
    bonds,
    hasTraits,
    hearsAttacks: assembly.hears("attack") || assembly.hears("attacked"),
    hasBows: profiles.some(({ firstHeld }) => firstHeld.missile && firstHeld.blows.length === 0),
    shiftsInitiative: conditions.such((rule) => rule.initiative) !== 0,
    hasTurnStart: conditions.possible !== 0 || assembly.hears("turn") || assembly.hears("turn_end"),
    hasTurnEnd: assembly.hears("turn_end"),
    hasMorale,
    hasRoundEnd: actions.has("flee") || hasMorale,
    drawsVictims:
      ["save", "hurt", "wounded", "down"].some((event) => assembly.hears(event)) && written.heldTraits().size > 0,
    hasReactions: actions.has("set_spear") || actions.has("withdraw"),
    readsHp: heals || assembly.compiled.reads.names.has("hp"),
    readsFace: book.hasCriticals || book.friendlyFireOn > 0 || names.has("natural"),
    drawsOrder: setsApart || !stages.every(isAlike),
    names,
  };
  return assembly.game(
    {
      mechanics: MECHANICS,
      stages,
      needs,
      fixed: (newGroup) => ({
        book,
        counted: book.counted,
        queues: Array.from({ length: TurnStep.None }, () => new Queue(newGroup().items)),
        actors: newGroup(),
        choosing: newGroup(),
        caught: newGroup(),
      }),
      fixedTeam: (newGroup) => ({ targets: newGroup(), rank: newGroup(), ownTargets: newGroup(), ownRank: newGroup() }),
      chooser: (entry) => {
        const policy = policies[entry];
        const usual = (line: Line): Checks<Member, Line> => checksOf(line, hasWards);
        policy.chooseWalk = chooserOf(policy.attacks, code, (line) => ({
          ...usual(line),
          // A written attack that has room was weighed with the rest, and its chance is not rolled twice.
          ready: [line.weapon && hasWeapon, line.action.written ? lacksRoom : undefined],
        }));
        if (policy.lines.some(({ holds }) => holds)) {
          policy.chooseAgain = chooserOf(policy.lines, code, (line) => ({
            ...usual(line),
            isCertain: true,
            ...(!line.magic && { ready: [never] }),
          }));
        }
        return chooserOf(policy.lines, code, usual);
      },
      supplies: [
        {
          family: "spells_before",
          label: "spells on going in",
          has: (entry) => profiles[entry].spells.length > 0,
          read: spellsLeft,
        },
        {
          family: "ammunition_before",
          label: "ammunition on going in",
          has: (entry) => profiles[entry].weapons.some(({ missile }) => missile),
          read: ammunition,
        },
      ],
      isSymmetric: true,
      warn: () => warnOfInput(compiled),
      party: partyOf(context, profiles),
      advise: (observed) => ({
        rulesUsed: () => rulesUsed(compiled, observed),
        likelyCause: (symptom) => likelyCause(compiled, symptom, observed),
      }),
      repertoire: (entry) => repertoire(profiles[entry], (action) => reader.unlisted(profiles[entry], { do: action })),
    },
    heals || names.has("drain") || names.has("lowest_ally_hp_fraction") || stages.length > 1,
  );
}

const never = (): boolean => false;
