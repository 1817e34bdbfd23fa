import { isRoster, type Subject } from "../../scenario/subject.js";
import type { TrialRange } from "../samples.js";
import type { VariantPlayer } from "../variants.js";
import { type Playbook, playbookOf, seatJobs, seatsOf, type Team, withPlaybook, wonBy } from "./playbook.js";
import { WORTH_ANSWERING } from "./search.js";

/** A way for everyone to play: a playbook for each team. */
export type Way = readonly Playbook[];

/** In one seat, the least that a playbook has won, and the way of the rival who held it to that. */
interface Worst {
  readonly share: number;
  readonly against: number;
}

export function teamsOf<T extends Subject>(subject: T): Team<T>[] {
  return (isRoster(subject) ? subject.combatants : subject.sides).map((_, index) => ({ subject, index }));
}

/** A team that is given no playbook keeps its own. */
export function playing<T extends Subject>(written: T, way: readonly (Playbook | undefined)[]): T {
  return way.reduce(
    (subject, playbook, index) => (playbook ? withPlaybook({ subject, index }, playbook).subject : subject),
    written,
  );
}

/**
 * The ways to play that have been thought of, each tried against all. The best answer to one list may be helpless
 * against the next, so a playbook is judged by the worst that any rival's does to it.
 */
export class Ways<T extends Subject> {
  readonly teams: readonly Team<T>[];
  /** The written way comes first. */
  private readonly ways: Way[];
  /** By team, way and seat. */
  private readonly worsts: Worst[][][];

  constructor(
    readonly written: T,
    private readonly player: VariantPlayer,
    private readonly range: TrialRange,
  ) {
    this.teams = teamsOf(written);
    this.ways = [this.teams.map(playbookOf)];
    this.worsts = this.teams.map(() => []);
  }

  /** Plays the meetings that have not been played yet. */
  async add(added: readonly Way[]): Promise<void> {
    const { ways, teams } = this;
    const known = this.worsts[0].length;
    ways.push(...added);
    const fields = ways.map((way) => playing(this.written, way));
    for (const team of teams) {
      const { index } = team;
      const meetings = [...ways.keys()].flatMap((own) =>
        [...ways.keys()].filter((against) => Math.max(own, against) >= known).map((against) => ({ own, against })),
      );
      const samples = await this.player.playGroups(
        meetings.map(({ own, against }) =>
          seatJobs(withPlaybook({ subject: fields[against], index }, ways[own][index]), this.range),
        ),
        // Two sides have the very same meetings. A roster's thousands would take too much room to remember.
        !isRoster(this.written),
      );
      const seats = seatsOf(team);
      for (const [meeting, { own, against }] of meetings.entries()) {
        this.worsts[index][own] = samples[meeting].map((tally, seat) => {
          const [share, worst] = [wonBy(team, seats[seat], tally) / tally.trials, this.worsts[index][own]?.[seat]];
          return worst && worst.share <= share ? worst : { share, against };
        });
      }
    }
  }

  /** Each team's safest playbook, or none where that is hardly safer than the written one. */
  changes(): (Playbook | undefined)[] {
    return this.teams.map(({ index }) => (this.pick(index) > 0 ? this.ways[this.pick(index)][index] : undefined));
  }

  safest(): Way {
    return this.teams.map(({ index }) => this.ways[this.pick(index)][index]);
  }

  /** The same, but for a team's rivals, who each play what does most harm to its safest. */
  threatsTo(team: Team): Way {
    const worsts = this.worsts[team.index][this.pick(team.index)];
    return seatsOf(team).reduce(
      (way, { rival }, seat) => way.with(rival, this.ways[worsts[seat].against][rival]),
      this.safest(),
    );
  }

  private pick(team: number): number {
    const floors = this.worsts[team].map((seats) => seats.reduce((sum, { share }) => sum + share, 0) / seats.length);
    const highest = Math.max(...floors);
    return highest - floors[0] < WORTH_ANSWERING ? 0 : floors.indexOf(highest);
  }
}
