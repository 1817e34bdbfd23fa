import { SeededChance } from "../../chance/seeded.js";
import { actionsIn, type Tally } from "../../metrics/tally.js";
import type { Scenario } from "../../scenario/scenario.js";
import type { Figure } from "../../stats/figure.js";
import { wilson } from "../../stats/intervals.js";
import { systemOf } from "../../systems/registry.js";
import { scoreOf } from "../lead.js";
import { advance, type Course, type Entrant, type Heat, race, type Standing } from "../race.js";
import type { VariantPlayer } from "../variants.js";
import { Editor, shortenings } from "./edits.js";
import { entriesOf, keyOf, lengthOf, type Playbook, tookAction, withoutDeadEntries, withPlaybook } from "./playbook.js";

/** What the searches of one experiment share. No two races play the same trials, so that no luck carries over. */
export interface Ground {
  readonly player: VariantPlayer;
  nextTrial: number;
}

export interface Brief {
  readonly scenario: Scenario;
  readonly side: 0 | 1;
  /** An action that the side must do without. */
  readonly banned?: string;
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
const PLAYED_IN_A_DUEL = 40;
/** Setting a candidate up takes about as long as this many actions. */
const ACTIONS_PER_CANDIDATE = 20_000;
const ROUGH_SHARE = 0.45;

function winRate({ figure }: Standing<Playbook>): number {
  return figure.value ?? 0;
}

/** Looks for one side's best priority lists by trying random edits to the best so far. It knows no game. */
export class Search {
  private readonly brief: Brief;
  private readonly ground: Ground;
  private readonly chance: SeededChance;
  private readonly editors: readonly Editor[];
  /** Work is counted in actions played, not in seconds, so that every machine finds the same lists. */
  private spent = 0;
  /** Below 1 for a long fight, of which fewer trials can be afforded. */
  private scale = 1;

  constructor(brief: Brief, ground: Ground) {
    const { scenario, side, banned } = brief;
    this.brief = brief;
    this.ground = ground;
    this.chance = new SeededChance(scenario.seed);
    this.chance.begin(ground.nextTrial++);
    this.editors = entriesOf(scenario, side).map((entry) => {
      const { moves, conditions } = systemOf(scenario).repertoire(scenario, entry);
      return new Editor({ moves: moves.filter((move) => move.do !== banned), conditions }, this.chance);
    });
  }

  /** Climbs a little from each start, since they may lie on different hills, and then far from the best. */
  async improve(starts: readonly Playbook[], actions: number): Promise<Playbook | undefined> {
    const [sample] = await advance([this.entrant(starts[0])], ROUGH.heats[0].trials, this.course(ROUGH.heats));
    this.scale = Math.min(1, PLAYED_IN_A_DUEL / (actionsIn(sample.tally) / sample.tally.trials));
    const tops: Playbook[] = [];
    for (const [index, start] of starts.entries()) {
      const [top] = await this.climb([start], ROUGH, (actions * ROUGH_SHARE * (index + 1)) / starts.length);
      tops.push(top);
    }
    const best = await this.choose([...starts, ...(await this.climb(tops, FINE, actions))]);
    return best && this.shorten(best);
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

  private entrant(candidate: Playbook): Entrant<Playbook> {
    return { candidate, scenario: withPlaybook(this.brief.scenario, this.brief.side, candidate) };
  }

  private course(heats: readonly Heat[]): Course {
    const firstTrial = this.ground.nextTrial;
    this.ground.nextTrial += heats[heats.length - 1].trials;
    const metric = (tally: Tally, z: number): Figure => {
      const { wins, losses, trials } = scoreOf(tally);
      return wilson(this.brief.side === 0 ? wins : losses, trials, z);
    };
    return { player: this.ground.player, metric, firstTrial };
  }

  private keepsBan({ scenario, tally }: Standing<Playbook>): boolean {
    const { side, banned } = this.brief;
    return banned === undefined || !tookAction(scenario, side, tally, banned);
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
    const entrants = distinct.toSorted((a, b) => lengthOf(a) - lengthOf(b)).map((playbook) => this.entrant(playbook));
    const played = this.ground.player.played;
    const opening = await advance(entrants, first.trials, course);
    const seen = new Set<string>();
    const unlike = opening.filter((standing) => {
      const fingerprint = JSON.stringify([standing.tally.counters, standing.tally.endings]);
      return this.keepsBan(standing) && !seen.has(fingerprint) && seen.add(fingerprint);
    });
    const hopeful = unlike.toSorted((a, b) => winRate(b) - winRate(a)).slice(0, first.places);
    const standings = await race(hopeful, heats, course);
    const perTrial = opening.reduce((sum, { tally }) => sum + actionsIn(tally), 0) / (opening.length * first.trials);
    this.spent += (this.ground.player.played - played) * perTrial + entrants.length * ACTIONS_PER_CANDIDATE;
    return standings
      .filter((standing) => this.keepsBan(standing))
      .map((standing) => ({
        ...standing,
        candidate: withoutDeadEntries(standing.scenario, this.brief.side, standing.tally),
      }));
  }
}
