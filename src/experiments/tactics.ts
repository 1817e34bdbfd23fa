import { foldKeyword, unknownName } from "../diagnostics/names.js";
import { InputError } from "../diagnostics/problem.js";
import { sideNames } from "../kernel/contract.js";
import type { Tally } from "../metrics/tally.js";
import type { Scenario } from "../scenario/scenario.js";
import { measure, measureDifferences } from "../simulate/results.js";
import { type Figure, UNDEFINED } from "../stats/figure.js";
import { type Heading, headingOf } from "./focus.js";
import {
  actionsOf,
  keyOf,
  type Playbook,
  type PriorityList,
  playbookOf,
  presetPlaybooks,
  tookAction,
  withoutAction,
  withoutDeadEntries,
  withPlaybook,
} from "./tactics/playbook.js";
import { type Ground, Search } from "./tactics/search.js";
import { type ExperimentOptions, firstTrials, usualTrials, VariantPlayer } from "./variants.js";

export interface TacticsOptions extends ExperimentOptions {
  /** The name of the side whose lists are searched. */
  readonly side: string;
  /** Lets the sides answer each other in turn. */
  readonly both?: boolean;
  /** Bans each action in turn and searches again. */
  readonly worth?: boolean;
  /** How long each search goes on, as a multiple of the usual. */
  readonly effort?: number;
}

export interface Answer {
  /** Who searched. */
  readonly side: string;
  /** What it added to its own win rate, and whether that was enough for the new lists to be taken up. */
  readonly gain: Figure;
  readonly adopted: boolean;
  /** Of the side that was asked about, after this answer. */
  readonly win_rate: Figure;
}

/** Every figure is the named side's win rate, or a change in it, on trials that no search used. */
export interface TacticsResult extends Heading {
  readonly side: string;
  readonly before: Figure;
  readonly after: Figure;
  readonly difference: Figure;
  /** By combatant. With `both`, the other side's too. */
  readonly policies: Readonly<Record<string, PriorityList>>;
  /** With `both`: each answer in turn, and whether neither side could better the last. */
  readonly answers?: readonly Answer[];
  readonly settled?: boolean;
  /** With `worth`: the best that was found without each action. It is null where no list could avoid the action. */
  readonly without?: Readonly<Record<string, Figure>>;
  /** With `worth`: `after` minus `without`. */
  readonly worth?: Readonly<Record<string, Figure>>;
}

/** Actions played in one search. */
const USUAL_EFFORT = 70e6;
/** A search that starts from the lists of an earlier one needs less. */
const LATER_EFFORT = 0.5;
const ACTIONS_IN_A_DUEL = 45;
const MOST_ANSWERS = 8;
const WORTH_ANSWERING = 0.015;
const REPORTED_FIGURES = 8;

function findSide(scenario: Scenario, typed: string): 0 | 1 {
  const names = sideNames(scenario);
  const index = names.includes(typed) ? names.indexOf(typed) : names.map(foldKeyword).indexOf(foldKeyword(typed));
  if (index < 0) throw new InputError(unknownName("side", typed, names));
  return index === 0 ? 0 : 1;
}

function isWorthAnswering(gain: Figure): boolean {
  return gain.value !== null && gain.low > 0 && gain.value >= WORTH_ANSWERING;
}

/** One `tactics` experiment: searches on later trials, and measurements on the first. */
class Study {
  readonly trials: number;
  private readonly ground: Ground;
  private readonly effort: number;

  constructor(scenario: Scenario, options: TacticsOptions) {
    this.trials = options.trials ?? usualTrials(scenario, REPORTED_FIGURES);
    this.effort = USUAL_EFFORT * (options.effort ?? 1);
    const searches = 1 + LATER_EFFORT * ((options.both ? MOST_ANSWERS / 2 : 0) + (options.worth ? 4 : 0));
    const player = new VariantPlayer(options, Math.round((searches * this.effort) / ACTIONS_IN_A_DUEL));
    this.ground = { player, nextTrial: this.trials + 1 };
  }

  async tally(scenario: Scenario): Promise<Tally> {
    return (await this.ground.player.play([scenario], firstTrials(this.trials)))[0];
  }

  /** A side's win rate in each of two scenarios, and the change from the first to the second. */
  async change(
    base: Scenario,
    changed: Scenario,
    side: 0 | 1,
  ): Promise<Record<"before" | "after" | "difference", Figure>> {
    const metric = `win_rate.${base.sides[side].name}`;
    const [tally] = await this.ground.player.play([changed], firstTrials(this.trials), { base, paired: [metric] });
    return {
      before: measure(base, tally.base as Tally)[metric],
      after: measure(changed, tally)[metric],
      difference: measureDifferences(base, changed, tally)[metric],
    };
  }

  search(scenario: Scenario, side: 0 | 1, banned?: string): Search {
    return new Search({ scenario, side, banned }, this.ground);
  }

