import { countMembers } from "../../kernel/contract.js";
import { blocksToHtml, drawChart } from "../../report/render/html.js";
import { outcomeOf, replayBlocks } from "../../report/views/replay.js";
import type { Scenario } from "../../scenario/scenario.js";
import { type MemberState, type Picture, replay } from "../../simulate/replay.js";
import { systemOf } from "../../systems/registry.js";

type Distance = Picture["distances"][number];

export interface Figurine extends Pick<MemberState, "name" | "status"> {
  readonly paint: 0 | 1;
  /** Hp, then the system's own gauges. */
  readonly gauges: readonly { readonly label: string; readonly value: number; readonly max: number }[];
  readonly notes: readonly string[];
  /** How far off its nearest enemy is. */
  readonly nearest?: Distance;
}

export interface Scene {
  readonly round: number;
  /** What happened, as markup. */
  readonly log: string;
  /** Empty in a fight too large to draw. */
  readonly figurines: readonly Figurine[];
}

/** One trial, to step through. */
export interface Story {
  readonly outcome: string;
  readonly scenes: readonly Scene[];
  readonly stepsLeftOut: number;
}

/** A picture holds a distance for every pair. */
const MOST_DRAWN = 40;
const MOST_STEPS = 1_000;

function nearestOf(distances: readonly Distance[], member: number): Distance | undefined {
  return distances.filter(({ between }) => between.includes(member)).sort((a, b) => a.share - b.share)[0];
}

export async function tellStory({ scenario, trial }: { scenario: Scenario; trial: number }): Promise<Story> {
  const size = countMembers(scenario);
  const fight = replay(scenario, trial, { pictures: size <= MOST_DRAWN, maxSteps: MOST_STEPS });
  const { gauges } = systemOf(scenario);
  const figurinesOf = ({ members, notes, distances }: Picture): Figurine[] =>
    members.map((member, index) => ({
      name: member.name,
      status: member.status,
      paint: member.side === scenario.sides[0].name ? 0 : 1,
      gauges: [
        { label: "Hp", value: member.hp, max: member.max_hp },
        ...gauges.map(({ name, label }) => ({ label, ...member.gauges[name] })),
      ],
      notes: notes[index],
      nearest: nearestOf(distances, index),
    }));
  const scenes: Scene[] = [];
  for (const step of fight.steps) {
    const log = replayBlocks(scenario, { ...fight, steps: [step] }, 0).filter(({ kind }) => kind === "log");
    const figurines = step.picture ? figurinesOf(step.picture) : [];
    scenes.push({ round: step.round, log: await blocksToHtml(log, drawChart), figurines });
  }
  return { outcome: outcomeOf(fight), scenes, stepsLeftOut: fight.steps_left_out };
}
