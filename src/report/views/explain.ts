import { isWithin } from "../../diagnostics/data.js";
import type { ExplainedCause, ExplainResult } from "../../experiments/explain.js";
import { mostMembers } from "../../kernel/setup.js";
import { joinWords, when } from "../../kernel/words.js";
import { isRoster, ownersOf, type Subject } from "../../scenario/subject.js";
import { excludesZero, type KnownFigure } from "../../stats/figure.js";
import { type Bar, barChart } from "../charts/bars.js";
import { type Block, type Csv, details, paragraph, type Report, table } from "../document.js";
import {
  capitalised,
  differenceCell,
  FIGURE_COLUMNS,
  figureCsv,
  formatData,
  formatFigure,
  plural,
  rounded,
} from "../figures.js";
import type { ReportSource } from "../source.js";
import { isAdventure, keyWords, pathWords, possessive, theName } from "../words.js";
import { closingBlocks, subtitleOf, warningTexts } from "./parts.js";

const MOST_TOLD = 5;
const MOST_VALUE_LETTERS = 24;
/** Half a point, below which a cause would be told as 0. */
const WORTH_TELLING = 0.005;

/** The story is told for the side that is ahead, and for a roster's build wherever it stands. */
class Story {
  readonly subject: Subject;
  readonly result: ExplainResult;
  readonly side: 0 | 1;
  private readonly isDuel: boolean;

  constructor(subject: Subject, result: ExplainResult) {
    this.subject = subject;
    this.result = result;
    this.side = !isRoster(subject) && !subject.fights && result.lead.high < 0 ? 1 : 0;
    this.isDuel =
      isRoster(subject) || (!subject.fights && subject.sides.every(({ combatants }) => combatants.length === 1));
  }

  /** A lone combatant's name, or else its side's. */
  nameOf(side: number): string {
    const { subject, result } = this;
    if (isRoster(subject)) return side === 0 ? (result.build as string) : "the field";
    const { name, combatants } = subject.sides[side];
    return combatants.length === 1 && mostMembers(combatants[0]) === 1 ? combatants[0].name : `${name} side`;
  }

  told(figure: KnownFigure): KnownFigure {
    return this.side === 0 ? figure : { value: 0 - figure.value, low: 0 - figure.high, high: 0 - figure.low };
  }

  /** On matched sheets, a value is told as that of the side whose story this is. */
  private wordsFor(path: string, rival: string | null): string {
    const { subject } = this;
    const owner = ownersOf(subject).findLast((each) => isWithin(path, each.path));
    if (!owner)
      return path === "rules"
        ? "rules that favour a side"
        : isWithin(path, "sides")
          ? "the order of the line"
          : pathWords(subject, path);
    const [own, other] =
      rival === null ? [owner.sheet.name] : this.side === 0 ? [owner.sheet.name, rival] : [rival, owner.sheet.name];
    const key = path.slice(owner.path.length + 1);
    if (key === "") return other === undefined ? theName(own) : `${theName(own)} against ${theName(other)}`;
    // In a duel, "melee" is clear without "skill".
    return this.isDuel ? keyWords(key.replace(/^(?!traits)[^.]+s\./, "")) : `${possessive(own)} ${keyWords(key)}`;
  }

  words({ path, paths, rival }: ExplainedCause): string {
    return joinWords(
      (paths.includes(path) ? paths : [path]).map((each) => this.wordsFor(each, rival)),
      3,
    );
  }

  /** `armour: 4 against 0` */
  label(cause: ExplainedCause): string {
    const { path, paths, values, rival } = cause;
    const words = this.words(cause);
    if (paths.length !== 1 || paths[0] !== path) return words;
    const lone = values.indexOf(true);
    if (/\.traits\.[^.]+$/.test(path)) return `${words}, which ${theName(this.nameOf(lone < 0 ? 1 : lone))} has`;
    const isMember = ownersOf(this.subject).some((owner) => owner.path === path);
    if (isMember) return values[this.side] === 0 ? `facing ${words}` : `having ${words}`;
    const shown = (rival === null ? values.slice(0, 1) : this.side === 0 ? values : values.toReversed()).map((value) =>
      value === null ? "none" : formatData(value),
    );
    return shown.every((value) => value === "none") || shown.some((value) => value.length > MOST_VALUE_LETTERS)
      ? words
      : `${words}: ${shown.join(" against ")}`;
  }
}

