import type { DataPath } from "../diagnostics/data.js";
import { LIMITS } from "../diagnostics/limits.js";
import { nearestName } from "../diagnostics/names.js";
import { anyScript, type Pattern } from "../diagnostics/pattern.js";
import { attempt, type Complain, NotationError } from "../diagnostics/problem.js";
import { oncePerText } from "../diagnostics/reuse.js";
import { FormulaCompiler, type Local, type Scope } from "./formula.js";
import type { Syntax } from "./parse.js";
import { finite, MOST_REPEATS, MOST_STEPS, runaway, type StepNote, whole } from "./runtime.js";
import {
  type Assignment,
  type Block,
  type Body,
  eventName,
  GROUPS,
  letName,
  letsIn,
  listSteps,
  readAssignment,
  type Step,
  type Steps,
} from "./steps.js";
import { isName } from "./tokens.js";
import { findVariable, TRUTHS, type Variable, type Whose, withoutTarget } from "./vocabulary.js";

/** Source that is finished only once it is known which traits can listen to each event. */
export type Later = () => string;

/** How one body reaches the others. */
export interface Links {
  use(action: string, hasTarget: boolean): string;
  raise(event: string, who: string, other: string, locals: ReadonlyMap<string, Local>): Later;
}

const FORMS = [
  { keys: ["if", "then"], optional: "else" },
  { keys: ["repeat", "do"] },
  { keys: ["each", "do"] },
  { keys: ["use"] },
  { keys: ["event"], optional: "for" },
];

function checkForm(block: Block, path: DataPath, complain: Complain): boolean {
  const form = FORMS.find(({ keys }) => keys[0] in block);
  const stray = Object.keys(block).find((key) => !form?.keys.includes(key) && key !== form?.optional);
  const missing = form?.keys.find((key) => !(key in block));
  if (!form) complain(path, "a step in braces has `if`, `repeat`, `each`, `use` or `event`.");
  else if (missing) complain(path, `a step with \`${form.keys[0]}\` needs \`${missing}\`, with the steps to run.`);
  else if (stray)
    complain([...path, stray], `"${stray}" does not go with \`${form.keys[0]}\`. Make it a step of its own.`);
  return form !== undefined && !missing && !stray;
}

