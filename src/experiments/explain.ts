import { mean, sampleCovariance, sampleVariance } from "simple-statistics";
import type { Value } from "../diagnostics/data.js";
import { LIMITS } from "../diagnostics/limits.js";
import { InputError } from "../diagnostics/problem.js";
import { countMembers } from "../kernel/contract.js";
import { actionsIn, type Tally } from "../metrics/tally.js";
import { playedSheet } from "../scenario/paths.js";
import type { Scenario } from "../scenario/scenario.js";
import { isRoster, pair, type Subject } from "../scenario/subject.js";
import type { Job } from "../simulate/runner.js";
import { clamped, meanOfBatches } from "../stats/estimates.js";
import { type KnownFigure, Z_95 } from "../stats/figure.js";
import { warningsBeforePlay } from "./before-play.js";
import { blaming, blamingVariants, variantWords } from "./blame.js";
import { EmptyRooms } from "./explain/adventure.js";
import { isOfOneKind, mapSheets, withTraitValues, writtenOut } from "./explain/members.js";
import { isPlayable, Mirror } from "./explain/mirror.js";
import { type Cause, planRoutes, type Route, takesEveryOrder } from "./explain/routes.js";
import { findBuild, type Heading, headingOf } from "./focus.js";
import { type Score, scoreOf } from "./lead.js";
import { firstTrials, isAlike } from "./samples.js";
import { warnOfStalls } from "./stalls.js";
import { type ExperimentOptions, usualTrials, VariantPlayer } from "./variants.js";

export interface ExplainOptions extends ExperimentOptions {
  /** Of a roster: the build to explain, against all the others. */
  readonly build?: string;
}

export interface ExplainedCause {
  readonly path: string;
  /** Its part of the lead. */
  readonly share: KnownFigure;
  /** All the values that it stands for: more than `path` where one cannot be played without another. */
  readonly paths: readonly string[];
  /** The value at `path` on the first side and on the second. For a whole member, how many each has. */
  readonly values: readonly [Value, Value];
  /** For a cause on two matched sheets: the name on the second side's. */
  readonly rival: string | null;
}

export interface ExplainResult extends Heading {
  readonly build: string | null;
  /** The score of the first side, or of the build, less 0.5. A draw or a timeout is half a win, but in several fights a loss. */
  readonly lead: KnownFigure;
  /** The largest first. Their shares add up to the lead. */
  readonly causes: readonly ExplainedCause[];
}

/** Each batch has its own trials and its own order of causes, so the spread between batches holds the error of both. */
const BATCHES = { scenario: 20, roster: 10 };
/**
 * Actions played in all, unless the trials are given. A fight without turns counts as a few. Where a duel's orders are
 * drawn at random, that is most of the error, and more trials would hardly narrow an interval.
 */
const USUAL_ACTIONS = { drawnDuel: 6e6, duel: 12e6, scenario: 24e6, roster: 48e6 };
const FEWEST_ACTIONS = 20;
const PILOT = { fights: 16, trials: 20 };
const FEWEST_TRIALS = 1_000;
/** The real fight gets more trials than the others: those of one variant among so many. */
const LEAD_COST = 10;
const CHECKED_TRIALS = 100;
/** The lead at the start: that of a party in empty rooms, or of a mirror match under a rule that names a side. */
const AT_THE_START: Cause = { path: "rules", differences: [] };

/** Two sheets of different kinds are compared by the values that they come to, if writing those out changes no fight. */
async function comparable(duel: Scenario, player: VariantPlayer): Promise<Scenario> {
  const [first, second] = duel.sides.map(({ combatants }) => combatants);
  const isLone = first.length === 1 && second.length === 1;
  const hasKinds =
    new Set([...first, ...second].map(({ from }) => from)).size > 1 ||
    (isLone && !isOfOneKind(duel, first[0], second[0]));
  const full = hasKinds ? mapSheets(duel, (sheet) => writtenOut(duel, sheet)) : withTraitValues(duel);
  if (full === duel || !isPlayable(full)) return duel;
  const samples = await player.play([duel, full], firstTrials(CHECKED_TRIALS));
  return isAlike(samples[0], samples[1]) ? full : duel;
}

