import { SeededChance } from "../../chance/seeded.js";
import { actionsIn } from "../../metrics/tally.js";
import type { Figure } from "../../stats/figure.js";
import { wilson } from "../../stats/intervals.js";
import { advance, type Course, type Heat, race, type Standing } from "../race.js";
import type { Sample } from "../samples.js";
import type { VariantPlayer } from "../variants.js";
import { Editor, shortenings } from "./edits.js";
import {
  keyOf,
  lengthOf,
  type Playbook,
  repertoiresOf,
  type Seat,
  seatJobs,
  seatsOf,
  type Team,
  tookAction,
  withoutDeadEntries,
  withPlaybook,
  wonBy,
} from "./playbook.js";
import { playsOf } from "./plays.js";

/** What the searches of one experiment share. No two races play the same trials, so that no luck carries over. */
export interface SharedTrials {
  readonly player: VariantPlayer;
  nextTrial: number;
}

/** One round of edits: how many are tried, how they are whittled down, and how many become the next parents. */
interface Pace {
  readonly edits: number;
  readonly heats: readonly Heat[];
  readonly parents: number;
}

/** Far from the top, gains are large and few trials show them. Near it they are a point or so. */
const ROUGH: Pace = {
  edits: 70,
  heats: [{ trials: 120, places: 14 }, { trials: 500, places: 5 }, { trials: 1_500 }],
  parents: 2,
};
const FINE: Pace = {
  edits: 110,
  heats: [{ trials: 200, places: 24 }, { trials: 900, places: 8 }, { trials: 4_000, places: 4 }, { trials: 10_000 }],
  parents: 3,
};
const FINAL: readonly Heat[] = [{ trials: 1_000 }, { trials: 5_000, places: 5 }, { trials: 20_000 }];

/** A shorter list is preferred unless it loses more than this share of fights. */
const WORTH_A_LINE = 0.003;
/** A smaller gain is not worth a new list. */
export const WORTH_ANSWERING = 0.015;
const PLAYED_IN_A_DUEL = 40;
/** Setting a candidate up takes about as long as this many actions. */
const ACTIONS_PER_CANDIDATE = 20_000;
const ROUGH_SHARE = 0.45;
/** Of a search's work, what goes to trying the designer's actions first, and the fewest lists tried for each combatant. */
const PLAYS_SHARE = 0.12;
const FEWEST_PLAYS = 60;

function winRate({ figure }: Standing<Playbook>): number {
  return figure.value ?? 0;
}

function actionsPerTrial(tallies: Sample): number {
  return (
    tallies.reduce((sum, tally) => sum + actionsIn(tally), 0) / tallies.reduce((sum, { trials }) => sum + trials, 0)
  );
}

/** Looks for one team's best priority lists by trying random edits to the best so far. It knows no game. */
export class Search {
  private readonly team: Team;
  private readonly seats: readonly Seat[];
  /** An action that the team must do without. */
  private readonly banned: string | undefined;
  private readonly shared: SharedTrials;
  private readonly chance: SeededChance;
  private readonly editors: readonly Editor[];
  /** Work is counted in actions played, not in seconds, so that every machine finds the same lists. */
  private spent = 0;
  /** Below 1 for a long fight, of which fewer trials can be afforded. */
  private scale = 1;

  constructor(team: Team, shared: SharedTrials, banned?: string) {
    this.team = team;
    this.seats = seatsOf(team);
    this.banned = banned;
    this.shared = shared;
    this.chance = new SeededChance(team.subject.seed);
    this.chance.begin(shared.nextTrial++);
    this.editors = repertoiresOf(team).map(({ moves, conditions }) => {
      const allowed = { moves: moves.filter((move) => move.do !== banned), conditions };
      return new Editor(allowed, playsOf(team.subject, allowed), this.chance);
    });
  }

  /** Climbs a little from each start, since they may lie on different hills, and then far from the best. */
  async improve(given: readonly Playbook[], actions: number): Promise<Playbook | undefined> {
    await this.pace(given[0]);
    const starts = [...(await this.tryPlays(given[0], actions)), ...given];
    const tops: Playbook[] = [];
    for (const [index, start] of starts.entries()) {
      const [top] = await this.climb([start], ROUGH, (actions * ROUGH_SHARE * (index + 1)) / starts.length);
      tops.push(top);
    }
    const best = await this.choose([...starts, ...(await this.climb(tops, FINE, actions))]);
    return best && this.shorten(best);
  }

  /** A short climb, for an experiment that needs many searches. The lists are left long. */
  async improveBriefly(start: Playbook, actions: number): Promise<Playbook> {
    await this.pace(start);
    const best = (await this.contest([...(await this.tryPlays(start, actions)), start], ROUGH.heats)).map(
      ({ candidate }) => candidate,
    );
    return (await this.climb(best.slice(0, ROUGH.parents), ROUGH, actions))[0];
  }

