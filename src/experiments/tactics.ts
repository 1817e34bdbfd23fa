import { InputError } from "../diagnostics/problem.js";
import { sideNames } from "../kernel/contract.js";
import { isRoster, type Subject } from "../scenario/subject.js";
import { type Figure, UNDEFINED } from "../stats/figure.js";
import { warningsBeforePlay } from "./before-play.js";
import { blamingVariants } from "./blame.js";
import { findBuild, findName, type Heading, headingOf } from "./focus.js";
import { matrixTrials } from "./matrix.js";
import { baseOf, differencesOf, figuresOf, firstTrials, pairedJobsOf, type Sample } from "./samples.js";
import { rosterStalls } from "./stalls.js";
import {
  actionsOf,
  keyOf,
  metricOf,
  nameOf,
  type Playbook,
  type PriorityList,
  playbookOf,
  policiesOf,
  presetPlaybooks,
  seatJobs,
  type Team,
  tookAction,
  withoutAction,
  withoutDeadEntries,
  withPlaybook,
} from "./tactics/playbook.js";
import { Search, type SharedTrials, WORTH_ANSWERING } from "./tactics/search.js";
import { type ExperimentOptions, usualTrials, VariantPlayer } from "./variants.js";

export interface TacticsOptions extends ExperimentOptions {
  /** The name of the side whose lists are searched. */
  readonly side?: string;
  /** Of a roster: the build whose list is searched, against all the others. */
  readonly build?: string;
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

/** Every figure is the named side's win rate or build's score, or a change in it, on trials that no search used. */
export interface TacticsResult extends Heading {
  /** The name of the side, or of the build. */
  readonly side: string;
  readonly metric: string;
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
/** A build has many fights to set up for each list that is tried. */
const EFFORT_FOR_A_FIELD = 2;
const ACTIONS_IN_A_DUEL = 45;
const MOST_ANSWERS = 8;
const REPORTED_FIGURES = 8;

function findTeam(subject: Subject, { side, build, both }: TacticsOptions): Team {
  if (!isRoster(subject)) {
    findBuild(subject, build);
    const names = sideNames(subject);
    if (side === undefined)
      throw new InputError(`--side is required: ${names.join(" or ")}, whose lists are searched.`);
    return { subject, index: findName("side", side, names) };
  }
  const index = findBuild(subject, build) as number;
  if (side !== undefined)
    throw new InputError("--side is for a single fight. A roster has no sides: --build is enough.");
  if (both)
    throw new InputError("--both is for a single fight. To let every build of a roster adapt, use matrix --adapt.");
  return { subject, index };
}

function isWorthAnswering(gain: Figure): boolean {
  return gain.value !== null && gain.low > 0 && gain.value >= WORTH_ANSWERING;
}

/** One `tactics` experiment: searches on later trials, and measurements on the first. */
class Study {
  readonly trials: number;
  private readonly shared: SharedTrials;
  private readonly effort: number;

  constructor(subject: Subject, options: TacticsOptions) {
    this.trials =
      options.trials ?? (isRoster(subject) ? matrixTrials(subject) : usualTrials(subject, REPORTED_FIGURES));
    this.effort = USUAL_EFFORT * (options.effort ?? 1) * (isRoster(subject) ? EFFORT_FOR_A_FIELD : 1);
    const searches = 1 + LATER_EFFORT * ((options.both ? MOST_ANSWERS / 2 : 0) + (options.worth ? 4 : 0));
    const player = new VariantPlayer(options, Math.round((searches * this.effort) / ACTIONS_IN_A_DUEL));
    this.shared = { player, nextTrial: this.trials + 1 };
  }

  sample(team: Team): Promise<Sample> {
    return this.shared.player.playJobs(seatJobs(team, firstTrials(this.trials)));
  }

  /** What a team plays for, as it stands and in a changed scenario or roster, and the change. */
  async change(
    team: Team,
    changed: Subject,
  ): Promise<Pick<TacticsResult, "before" | "after" | "difference" | "warnings">> {
    const [base, metric] = [team.subject, metricOf(team)];
    const jobs = pairedJobsOf(base, changed, firstTrials(this.trials), metric);
    const [sample] = await this.shared.player.playGroups([jobs], isRoster(base));
    return {
      before: figuresOf(base, baseOf(sample))[metric],
      after: figuresOf(changed, sample)[metric],
      difference: differencesOf(base, changed, sample)[metric],
      // A weak build can raise its score by keeping out of reach.
      warnings: [...warningsBeforePlay(base), ...rosterStalls(changed, sample)],
    };
  }

  search(team: Team, banned?: string): Search {
    return new Search(team, this.shared, banned);
  }

