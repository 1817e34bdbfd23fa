import { countMembers } from "../../kernel/contract.js";
import { blocksToHtml, drawChart } from "../../report/render/html.js";
import { outcomeOf, replayBlocks } from "../../report/views/replay.js";
import type { Scenario } from "../../scenario/scenario.js";
import { type MemberState, type Picture, replay } from "../../simulate/replay.js";
import { systemOf } from "../../systems/registry.js";

type Distance = Picture["distances"][number];

export interface MemberView extends Pick<MemberState, "name" | "status"> {
  readonly paint: 0 | 1;
  /** Hp, then the system's own gauges. */
  readonly gauges: readonly { readonly label: string; readonly value: number; readonly max: number }[];
  readonly notes: readonly string[];
  /** How far off its nearest enemy is. */
  readonly nearest?: Distance;
}

export interface Step {
  readonly round: number;
  /** What happened, as markup. */
  readonly log: string;
  /** Empty in a fight too large to draw. */
  readonly members: readonly MemberView[];
}

/** One trial, to step through. */
export interface ReplaySteps {
  readonly outcome: string;
  readonly steps: readonly Step[];
  readonly stepsLeftOut: number;
}

/** A picture holds a distance for every pair. */
const MOST_DRAWN = 40;
const MOST_STEPS = 1_000;

function nearestOf(distances: readonly Distance[], member: number): Distance | undefined {
  return distances.filter(({ between }) => between.includes(member)).sort((a, b) => a.share - b.share)[0];
}

export async function replaySteps({ scenario, trial }: { scenario: Scenario; trial: number }): Promise<ReplaySteps> {
  const size = countMembers(scenario);
  const fight = replay(scenario, trial, { pictures: size <= MOST_DRAWN, maxSteps: MOST_STEPS });
  const { gauges } = systemOf(scenario);
  const membersOf = ({ members, notes, distances }: Picture): MemberView[] =>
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
  const steps: Step[] = [];
  for (const step of fight.steps) {
    const log = replayBlocks(scenario, { ...fight, steps: [step] }, 0).filter(({ kind }) => kind === "log");
    const members = step.picture ? membersOf(step.picture) : [];
    steps.push({ round: step.round, log: await blocksToHtml(log, drawChart), members });
  }
  return { outcome: outcomeOf(fight), steps, stepsLeftOut: fight.steps_left_out };
}