  /** The best of the lists with one play of the designer's actions put in, if there are such actions. */
  private async tryPlays(playbook: Playbook, actions: number): Promise<Playbook[]> {
    const affordable = (actions * PLAYS_SHARE) / (ACTIONS_PER_CANDIDATE * this.seats.length * playbook.length);
    const most = Math.max(FEWEST_PLAYS, Math.floor(affordable));
    const tried = playbook.flatMap((list, index) =>
      this.editors[index].withPlays(list, most).map((changed) => playbook.with(index, changed)),
    );
    if (tried.length === 0) return [];
    return (await this.contest(tried, ROUGH.heats)).slice(0, 1).map(({ candidate }) => candidate);
  }

  private async pace(playbook: Playbook): Promise<void> {
    const [{ sample }] = await advance([{ candidate: playbook }], ROUGH.heats[0].trials, this.course(ROUGH.heats));
    this.scale = Math.min(1, PLAYED_IN_A_DUEL / actionsPerTrial(sample));
  }

  /** The best of a few, or none if all of them break the ban. */
  async choose(playbooks: readonly Playbook[]): Promise<Playbook | undefined> {
    return (await this.contest(playbooks, FINAL)).at(0)?.candidate;
  }

  private async climb(from: readonly Playbook[], pace: Pace, until: number): Promise<readonly Playbook[]> {
    let parents = from;
    do {
      const children = Array.from({ length: pace.edits }, (_, index) => this.child(parents[index % parents.length]));
      const standings = await this.contest([...parents, ...children], pace.heats);
      // Under a ban that no list has met yet, the search wanders on.
      parents = (standings.length > 0 ? standings.map(({ candidate }) => candidate) : children).slice(0, pace.parents);
    } while (this.spent < until);
    return parents;
  }

  private child(parent: Playbook): Playbook {
    const index = this.chance.die(parent.length) - 1;
    const editor = this.editors[index];
    const edited = editor.edit(parent[index]);
    // Some gains need two changes, neither of which helps alone.
    return parent.with(index, this.chance.flip(0.25) ? editor.edit(edited) : edited);
  }

  /** Drops entries and clauses, one at a time, for as long as that costs next to nothing. */
  private async shorten(playbook: Playbook): Promise<Playbook> {
    let best = playbook;
    let floor: number | undefined;
    // The same trials throughout, on which a line that hardly matters changes hardly any result.
    const course = this.course(FINAL);
    for (;;) {
      const longer = best;
      const shorter = longer.flatMap((list, index) => shortenings(list).map((less) => longer.with(index, less)));
      const standings = await this.contest([longer, ...shorter], FINAL, course);
      floor ??= standings.length > 0 ? winRate(standings[0]) - WORTH_A_LINE : 0;
      const next = standings.find(
        (each) => lengthOf(each.candidate) < lengthOf(longer) && winRate(each) >= (floor ?? 0),
      );
      if (!next) return best;
      best = next.candidate;
    }
  }

  private merit(sample: Sample, z: number): Figure {
    const won = sample.reduce((sum, tally, seat) => sum + wonBy(this.team, this.seats[seat], tally), 0);
    return wilson(
      won,
      sample.reduce((sum, { trials }) => sum + trials, 0),
      z,
    );
  }

  private course(heats: readonly Heat[]): Course<Playbook> {
    const { player, nextTrial: firstTrial } = this.shared;
    this.shared.nextTrial += heats[heats.length - 1].trials;
    return {
      player,
      firstTrial,
      jobs: (playbook, range) => seatJobs(withPlaybook(this.team, playbook), range),
      merit: (_, sample, z) => this.merit(sample, z),
    };
  }

  private keepsBan({ sample }: Standing<Playbook>): boolean {
    return this.banned === undefined || !tookAction(this.team, sample, this.banned);
  }

  /** Best first, and without dead entries. Of lists that play the first heat exactly alike, only the shortest goes on. */
  private async contest(
    playbooks: readonly Playbook[],
    usual: readonly Heat[],
    course = this.course(usual),
  ): Promise<Standing<Playbook>[]> {
    const [first, ...heats] = usual.map((heat, index) => ({
      ...heat,
      trials: Math.ceil(heat.trials * this.scale) + index,
    }));
    const distinct = [...new Map(playbooks.map((playbook) => [keyOf(playbook), playbook])).values()];
    const entrants = distinct
      .toSorted((a, b) => lengthOf(a) - lengthOf(b))
      .map((playbook) => ({ candidate: playbook }));
    const played = this.shared.player.played;
    const opening = await advance(entrants, first.trials, course);
    const seen = new Set<string>();
    const unlike = opening.filter((standing) => {
      const fingerprint = JSON.stringify(standing.sample.map(({ counters, endings }) => [counters, endings]));
      return this.keepsBan(standing) && !seen.has(fingerprint) && seen.add(fingerprint);
    });
    const hopeful = unlike.toSorted((a, b) => winRate(b) - winRate(a)).slice(0, first.places);
    const standings = await race(hopeful, heats, course);
    const perTrial = actionsPerTrial(opening.flatMap(({ sample }) => sample));
    this.spent +=
      (this.shared.player.played - played) * perTrial + entrants.length * this.seats.length * ACTIONS_PER_CANDIDATE;
    return standings
      .filter((standing) => this.keepsBan(standing))
      .map((standing) => ({
        ...standing,
        candidate: withoutDeadEntries(withPlaybook(this.team, standing.candidate), standing.sample),
      }));
  }
}