  /** The best lists found for a team, starting from those that it has and from the presets. */
  async best(team: Team, share: number, banned?: string): Promise<Playbook | undefined> {
    const starts = [playbookOf(team), ...presetPlaybooks(team)].map((start) => withoutAction(start, banned));
    return this.search(team, banned).improve(starts, this.effort * share);
  }

  /** The team with these lists, less any entry that is not taken in the trials that will be reported. */
  async adopt(team: Team, playbook = playbookOf(team)): Promise<Team> {
    const played = withPlaybook(team, playbook);
    const alive = withoutDeadEntries(played, await this.sample(played));
    return keyOf(alive) === keyOf(playbook) ? played : this.adopt(team, alive);
  }
}

/** The sides answer each other, starting with the one that has not searched yet, until neither gains. */
async function exchange(study: Study, from: Team): Promise<{ team: Team; answers: Answer[]; settled: boolean }> {
  let { subject } = from;
  const answers: Answer[] = [];
  for (let turn = 1; turn < MOST_ANSWERS; turn++) {
    const answering = { subject, index: (from.index + turn) % 2 };
    const answered = await study.adopt(answering, await study.best(answering, LATER_EFFORT));
    const { difference: gain } = await study.change(answering, answered.subject);
    const adopted = isWorthAnswering(gain);
    if (adopted) subject = answered.subject;
    const { after } = await study.change(from, subject);
    answers.push({ side: nameOf(answering), gain, adopted, win_rate: after });
    // The other side's lists were an answer to these very ones, so it has nothing to add either.
    if (!adopted) return { team: { ...from, subject }, answers, settled: true };
  }
  return { team: { ...from, subject }, answers, settled: false };
}

/** A search under one ban may find the best lists of all, or the best under another ban, so all finds are pooled. */
async function priceActions(
  study: Study,
  from: Team,
): Promise<{ team: Team } & Pick<TacticsResult, "without" | "worth">> {
  const actions = actionsOf(from);
  const found = [playbookOf(from)];
  const searched = new Set<string>();
  let team = from;
  let sample = await study.sample(team);
  const needed = (): string | undefined =>
    actions.find((action) => !searched.has(action) && tookAction(team, sample, action));
  for (let action = needed(); action !== undefined; action = needed()) {
    searched.add(action);
    const playbook = await study.best(team, LATER_EFFORT, action);
    if (!playbook) continue;
    found.push(playbook);
    team = await study.adopt(from, await study.search(from).choose(found));
    sample = await study.sample(team);
  }
  const without: Record<string, Figure> = {};
  const worth: Record<string, Figure> = {};
  for (const action of actions) {
    const playbook = tookAction(team, sample, action)
      ? await study.search(from, action).choose(found)
      : playbookOf(team);
    const change = playbook && (await study.change(withPlaybook(from, playbook), team.subject));
    without[action] = change?.before ?? UNDEFINED;
    worth[action] = change?.difference ?? UNDEFINED;
  }
  return { team, without, worth };
}

/** The searches that price the actions may better the side's lists, and that is one more answer. */
async function withLastWord(
  study: Study,
  { answers = [], settled }: Pick<TacticsResult, "answers" | "settled">,
  before: Team,
  after: Team,
): Promise<Pick<TacticsResult, "answers" | "settled">> {
  const { difference: gain, after: winRate } = await study.change(before, after.subject);
  const last = { side: nameOf(after), gain, adopted: true, win_rate: winRate };
  return { answers: [...answers, last], settled: settled && !isWorthAnswering(gain) };
}

/** Searches for priority lists with which a side wins more often, or a build scores higher. */
export async function tactics(written: Subject, options: TacticsOptions): Promise<TacticsResult> {
  const team = findTeam(written, options);
  const study = new Study(written, blamingVariants(written, options));
  const improved = await study.adopt(team, await study.best(team, 1));
  const { team: answered, ...answers } = options.both ? await exchange(study, improved) : { team: improved };
  const { team: priced, ...prices } = options.worth ? await priceActions(study, answered) : { team: answered };
  const lastAnswers =
    options.both && priced !== answered ? await withLastWord(study, answers, answered, priced) : answers;
  const searched = options.both ? [0, 1] : [team.index];
  let { subject } = priced;
  // An entry that was needed against earlier lists may be dead against the last.
  for (const index of searched) ({ subject } = await study.adopt({ subject, index }));
  return {
    ...headingOf(written, study.trials),
    side: nameOf(team),
    metric: metricOf(team),
    ...(await study.change(team, subject)),
    policies: Object.fromEntries(searched.flatMap((index) => policiesOf({ subject, index }))),
    ...lastAnswers,
    ...prices,
  };
}