/** A default target goes with a side, and so must be on the sheets before they change sides. */
function withTargets(fight: Scenario): Scenario {
  if (new Set(Object.values(fight.rules.default_target ?? {})).size < 2) return fight;
  return mapSheets(fight, (sheet) => ({ ...sheet, target: playedSheet(fight, sheet).target as string }));
}

/** What is explained: a fight, a roster's duel, or several fights in a row. */
type Kind = "fight" | "duel" | "adventure";

function isPlayed({ sides }: Scenario): boolean {
  return sides.every(({ combatants }) => combatants.length > 0);
}

/** Each fight is played both ways round on the same dice, which makes a mirror match exactly even. An adventure has one way. */
function waysOf(fight: Scenario, kind: Kind): Scenario[] {
  const [a, b] = fight.sides;
  if (!isPlayed(fight)) return [];
  if (kind === "adventure") return [fight];
  const sides: Scenario["sides"] =
    kind === "duel"
      ? [
          { ...a, combatants: b.combatants },
          { ...b, combatants: a.combatants },
        ]
      : [b, a];
  return [fight, { ...fight, sides }];
}

function fightsOn(routes: readonly Route[]): Scenario[] {
  return [...new Set(routes.flatMap(({ fights }) => fights))];
}

/** The first side's wins less its losses. A side with nobody in it loses, and so does a party that does not get through. */
function netWins(fight: Scenario, tallies: readonly Tally[], count: number): number {
  if (tallies.length === 0) return fight.sides[0].combatants.length === 0 ? -2 * count : 2 * count;
  const [home, away] = tallies.map(scoreOf);
  return away ? home.wins - home.losses + away.losses - away.wins : 2 * home.wins - home.trials;
}

/** By fight, and then by batch: the first side's net wins. A fight's jobs follow one another, so that it is set up once. */
async function playFights(
  batches: readonly (readonly Route[])[],
  count: number,
  kind: Kind,
  player: VariantPlayer,
): Promise<Map<Scenario, Map<number, number>>> {
  const wanted = batches.map((routes) => new Set(fightsOn(routes)));
  const fights = fightsOn(batches.flat()).map((fight) => ({
    fight,
    ways: waysOf(fight, kind),
    where: [...batches.keys()].filter((batch) => wanted[batch].has(fight)),
  }));
  const each = kind === "adventure" ? 2 * count : count;
  const samples = await player.playGroups(
    fights.map(({ ways, where }) =>
      ways.flatMap((scenario) =>
        where.map((batch): Job => ({ scenario, first: 1 + batch * each, count: each, curves: false })),
      ),
    ),
  );
  return new Map(
    fights.map(({ fight, ways, where }, index) => {
      const talliesAt = (place: number): Tally[] => ways.map((_, way) => samples[index][way * where.length + place]);
      return [fight, new Map(where.map((batch, place) => [batch, netWins(fight, talliesAt(place), count)]))];
    }),
  );
}

/** By cause, and then by batch: what it added to the first side's net wins, summed over the routes. */
function gainsOn(
  batches: readonly (readonly Route[])[],
  nets: ReadonlyMap<Scenario, ReadonlyMap<number, number>>,
): Map<Cause, number[]> {
  const gains = new Map<Cause, number[]>(
    [AT_THE_START, ...batches[0][0].causes].map((cause) => [cause, batches.map(() => 0)]),
  );
  for (const [batch, routes] of batches.entries()) {
    for (const route of routes) {
      const steps = [0, ...route.fights.map((fight) => nets.get(fight)?.get(batch) as number)];
      for (const [place, cause] of [AT_THE_START, ...route.causes].entries())
        (gains.get(cause) as number[])[batch] += steps[place + 1] - steps[place];
    }
  }
  if (gains.get(AT_THE_START)?.every((gain) => gain === 0)) gains.delete(AT_THE_START);
  return gains;
}

