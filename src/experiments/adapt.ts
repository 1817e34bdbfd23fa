import { isRoster, type Subject } from "../scenario/subject.js";
import {
  type Playbook,
  type PriorityList,
  playbookOf,
  policiesOf,
  presetPlaybooks,
  type Team,
  withPlaybook,
} from "./tactics/playbook.js";
import { Search } from "./tactics/search.js";
import type { VariantPlayer } from "./variants.js";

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

/** Actions played in one team's search, in each round. The second answers what the others found in the first. */
const EFFORTS = [16e6, 8e6];

/**
 * Betters everyone's play. In each round all search against the lists of the round before, so that none has the last
 * word. The searches play only trials after the first `reserved`.
 */
export async function adapt<T extends Subject>(
  written: T,
  player: VariantPlayer,
  reserved: number,
  { effort = 1 }: AdaptOptions,
): Promise<{ subject: T } & Adaptation> {
  const indexes = isRoster(written) ? [...written.combatants.keys()] : [0, 1];
  const shared = { player, nextTrial: reserved + 1 };
  const changed = new Set<number>();
  let subject = written;
  for (const actions of EFFORTS) {
    const found = new Map<number, Playbook>();
    for (const index of indexes) {
      const team: Team = { subject, index };
      const search = new Search(team, shared);
      const playbook = await search.improveBriefly([playbookOf(team), ...presetPlaybooks(team)], actions * effort);
      if (await search.isBetter(playbook, playbookOf(team))) found.set(index, playbook);
    }
    if (found.size === 0) break;
    for (const [index, playbook] of found) {
      ({ subject } = withPlaybook({ subject, index }, playbook));
      changed.add(index);
    }
  }
  const policies = indexes.filter((index) => changed.has(index)).flatMap((index) => policiesOf({ subject, index }));
  return { subject, policies: Object.fromEntries(policies) };
}
