import type { DataPath } from "../diagnostics/data.js";
import { foldKeyword } from "../diagnostics/names.js";
import { anyScript } from "../diagnostics/pattern.js";
import { oncePerText } from "../diagnostics/reuse.js";

export const GROUPS = ["enemies", "allies", "others"] as const;

/** A step that is written as a mapping. */
export interface Block {
  readonly if?: string | number | boolean;
  readonly then?: Steps;
  readonly else?: Steps;
  readonly repeat?: string | number;
  readonly each?: (typeof GROUPS)[number];
  readonly do?: Steps;
  readonly use?: string;
  readonly event?: string;
  readonly for?: "self" | "target";
}

export type Step = string | Block;
export type Steps = Step | readonly Step[];

/** The steps of one action, or of one trait at one event. */
export interface Body {
  /** The action or trait, as a replay names it. */
  readonly name: string;
  /** What a fault in play is blamed on: "the trait berserk". */
  readonly rule: string;
  readonly steps: Steps;
  readonly path: DataPath;
  /** Why it has no target, if it has none. */
  readonly noTarget?: string;
  /** Of an action. */
  readonly aim?: string;
  /** A replay leaves its steps out. */
  readonly quiet?: boolean;
}

export function listSteps(steps: Steps | undefined, path: DataPath): [Step, DataPath][] {
  if (steps === undefined) return [];
  return Array.isArray(steps) ? steps.map((step, index) => [step, [...path, index]]) : [[steps as Step, path]];
}

/** Every step in the order written, with whether it lies inside an `each`. */
export function* walk(steps: Steps | undefined, path: DataPath, inEach = false): Generator<[Step, DataPath, boolean]> {
  for (const [step, at] of listSteps(steps, path)) {
    yield [step, at, inEach];
    if (typeof step === "string") continue;
    for (const key of ["then", "else", "do"] as const) yield* walk(step[key], [...at, key], inEach || "each" in step);
  }
}

/** An action's name, and those of all that it may `use`, through any others. `stepsOf` knows the designer's. */
export function actionsReached(action: string, stepsOf: (action: string) => Steps | undefined): Set<string> {
  const names = new Set([action]);
  for (const name of names) {
    for (const [step] of walk(stepsOf(name), [])) if (typeof step !== "string" && step.use) names.add(step.use);
  }
  return names;
}

export interface Assignment {
  readonly isLet: boolean;
  readonly name: string;
  readonly nameAt: number;
  /** Empty for a plain `=`. */
  readonly operator: string;
  readonly formulaAt: number;
}

const ASSIGNMENT = anyScript(
  String.raw`^(\s*(let\s+)?)("[^"]+"|[\p{L}_][\p{L}\p{M}\p{N}_. -]*?)\s*([-+*/−]?)=(?!=)`,
  "iu",
);

export const readAssignment = oncePerText((text): Assignment | undefined => {
  const [all, before, isLet, name, operator] = ASSIGNMENT(text).exec(text.slice(0, 200)) ?? [];
  if (all === undefined) return undefined;
  const found = { name: foldKeyword(name.replaceAll('"', "")), nameAt: before.length, formulaAt: all.length };
  return { ...found, isLet: isLet !== undefined, operator: operator.replace("−", "-") };
});

export function letName(step: Step): string | undefined {
  const assignment = typeof step === "string" ? readAssignment(step) : undefined;
  return assignment?.isLet ? assignment.name : undefined;
}

/** The names that `let` gives, in the order written. */
export function letsIn(steps: Steps | undefined): string[] {
  if (Array.isArray(steps)) return steps.flatMap(letsIn);
  const block = steps as Step | undefined;
  if (typeof block === "object") return letsIn(block.then).concat(letsIn(block.else), letsIn(block.do));
  const name = block && letName(block);
  return name ? [name] : [];
}

/** Whether some step is `{ event: … }`. */
export function raisesEvents(steps: Steps | undefined): boolean {
  if (typeof steps !== "object") return false;
  if (Array.isArray(steps)) return steps.some(raisesEvents);
  const block = steps as Block;
  return block.event !== undefined || raisesEvents(block.then) || raisesEvents(block.else) || raisesEvents(block.do);
}

/** `hit` and `on_hit` are one event. */
export function eventName(typed: string): string {
  return typed.replace(/^on_/, "");
}