function usualActions(subject: Subject, [{ causes }]: readonly Route[]): number {
  if (isRoster(subject)) return USUAL_ACTIONS.roster;
  if (subject.fights || countMembers(subject) > 2) return USUAL_ACTIONS.scenario;
  return takesEveryOrder(causes) ? USUAL_ACTIONS.duel : USUAL_ACTIONS.drawnDuel;
}

/** Sized by a few of the fights on the way, which may be far longer than the real one. */
async function usualTrialsFor(
  subject: Subject,
  actions: number,
  fights: readonly Scenario[],
  player: VariantPlayer,
): Promise<number> {
  const playable = fights.filter(isPlayed);
  const tried = playable.filter((_, index) => index % Math.ceil(playable.length / PILOT.fights) === 0);
  const tallies = (await player.play(tried, firstTrials(PILOT.trials))).flat();
  const length =
    tallies.reduce((sum, tally) => sum + Math.max(FEWEST_ACTIONS, actionsIn(tally) / tally.trials), 0) / tallies.length;
  const share = actions / length / playable.length;
  return Math.min(subject.trials, Math.max(FEWEST_TRIALS, Math.floor(share / FEWEST_TRIALS) * FEWEST_TRIALS));
}

/** The lead in each batch, from the real fights alone. */
async function playLeads(
  plans: readonly (readonly (readonly Route[])[])[],
  count: number,
  kind: Kind,
  player: VariantPlayer,
): Promise<number[]> {
  const leads = plans[0].map(() => 0);
  for (const plan of plans) {
    const real = plan[0][0].fights.at(-1) as Scenario;
    const nets = await playFights(
      plan.map(() => [{ causes: [], fights: [real] }]),
      count,
      kind,
      player,
    );
    for (const [batch, net] of nets.get(real) ?? []) leads[batch] += net / (2 * 2 * count * plans.length);
  }
  return leads;
}

/**
 * A cause's shares, moved by its part of what the routes' few trials got wrong about the lead. That part is how it
 * varies with the lead from batch to batch, so the parts add up to one, and a cause that does nothing has none.
 */
function corrected(shares: readonly number[], leads: readonly number[], lead: number): number[] {
  const rough = mean([...leads]);
  const varies = leads.some((each) => Math.abs(each - rough) > 1e-12);
  const part = varies
    ? sampleCovariance([...shares], [...leads]) / sampleVariance([...leads])
    : mean([...shares]) / (rough || 1);
  return shares.map((share) => share + part * (lead - rough));
}

/** As in Wilson's interval, a few trials that all went one way prove little. */
function figureOf(batches: readonly number[], trials: number): KnownFigure {
  return meanOfBatches(batches, batches.some(Boolean) ? (Z_95 * Z_95) / trials : 0);
}

function duelsOf(subject: Subject, build: number | undefined): Scenario[] {
  const duels = isRoster(subject)
    ? subject.combatants.flatMap((_, rival) => (rival === build ? [] : pair(subject, build as number, rival)))
    : [subject];
  if ((isRoster(subject) || !subject.fights) && duels.some((duel) => 2 * countMembers(duel) > LIMITS.combatants)) {
    throw new InputError(
      `explain sets each side against a copy of itself, so it takes at most ${LIMITS.combatants / 2} combatants.`,
    );
  }
  return duels;
}

