import { isRoster, type Subject } from "../../scenario/subject.js";
import type { Replay } from "../../simulate/replay.js";
import { systemOf } from "../../systems/registry.js";
import { type Block, type Log, type LogLine, paragraph, type Report, table } from "../document.js";
import { plural } from "../figures.js";
import { fromBothSides } from "./parts.js";

/** Members are listed side by side, the first side's first. */
function sideOf({ members }: Replay, name: string): 0 | 1 {
  return name === members[0].side ? 0 : 1;
}

function logOf(replay: Replay): Log {
  const { steps, members } = replay;
  const paints = new Map<string | undefined, 0 | 1>(members.map(({ name, side }) => [name, sideOf(replay, side)]));
  const rounds = new Map<number, LogLine[]>();
  for (const { round, events } of steps) {
    for (const { text, detail, actor } of events) {
      const lines = rounds.get(round) ?? [];
      // A detail belongs with the choice above it, whoever rolls it.
      lines.push({ text, detail, paint: detail ? lines.at(-1)?.paint : paints.get(actor) });
      rounds.set(round, lines);
    }
  }
  const parts = [...rounds].map(([round, lines]) => ({ title: round === 0 ? "The start" : `Round ${round}`, lines }));
  return { kind: "log", parts };
}

function lastState(scenario: Subject, replay: Replay, most: number): Block[] {
  const { members } = replay;
  const { gauges } = systemOf(scenario);
  const painted = members.map((member) => ({ ...member, paint: sideOf(replay, member.side) }));
  const rows = fromBothSides(painted, most).map((member) => [
    [{ painted: member.name, paint: member.paint }],
    member.side,
    member.status,
    `${member.hp} of ${member.max_hp}`,
    ...gauges.map(({ name }) => `${member.gauges[name].value} of ${member.gauges[name].max}`),
  ]);
  const columns = [
    "At the end",
    "Side",
    "Status",
    { numeric: "Hp" },
    ...gauges.map(({ label }) => ({ numeric: label })),
  ];
  const rest = members.length - rows.length;
  return [table(columns, rows), ...(rest > 0 ? [paragraph({ muted: `And ${plural(rest, "other")}.` })] : [])];
}

export function outcomeOf({ ending, winner, rounds }: Replay): string {
  if (ending === "timeout") return `Nobody had won after ${plural(rounds, "round")}: a timeout.`;
  return ending === "draw" ? `A draw in round ${rounds}.` : `The ${winner} side won in round ${rounds}.`;
}

/** One fight blow by blow, and how it left at most `mostMembers` of those who were in it. */
export function replayBlocks(scenario: Subject, replay: Replay, mostMembers = replay.members.length): Block[] {
  const more = replay.steps_left_out;
  return [
    logOf(replay),
    ...(more > 0 ? [paragraph({ muted: `The fight goes on for ${plural(more, "more step")}.` })] : []),
    ...lastState(scenario, replay, mostMembers),
  ];
}

export function replayReport(scenario: Subject, replay: Replay): Report {
  // A roster's sides are only called row and column.
  const winner = isRoster(scenario) ? replay.members.find(({ side }) => side === replay.winner) : undefined;
  const outcome = winner ? `${winner.name} won in round ${replay.rounds}.` : outcomeOf(replay);
  return {
    title: `${replay.scenario}: trial ${replay.trial}`,
    subtitle: `${systemOf(scenario).title} · seed ${replay.seed}`,
    verdict: outcome,
    blocks: [...replayBlocks(scenario, replay), paragraph({ strong: outcome })],
    json: replay,
    csv: {
      columns: ["scenario", "trial", "round", "step", "type", "actor", "text"],
      rows: replay.steps.flatMap(({ round, events }, step) =>
        events.map(({ type, actor, text }) => [replay.scenario, replay.trial, round, step, type, actor ?? null, text]),
      ),
    },
  };
}
