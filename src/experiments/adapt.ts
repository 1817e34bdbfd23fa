import { InputError } from "../diagnostics/problem.js";
import type { Subject } from "../scenario/subject.js";
import { tryVariant } from "./axes.js";
import {
  type PriorityList,
  playbookOf,
  policiesOf,
  policySettings,
  presetPlaybooks,
  withPlaybook,
} from "./tactics/playbook.js";
import { Search, type SharedTrials } from "./tactics/search.js";
import { playing, teamsOf, type Way, Ways } from "./tactics/ways.js";
import { crowdingOf, type VariantPlayer } from "./variants.js";

export interface AdaptOptions {
  /** Lets each side or build look for better priority lists under each variant, before it is measured. */
  readonly adapt?: boolean;
  /** How long each of those searches goes on, as a multiple of the usual. */
  readonly effort?: number;
}

export interface Adaptation {
  /** The new list of each combatant whose play was bettered. */
  readonly policies: Readonly<Record<string, PriorityList>>;
}

export interface Adapted<T> extends Adaptation {
  readonly subject: T;
}

/** In each round, every team searches for an answer to these lists of its rivals. */
const ROUNDS = ["safest", "threats", "safest", "threats"] as const;
const ACTIONS_IN_A_SEARCH = 6e6;
/** For each meeting of two ways to play, in a small fight. */
const MEETING_TRIALS = 3_000;
/** A variant is offered the lists of those that are listed this near to it. */
const NEIGHBOURS = 2;

async function explore<T extends Subject>(
  written: T,
  player: VariantPlayer,
  reserved: number,
  effort: number,
): Promise<Ways<T>> {
  const range = { first: reserved + 1, count: Math.ceil(MEETING_TRIALS / crowdingOf(written)) };
  const shared: SharedTrials = { player, nextTrial: range.first + range.count };
  const ways = new Ways(written, player, range);
  const presets = ways.teams.map(presetPlaybooks);
  await ways.add(presets[0].map((_, preset) => presets.map((own) => own[preset])));
  for (const round of ROUNDS) {
    const found = [];
    for (const { index } of ways.teams) {
      const way = round === "safest" ? ways.safest() : ways.threatsTo(ways.teams[index]);
      // A search drops the entries that this one rival never calls for.
      const team = { subject: playing(written, way), index, fallback: presets[index][0] };
      const playbook = await new Search(team, shared).improveBriefly(way[index], ACTIONS_IN_A_SEARCH * effort);
      found.push(playbookOf(withPlaybook(team, playbook)));
    }
    await ways.add([found]);
  }
  return ways;
}

function adapted<T extends Subject>(ways: Ways<T>): Adapted<T> {
  const changes = ways.changes();
  const subject = playing(ways.written, changes);
  const policies = teamsOf(subject).flatMap((team) => (changes[team.index] ? policiesOf(team) : []));
  return { subject, policies: Object.fromEntries(policies) };
}

/** Another variant's lists, for those of the same names, if they can be played here. */
function borrowed(written: Subject, { policies }: Adaptation): Way[] {
  const subject = tryVariant(written, policySettings(written, policies));
  return subject instanceof InputError || subject === written ? [] : [teamsOf(subject).map(playbookOf)];
}

/**
 * Betters everyone's play under each variant. The variants then try one another's lists, so that a lucky find under one
 * does not pass for an effect of its rules. The searches play only trials after the first `reserved`.
 */
export async function adapt<T extends Subject>(
  variants: readonly T[],
  player: VariantPlayer,
  reserved: number,
  { effort = 1 }: AdaptOptions,
): Promise<Adapted<T>[]> {
  const explored = [];
  for (const variant of variants) explored.push(await explore(variant, player, reserved, effort));
  const finds = explored.map(adapted);
  for (const [index, ways] of explored.entries()) {
    const others = finds.filter((_, other) => other !== index && Math.abs(other - index) <= NEIGHBOURS);
    await ways.add(others.flatMap((other) => borrowed(ways.written, other)));
  }
  return explored.map(adapted);
}