/** Shares a side's lead out among the ways in which the two sides differ, by Shapley values from the mirror match. */
export async function explain(subject: Subject, given: ExplainOptions = {}): Promise<ExplainResult> {
  const options = blaming(given, (played) => {
    const words = variantWords(subject, played);
    return (
      words && `On the way from the ${!isRoster(subject) && subject.fights ? "empty rooms" : "mirror match"}. ${words}`
    );
  });
  const build = findBuild(subject, options.build);
  const ofRoster = isRoster(subject);
  const kind = ofRoster ? "duel" : subject.fights ? "adventure" : "fight";
  const batches = BATCHES[ofRoster ? "roster" : "scenario"];
  const quiet = new VariantPlayer({ ...options, onProgress: undefined });
  const plans: Route[][][] = [];
  const scores: [string[], Score][] = [];
  for (const duel of duelsOf(subject, build)) {
    // The real fight goes first, so that a rule that fails in it is not put down to a fight on the way.
    const [[real]] = await new VariantPlayer(blamingVariants(subject, { ...given, onProgress: undefined })).play(
      [duel],
      firstTrials(CHECKED_TRIALS),
    );
    if (kind !== "adventure")
      scores.push([duel.sides.map((side) => (ofRoster ? side.combatants[0] : side).name), scoreOf(real)]);
    const start =
      kind === "adventure"
        ? new EmptyRooms(duel)
        : new Mirror(await comparable(ofRoster ? duel : withTargets(duel), quiet), ofRoster);
    plans.push(quiet.runBlocking(() => planRoutes(start, batches)));
  }
  const fights = plans.flatMap(([routes]) => fightsOn(routes));
  const wanted = options.trials ?? (await usualTrialsFor(subject, usualActions(subject, plans[0][0]), fights, quiet));
  const count = Math.ceil(wanted / (2 * batches));
  const trials = 2 * count * batches;
  const player = new VariantPlayer(options, trials * fights.length);

  const gathered = new Map<string, Omit<ExplainedCause, "share"> & { sums: number[] }>();
  const named = (path: string): string => {
    if (isRoster(subject)) return path.replace(/^sides\.row\./, "roster.");
    return kind === "adventure" && path === AT_THE_START.path ? `sides.${subject.sides[0].name}` : path;
  };
  for (const plan of plans) {
    const nets = await playFights(plan, count, kind, player);
    // Net wins are twice a lead, in 2 × count fights on each route.
    const scale = 2 * 2 * count * plan[0].length * plans.length;
    for (const [{ path, differences }, gains] of gainsOn(plan, nets)) {
      const paths = differences.map((difference) => named(difference.path));
      const [own = null, other = null] = differences.find((difference) => difference.path === path)?.values ?? [];
      const { slot: [member, rival] = [] } = differences[0] ?? {};
      const known = gathered.get(paths.join())?.sums ?? [];
      gathered.set(paths.join(), {
        path: named(path),
        paths,
        values: [own, ofRoster ? null : other],
        rival: member && rival && !ofRoster ? rival.name : null,
        sums: gains.map((gain, batch) => gain / scale + (known[batch] ?? 0)),
      });
    }
  }

  const all = [...gathered.values()];
  const leads = Array.from({ length: batches }, (_, batch) => all.reduce((sum, { sums }) => sum + sums[batch], 0));
  const leadCount = options.trials === undefined ? Math.ceil(usualTrials(subject, LEAD_COST) / (2 * batches)) : count;
  const sharper = leadCount > count ? await playLeads(plans, leadCount, kind, player) : leads;
  const lead = figureOf(sharper, 2 * batches * Math.max(count, leadCount));
  return {
    ...headingOf(subject, trials),
    warnings: [...warningsBeforePlay(subject), ...warnOfStalls(scores)],
    build: ofRoster ? subject.combatants[build as number].name : null,
    lead: clamped(lead, -0.5, 0.5),
    causes: all
      .map(({ path, sums, ...rest }) => {
        const share = figureOf(corrected(sums, leads, lead.value), trials);
        const isKnown = kind === "adventure" && rest.paths.length === 0;
        return { path, share: isKnown ? { ...share, low: share.value, high: share.value } : share, ...rest };
      })
      .sort((a, b) => Math.abs(b.share.value) - Math.abs(a.share.value)),
  };
}