function points(value: number): string {
  return rounded(Math.abs(value) * 100, 0);
}

function signedPoints(value: number): string {
  return `${value < 0 ? "-" : "+"}${points(value)}`;
}

function verdictOf(story: Story): string {
  const { causes, lead } = story.result;
  const [own, other] = [story.side, 1 - story.side].map((side) => story.nameOf(side));
  if (causes.length === 0)
    return `${capitalised(theName(own))} and ${theName(other)} differ in nothing: this is a mirror match.`;
  const told = causes
    .filter(({ share }) => excludesZero(share) && Math.abs(share.value) >= WORTH_TELLING)
    .slice(0, MOST_TOLD);
  const rest = causes
    .filter((cause) => !told.includes(cause))
    .reduce((sum, { share }) => sum + story.told(share).value, 0);
  const parts = told.map((cause) => `${story.words(cause)} ${signedPoints(story.told(cause.share).value)}`);
  if (Math.abs(rest) >= WORTH_TELLING && parts.length > 0) parts.push(`all else ${signedPoints(rest)}`);
  if (!excludesZero(lead)) {
    const even = `Neither ${theName(own)} nor ${theName(other)} is surely ahead`;
    return parts.length > 0
      ? `${even}, as their differences cancel out. For ${theName(own)}: ${parts.join(", ")}.`
      : `${even}, and no difference between them clearly matters.`;
  }
  const { value } = story.told(lead);
  const start = `${capitalised(possessive(own))} ${value > 0 ? "lead" : "shortfall"} of ${points(value)} ${points(value) === "1" ? "point" : "points"}`;
  const against = isRoster(story.subject) ? " against the field" : "";
  return parts.length > 0
    ? `${start}${against} is ${parts.join(", ")}.`
    : `${start}${against} has no one cause that these trials can show.`;
}

/** Gains first and then losses, so that the bars climb and come back down to the lead. */
function waterfall(story: Story, causes: readonly ExplainedCause[]): Block {
  const paints = isRoster(story.subject)
    ? (["good", "bad"] as const)
    : story.side === 0
      ? ([0, 1] as const)
      : ([1, 0] as const);
  const steps = causes
    .map((cause) => ({ label: story.label(cause), figure: story.told(cause.share) }))
    .sort((a, b) => b.figure.value - a.figure.value);
  let from = 0;
  const bars = steps.map((step): Bar => {
    from += step.figure.value;
    return { ...step, from: from - step.figure.value, paint: paints[step.figure.value < 0 ? 1 : 0] };
  });
  const own = theName(story.nameOf(story.side));
  return barChart({
    title: `What each difference is worth to ${own}`,
    caption: "Each bar starts where the one above it ended. The tick is the even fight of a mirror match.",
    bars: [...bars, { label: "in all", figure: story.told(story.result.lead), paint: "accent" }],
    unit: "share",
    difference: true,
    headings: ["Difference", "Its share"],
    legend: [
      { label: `Helps ${own}`, paint: paints[0] },
      { label: `Helps ${theName(story.nameOf(1 - story.side))}`, paint: paints[1] },
    ],
  });
}

function csvOf({ lead, causes }: ExplainResult): Csv {
  return {
    columns: ["kind", "path", ...FIGURE_COLUMNS],
    rows: [
      ["lead", null, ...figureCsv(lead)],
      ...causes.map(({ path, share }) => ["cause", path, ...figureCsv(share)]),
    ],
  };
}

