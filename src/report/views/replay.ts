import { warningsBeforePlay } from "../../experiments/before-play.js";
import { when } from "../../kernel/words.js";
import { isRoster, type Subject } from "../../scenario/subject.js";
import type { Replay } from "../../simulate/replay.js";
import { systemOf } from "../../systems/registry.js";
import { type Block, type Log, type LogLine, paragraph, type Report, table } from "../document.js";
import { plural } from "../figures.js";
import { fightName } from "../words.js";
import { fromBothSides, warningTexts } from "./parts.js";

/** Members are listed side by side, the first side's first. */
function sideOf({ members }: Replay, name: string): 0 | 1 {
  return name === members[0].side ? 0 : 1;
}

function logOf({ fights = [] }: Subject, replay: Replay): Log {
  const { steps, members } = replay;
  const paints = new Map<string | undefined, 0 | 1>(members.map(({ name, side }) => [name, sideOf(replay, side)]));
  const parts: { fight?: string; heading?: string; title: string; lines: LogLine[] }[] = [];
  for (const { fight, round, events } of steps) {
    const title = round === 0 ? "The start" : `Round ${round}`;
    // The heading says which fight it is.
    for (const { text, detail, actor } of events.filter(({ type }) => type !== "fight")) {
      const last = parts.at(-1);
      const isNewFight = fight !== last?.fight;
      const heading = isNewFight ? `Fight ${fights.findIndex(({ name }) => name === fight) + 1}: ${fight}` : undefined;
      if (isNewFight || title !== last?.title) parts.push({ fight, heading, title, lines: [] });
      const { lines } = parts[parts.length - 1];
      // A detail belongs with the choice above it, whoever rolls it.
      lines.push({ text, detail, paint: detail ? lines.at(-1)?.paint : paints.get(actor) });
    }
  }
  return { kind: "log", parts };
}

function lastState(scenario: Subject, replay: Replay, most: number): Block[] {
  const members = replay.members.filter(({ status }) => status !== "absent");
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

/** Where the first side ended, as far as the steps that were kept can tell. */
function adventureOutcome({ ending, winner, rounds, steps, steps_left_out, members }: Replay): string {
  const [party, length] = [members[0].side, plural(rounds, "round")];
  if (winner === party) return `The ${party} side got through, in ${length} of fighting.`;
  const where = steps_left_out > 0 ? "" : ` at ${fightName(steps[steps.length - 1].fight as string)}`;
  const how = ending === "win" ? "was beaten" : ending === "draw" ? "was stopped by a draw" : "ran out of time";
  return `The ${party} side ${how}${where}, after ${length} of fighting in all.`;
}

export function outcomeOf(replay: Replay): string {
  const { ending, winner, rounds, steps } = replay;
  if (steps[0]?.fight !== undefined) return adventureOutcome(replay);
  if (ending === "timeout") return `Nobody had won after ${plural(rounds, "round")}: a timeout.`;
  return ending === "draw" ? `A draw in round ${rounds}.` : `The ${winner} side won in round ${rounds}.`;
}

/** One fight blow by blow, and how it left at most `mostMembers` of those who were in it. */
export function replayBlocks(scenario: Subject, replay: Replay, mostMembers = replay.members.length): Block[] {
  const more = replay.steps_left_out;
  return [
    logOf(scenario, replay),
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
    warnings: warningTexts(warningsBeforePlay(scenario)),
    blocks: [...replayBlocks(scenario, replay), paragraph({ strong: outcome })],
    json: replay,
    csv: {
      columns: ["scenario", "trial", "round", "step", "type", "actor", "text", ...when(scenario.fights, "fight")],
      rows: replay.steps.flatMap(({ fight, round, events }, step) =>
        events.map(({ type, actor, text }) => [
          replay.scenario,
          replay.trial,
          round,
          step,
          type,
          actor ?? null,
          text,
          ...when(fight !== undefined, fight as string),
        ]),
      ),
    },
  };
}