  /** The best lists found for a side, starting from those that it has and from the presets. */
  async best(scenario: Scenario, side: 0 | 1, share: number, banned?: string): Promise<Playbook | undefined> {
    const starts = [playbookOf(scenario, side), ...presetPlaybooks(scenario, side)].map((start) =>
      withoutAction(start, banned),
    );
    return this.search(scenario, side, banned).improve(starts, this.effort * share);
  }

  /** The scenario with these lists, less any entry that is not taken in the trials that will be reported. */
  async adopt(scenario: Scenario, side: 0 | 1, playbook = playbookOf(scenario, side)): Promise<Scenario> {
    const played = withPlaybook(scenario, side, playbook);
    const alive = withoutDeadEntries(played, side, await this.tally(played));
    return keyOf(alive) === keyOf(playbook) ? played : this.adopt(scenario, side, alive);
  }
}

/** The sides answer each other, starting with the one that has not searched yet, until neither gains. */
async function exchange(
  study: Study,
  from: Scenario,
  side: 0 | 1,
): Promise<{ scenario: Scenario; answers: Answer[]; settled: boolean }> {
  let scenario = from;
  const answers: Answer[] = [];
  for (let turn = 1; turn < MOST_ANSWERS; turn++) {
    const answering = (side + turn) % 2 === 0 ? 0 : 1;
    const answered = await study.adopt(scenario, answering, await study.best(scenario, answering, LATER_EFFORT));
    const { difference: gain } = await study.change(scenario, answered, answering);
    const adopted = isWorthAnswering(gain);
    if (adopted) scenario = answered;
    const { after } = await study.change(from, scenario, side);
    answers.push({ side: scenario.sides[answering].name, gain, adopted, win_rate: after });
    // The other side's lists were an answer to these very ones, so it has nothing to add either.
    if (!adopted) return { scenario, answers, settled: true };
  }
  return { scenario, answers, settled: false };
}

/** A search under one ban may find the best lists of all, or the best under another ban, so all finds are pooled. */
async function priceActions(
  study: Study,
  from: Scenario,
  side: 0 | 1,
): Promise<{ scenario: Scenario } & Pick<TacticsResult, "without" | "worth">> {
  const actions = actionsOf(from, side);
  const found = [playbookOf(from, side)];
  const searched = new Set<string>();
  let scenario = from;
  let tally = await study.tally(scenario);
  const needed = (): string | undefined =>
    actions.find((action) => !searched.has(action) && tookAction(scenario, side, tally, action));
  for (let action = needed(); action !== undefined; action = needed()) {
    searched.add(action);
    const playbook = await study.best(scenario, side, LATER_EFFORT, action);
    if (!playbook) continue;
    found.push(playbook);
    scenario = await study.adopt(from, side, await study.search(from, side).choose(found));
    tally = await study.tally(scenario);
  }
  const without: Record<string, Figure> = {};
  const worth: Record<string, Figure> = {};
  for (const action of actions) {
    const used = tookAction(scenario, side, tally, action);
    const playbook = used ? await study.search(from, side, action).choose(found) : playbookOf(scenario, side);
    const change = playbook && (await study.change(withPlaybook(from, side, playbook), scenario, side));
    without[action] = change?.before ?? UNDEFINED;
    worth[action] = change?.difference ?? UNDEFINED;
  }
  return { scenario, without, worth };
}

/** The searches that price the actions may better the side's lists, and that is one more answer. */
async function withLastWord(
  study: Study,
  { answers = [], settled }: Pick<TacticsResult, "answers" | "settled">,
  before: Scenario,
  after: Scenario,
  side: 0 | 1,
): Promise<Pick<TacticsResult, "answers" | "settled">> {
  const { difference: gain, after: winRate } = await study.change(before, after, side);
  const last = { side: after.sides[side].name, gain, adopted: true, win_rate: winRate };
  return { answers: [...answers, last], settled: settled && !isWorthAnswering(gain) };
}

/** Searches for priority lists with which a side wins more often. */
export async function tactics(written: Scenario, options: TacticsOptions): Promise<TacticsResult> {
  const side = findSide(written, options.side);
  const study = new Study(written, options);
  const improved = await study.adopt(written, side, await study.best(written, side, 1));
  const { scenario: answered, ...answers } = options.both
    ? await exchange(study, improved, side)
    : { scenario: improved };
  const { scenario: priced, ...prices } = options.worth
    ? await priceActions(study, answered, side)
    : { scenario: answered };
  const lastAnswers =
    options.both && priced !== answered ? await withLastWord(study, answers, answered, priced, side) : answers;
  const searched: (0 | 1)[] = options.both ? [0, 1] : [side];
  let scenario = priced;
  // An entry that was needed against earlier lists may be dead against the last.
  for (const each of searched) scenario = await study.adopt(scenario, each);
  const policies = searched.flatMap((each) => {
    const playbook = playbookOf(scenario, each);
    return scenario.sides[each].combatants.map(({ name }, index) => [name, playbook[index]] as const);
  });
  return {
    ...headingOf(written, study.trials),
    side: written.sides[side].name,
    ...(await study.change(written, scenario, side)),
    policies: Object.fromEntries(policies),
    ...lastAnswers,
    ...prices,
  };
}