/** Several fights are told as what each enemy costs, from empty rooms that every party gets through. */
function adventureReport(story: Story, source: ReportSource): Pick<Report, "verdict" | "blocks"> {
  const { subject, result } = story;
  const { value, low, high } = result.lead;
  const costs = result.causes.filter(({ paths }) => paths.length > 0);
  const told = costs
    .filter(({ share }) => excludesZero(share) && Math.abs(share.value) >= WORTH_TELLING)
    .slice(0, MOST_TOLD);
  const rest = costs.filter((cause) => !told.includes(cause)).reduce((sum, { share }) => sum + share.value, 0);
  const parts = [
    ...told.map((cause) => `${story.words(cause)} ${signedPoints(cause.share.value)}`),
    ...when(Math.abs(rest) >= WORTH_TELLING, `all else ${signedPoints(rest)}`),
  ];
  const through = formatFigure({ value: 0.5 + value, low: 0.5 + low, high: 0.5 + high }, "share");
  const lost =
    told.length > 0
      ? `The ${points(0.5 - value)} points lost are ${parts.join(", ")}.`
      : "No one enemy clearly stops any.";
  let from = 0;
  const bars = costs.map((cause): Bar => {
    from += cause.share.value;
    return { label: story.label(cause), figure: cause.share, from: from - cause.share.value, paint: 1 };
  });
  const chart = barChart({
    title: "What each enemy does to the share of parties that get through",
    caption: "Each bar starts where the one above it ended. The tick is empty rooms, which every party gets through.",
    bars: [
      ...bars,
      { label: "in all", figure: { value: value - 0.5, low: low - 0.5, high: high - 0.5 }, paint: "accent" },
    ],
    unit: "share",
    difference: true,
    headings: ["Cause", "Its share"],
  });
  const meaning =
    "A share is what an enemy costs, on average over the orders in which the rooms could be filled. It counts the hp and spells that the enemy takes from later fights too.";
  return {
    verdict: `With the rooms empty, every party would get through, and as they are, ${through} do. ${lost}`,
    blocks: [chart, paragraph(meaning), ...closingBlocks(subject, source)],
  };
}

export function explainReport(subject: Subject, result: ExplainResult, source: ReportSource = {}): Report {
  const story = new Story(subject, result);
  const { causes, build, sides } = result;
  const idle = causes.filter(({ share }) => share.low === 0 && share.high === 0);
  const { value, low, high } = story.told(result.lead);
  const score = formatFigure({ value: 0.5 + value, low: 0.5 + low, high: 0.5 + high }, "share");
  const rows = causes.map(({ path, share }) => [[{ code: path }], differenceCell(story.told(share), "share")]);
  const used = causes.filter((cause) => !idle.includes(cause));
  return {
    title: `${result.scenario}: why`,
    subtitle: subtitleOf(subject, result.trials),
    verdict: verdictOf(story),
    warnings: warningTexts(result.warnings),
    blocks: [
      ...(used.length > 0 ? [waterfall(story, used)] : []),
      ...(idle.length > 0
        ? [
            paragraph(
              `Changed no fight's outcome by itself: ${joinWords(
                idle.map((cause) => story.words(cause)),
                2 * MOST_TOLD,
              )}.`,
            ),
          ]
        : []),
      paragraph(
        `${capitalised(theName(story.nameOf(story.side)))} scores ${score}, with a draw as half a win, and a lead is points above 50%. `,
        "A share is what a difference adds, on average over the orders in which a mirror match could be turned into this fight.",
      ),
      ...(rows.length > 0
        ? [
            details(
              `The paths of ${plural(rows.length, "difference")}`,
              table(["Path", { numeric: "Its share" }], rows),
            ),
          ]
        : []),
      ...closingBlocks(subject, source, { weakestFirst: build === null ? [sides[1 - story.side]] : [build] }),
    ],
    ...(isAdventure(subject) && adventureReport(story, source)),
    json: result,
    csv: csvOf(result),
  };
}
