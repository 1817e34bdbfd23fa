import { findPairing } from "../../experiments/focus.js";
import { fightsOf, listEntries } from "../../kernel/setup.js";
import type { Typed } from "../../records/options.js";
import { readOptions } from "../../records/options.js";
import record from "../../records/replay.js";
import { capitalised } from "../../report/figures.js";
import { blocksToHtml, drawChart } from "../../report/render/html.js";
import { replayBlocks } from "../../report/views/replay.js";
import type { Scenario } from "../../scenario/scenario.js";
import type { Subject } from "../../scenario/subject.js";
import { type MemberState, type Picture, replay } from "../../simulate/replay.js";
import { systemOf } from "../../systems/registry.js";
import { fightNames } from "./groups.js";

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
  /** Which of several. */
  readonly fight?: string;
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

/** The fights that each member is in, by their numbers. */
function fightsByMember(scenario: Scenario): number[][] {
  return listEntries(scenario).flatMap(({ sheet, count }) => Array(count).fill(fightsOf(sheet, scenario)));
}

/** `typed` is the form of the `replay` record. */
export async function replaySteps({ subject, typed }: { subject: Subject; typed: Typed }): Promise<ReplaySteps> {
  const { trial, pair } = readOptions(record.options, typed, { nameOf: (key) => capitalised(key) });
  const scenario = findPairing(subject, pair);
  const [fights, names] = [fightsByMember(scenario), fightNames(scenario)];
  const crowds = Array.from({ length: names.length || 1 }, (_, index) => fights.filter((own) => own.includes(index)));
  const pictures = crowds.every(({ length }) => length <= MOST_DRAWN);
  const played = replay(scenario, trial, { pictures, maxSteps: MOST_STEPS });
  const { gauges } = systemOf(scenario);
  const membersOf = ({ members, notes, distances }: Picture, fight: number): MemberView[] =>
    members.flatMap((member, index): MemberView[] => {
      if (member.status === "absent" || !fights[index].includes(fight)) return [];
      const view: MemberView = {
        name: member.name,
        status: member.status,
        paint: member.side === scenario.sides[0].name ? 0 : 1,
        gauges: [
          { label: "Hp", value: member.hp, max: member.max_hp },
          ...gauges.map(({ name, label }) => ({ label, ...member.gauges[name] })),
        ],
        notes: notes[index].filter(
          (note) => !gauges.some(({ name }) => note === `${name} ${member.gauges[name].value}`),
        ),
        nearest: nearestOf(distances, index),
      };
      return [view];
    });
  const steps: Step[] = [];
  for (const { fight, ...step } of played.steps) {
    const log = replayBlocks(scenario, { ...played, steps: [step] }, 0).filter(({ kind }) => kind === "log");
    const members = step.picture ? membersOf(step.picture, fight === undefined ? 0 : names.indexOf(fight)) : [];
    steps.push({ fight, round: step.round, log: await blocksToHtml(log, drawChart), members });
  }
  return { outcome: record.report(subject, played, {}).verdict, steps, stepsLeftOut: played.steps_left_out };
}