/** What is wrong with a step that is written as in another language, by its look. The first group ends at the fault. */
const COMMON_MISTAKES: readonly (readonly [RegExp | Pattern, string])[] = [
  [/^(\s*)if\b.*\bthen\b/i, "a choice is written with colons: { if: hp < 5, then: hp += 1 }."],
  [/^(\s*)(use|event|each|repeat) +[^\s=+*/-]/i, "put a colon after this word, as in { use: attack }."],
  [/^(\s*)let\b(?!\s+[^\s=][^=]*=)/i, "`let` takes a name and a value, as in `let roll = d6`."],
  [
    anyScript(String.raw`^(.*?)[,;]\s*(let\s+)?[\p{L}_][\p{L}\p{N}_.]*\s*[-+*/]?=(?!=)`, "iu"),
    "several steps go in a list: [a = 1, b = 2].",
  ],
  [/^([^=]*[^-+*/=<>!])=[-+] /, "write -= or += to take away or add. To set a negative number, write = -1."],
  [/^([^=]*?)(\+\+|--)\s*$/, "write += 1 or -= 1."],
  [/^([^=<>!(]*)==/, "== compares. Write = to set a value."],
];

const commonMistake = oncePerText((text): { advice: string; offset: number } | undefined => {
  for (const [pattern, advice] of COMMON_MISTAKES) {
    const match = (pattern instanceof RegExp ? pattern : pattern(text)).exec(text);
    if (match) return { advice, offset: match[1].length };
  }
  return undefined;
});

/** What a replay must add to a formula with its values written in. */
function resultKind({ kind }: Syntax): StepNote["gives"] {
  if (kind === "compare" || kind === "logic" || kind === "not") return "truth";
  return kind === "number" || kind === "name" || kind === "dice" ? undefined : "number";
}

/** Checks the steps of one body, and gives their source. */
export class BodyCompiler<M> {
  /** Whether it may set off a trait, and whether it may touch anyone but the actor. */
  callsOut = false;
  reachesOthers = false;
  private locals: Map<string, Local>;
  private noTarget: string | undefined;
  private readonly lets = new Map<string, string>();

  constructor(
    private readonly body: Body,
    private readonly scope: Pick<Scope<M>, "vocabulary" | "code" | "reads" | "traced">,
    shared: ReadonlyMap<string, Local>,
    private readonly links: Links,
    private readonly complain: Complain,
  ) {
    this.locals = new Map(shared);
    this.noTarget = body.noTarget;
    for (const name of letsIn(body.steps)) if (!this.lets.has(name)) this.lets.set(name, scope.code.variable());
  }

  compile(): Later {
    const steps = this.block(this.body.steps, this.body.path, true);
    const declared = [...this.lets.values()].map((variable) => `let ${variable} = NaN; `).join("");
    return () => `{ ${declared}${steps()} }`;
  }

  private get formulas(): FormulaCompiler<M> {
    const { locals, noTarget, body } = this;
    const { vocabulary, code, reads, traced } = this.scope;
    const laterLets = this.lets;
    return new FormulaCompiler({ vocabulary, code, reads, traced, rule: body.rule, locals, noTarget, laterLets });
  }

  private get rule(): string {
    return this.scope.code.ref(this.body.rule);
  }

  /** Only a loop or a call can run away, so only there is the count of steps looked at. */
  private block(steps: Steps | undefined, path: DataPath, mayRunAway = false): Later {
    const parts = listSteps(steps, path).map(([step, at]) => this.step(step, at));
    const counted = `fight.steps += ${Math.max(parts.length, Number(mayRunAway))}`;
    const count = mayRunAway
      ? `if ((${counted}) > ${MOST_STEPS}) ${this.scope.code.call(runaway, this.rule)}`
      : counted;
    return () => `${count};\n${parts.map((part) => part()).join("\n")}`;
  }

  private step(step: Step, path: DataPath): Later {
    const read = (key: keyof Block | undefined, compile: () => string): string =>
      attempt(compile, key ? [...path, key] : path, this.complain) ?? "0";
    if (typeof step === "string") {
      const source = read(undefined, () => this.statement(step));
      // A `let` with a mistake in it still names something, and later steps are not to blame.
      if (source === "0" && letName(step)) this.declare(letName(step) as string);
      return () => `${source};`;
    }
    if (!checkForm(step, path, this.complain)) return () => "";
    if (step.if !== undefined)
      return this.branches(
        read("if", () => this.test(String(step.if))),
        step,
        path,
      );
    if (step.repeat !== undefined) {
      const [count, left] = [read("repeat", () => this.count(String(step.repeat))), this.scope.code.variable()];
      const steps = this.loop(step, path, this.noTarget);
      return () => `for (let ${left} = ${count}; ${left} > 0; ${left}--) { ${steps()} }`;
    }
    this.reachesOthers = true;
    if (step.each !== undefined) {
      const [steps, start] = [this.loop(step, path, undefined), this.scope.code.variable()];
      const gather = `${start} = fight.gather(self, ${GROUPS.indexOf(step.each)})`;
      const [begin, end] = this.scope.traced
        ? [
            `fight.narrator.beginEach(self, ${this.scope.code.ref(this.body.name)}, target);`,
            "fight.narrator.endEach();",
          ]
        : ["", ""];
      return () =>
        `for (let ${gather}, target; (target = fight.drawGathered(${start})); ) { ${begin}${steps()}${end} }`;
    }
    this.callsOut = true;
    if (step.use !== undefined) {
      const source = read("use", () => this.links.use(step.use as string, !this.noTarget));
      return () => `${source};`;
    }
    if (step.for === "target" && this.noTarget) this.complain([...path, "for"], this.noTarget);
    const [who, other] = step.for === "target" ? ["target", "self"] : ["self", "target"];
    return this.links.raise(eventName(step.event as string), who, other, new Map(this.locals));
  }

  private branches(test: string, step: Block, path: DataPath): Later {
    const before = this.locals;
    const [[yes, afterYes], [no, afterNo]] = (["then", "else"] as const).map((key) => {
      this.locals = new Map(before);
      return [this.block(step[key], [...path, key]), this.locals] as const;
    });
    this.meet(afterYes, afterNo);
    return () => `if (${test}) { ${yes()} }${step.else === undefined ? "" : ` else { ${no()} }`}`;
  }

  private loop(step: Block, path: DataPath, noTarget: string | undefined): Later {
    const [before, outer] = [new Map(this.locals), this.noTarget];
    this.noTarget = noTarget;
    const steps = this.block(step.do, [...path, "do"], true);
    this.noTarget = outer;
    this.meet(before, this.locals);
    return steps;
  }

  /** Where two ways through the steps meet, a name is sure to have a value only if both gave it one. */
  private meet(a: ReadonlyMap<string, Local>, b: ReadonlyMap<string, Local>): void {
    if (a.size === b.size && [...a.keys()].every((name) => a.get(name) === b.get(name))) return;
    const isSet = (name: string, { source }: Local): boolean =>
      [a.get(name), b.get(name)].every((local) => local?.isSet && local.source === source);
    const all = [...a, ...b].sort(([, x], [, y]) => Number(!x.isShared) - Number(!y.isShared));
    this.locals = new Map(all.map(([name, local]) => [name, { ...local, isSet: isSet(name, local) }]));
  }

  /** Wraps an expression so that a watched fight tells of it. `watched` is the source of whose value it changes, and of that value. */
  private told(
    note: Omit<StepNote, "rule">,
    expression: string,
    watched?: readonly [owner: string, value: string],
  ): string {
    const { traced, code } = this.scope;
    if (!traced) return expression;
    const args = [
      "self",
      code.ref({ ...note, rule: this.body.name }),
      ...(watched ? [watched[0], `() => +${watched[1]}`] : []),
    ];
    return `(fight.narrator.beginStep(${args}), fight.narrator.result(${expression}))`;
  }

  private toldAlone(note: Omit<StepNote, "rule">, expression: string): string {
    const told = this.told(note, expression);
    return this.scope.traced ? `fight.narrator.endStep(${told}, false)` : told;
  }

  private test(text: string): string {
    const { formulas } = this;
    return this.toldAlone({ lead: "if", text, gives: "truth" }, formulas.test(formulas.parse(text)));
  }

  private count(text: string): string {
    const { formulas } = this;
    const syntax = formulas.parse(text);
    const count = this.toldAlone({ lead: "repeat", text, gives: resultKind(syntax) }, formulas.number(syntax).source);
    return `Math.min(${MOST_REPEATS}, ${this.scope.code.call(whole, count, this.rule)})`;
  }

  private statement(text: string): string {
    const mistake = text.length > LIMITS.conditionLength ? undefined : commonMistake(text);
    if (mistake) throw new NotationError(mistake.advice, mistake.offset);
    const assignment = readAssignment(text);
    if (assignment) return assignment.isLet ? this.define(text, assignment) : this.assign(text, assignment);
    const { formulas } = this;
    const syntax = formulas.parse(text);
    const name = syntax.kind === "name" || syntax.kind === "call" ? syntax.name : "";
    const queries = this.scope.vocabulary.queries ?? new Map();
    const query = queries.get(withoutTarget(name));
    if (!query?.acts) {
      const verbs = [...queries].flatMap(([verb, { acts }]) => (acts ? [verb] : []));
      const meant = name && nearestName(withoutTarget(name), verbs);
      const use = syntax.kind === "name" && !name.includes(".") ? name : "attack";
      const advice = meant
        ? `Did you mean "${meant}"?`
        : `Write one like \`hp -= 1\`, \`let roll = d6\` or { use: ${use} }.`;
      throw new NotationError(`this step changes nothing. ${advice}`);
    }
    this.callsOut = true;
    const call = formulas.ask(name, syntax.kind === "call" ? syntax.args : [], syntax.offset, query);
    return this.changing(this.scope.traced ? `(${this.told({ text }, "undefined")}, ${call})` : call);
  }

  private changing(changed: string): string {
    const told = this.scope.traced ? `((changed) => fight.narrator.endStep(changed, changed))(${changed})` : changed;
    return `if (${told}) fight.changes++`;
  }

  private declare(name: string, local: Partial<Local> = {}): string {
    const source = this.lets.get(name) as string;
    this.locals.set(name, { ...local, source, isSet: true });
    return source;
  }

  private define(text: string, { name, nameAt, operator, formulaAt }: Assignment): string {
    const { formulas, scope } = this;
    const { variables, tables } = scope.vocabulary;
    const taken = this.locals.get(name) ?? variables.get(name);
    if (operator) throw new NotationError("`let` takes a plain =.", formulaAt - 2);
    if (!isName(name)) throw new NotationError(`"${name}" cannot be a name.`, nameAt);
    if ((taken && !taken.yields) || tables?.has(name) || TRUTHS.has(name)) {
      throw new NotationError(`"${name}" already has a meaning. Choose another name, or leave out \`let\`.`, nameAt);
    }
    const syntax = formulas.parse(text, formulaAt);
    const { source, scale } = formulas.value(syntax);
    const note = { text, name, gives: scale ? undefined : resultKind(syntax) };
    const value = scope.code.call(finite, this.toldAlone(note, source), this.rule);
    return `${this.declare(name, { scale, yields: true })} = ${value}`;
  }

  private assign(text: string, { name, nameAt, operator, formulaAt }: Assignment): string {
    const { formulas, scope, rule } = this;
    const { code } = scope;
    const local = this.locals.get(name);
    const variable = local ? undefined : findVariable(name, scope.vocabulary);
    const refuse = (why: string): NotationError => new NotationError(why, nameAt);
    if (!local && !variable) {
      const { message } = formulas.unknown(name, nameAt);
      throw refuse(
        /^unknown.*Choose from/.test(message)
          ? `"${name}" is not a counter. A new value starts with \`let\`.`
          : message,
      );
    }
    if (local ? local.isFixed : !variable?.write && !variable?.writeSource) {
      throw refuse(`steps can read ${name}, but cannot change it. Keep what changes in a counter, or in a \`let\`.`);
    }
    if (variable?.needsTarget && this.noTarget) throw refuse(this.noTarget);
    if (variable?.isFlag && operator) throw refuse(`${name} is true or false. Write ${name} = true.`);
    const right = formulas.parse(text, formulaAt);
    const left = { kind: "name", name, offset: nameAt, end: nameAt } as const;
    const { scale } = local ?? variable ?? {};
    const { source } = scale && !operator ? formulas.word(right, scale) : formulas.number(right);
    const whose = variable && formulas.whose(name, nameAt, variable);
    const before = new FormulaCompiler({ ...scope, traced: false, rule: this.body.rule, locals: this.locals });
    const current = operator || !local ? before.number(left).source : local.source;
    const note = { text, name, builds: operator !== "", gives: scale ? undefined : resultKind(right) };
    const typed = this.told(note, source, scale ? undefined : [whose?.who ?? "self", current]);
    const value = operator ? `${current} ${operator} ${typed}` : typed;
    if (local) {
      this.locals.set(name, { ...local, isSet: true });
      const set = `${local.source} = ${code.call(finite, value, rule)}`;
      if (!local.isShared && !scope.traced) return set;
      const differs = `${local.source} !== (${set})`;
      return local.isShared ? this.changing(differs) : `fight.narrator.endStep(0, ${differs})`;
    }
    const [{ write, writeSource, isFlag }, owner] = [variable as Variable<M>, whose as Whose];
    const rounded = isFlag ? `+(${code.call(finite, value, rule)} !== 0)` : code.call(whole, value, rule);
    this.callsOut ||= write !== undefined;
    scope.reads.changed.add(withoutTarget(name));
    return this.changing(
      write ? code.call(write, owner.who, rounded, owner.other, "self") : `${writeSource?.(owner, rounded)}`,
    );
  }
}
