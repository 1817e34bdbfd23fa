import type { Control } from "../engine/control.js";
import type { Field } from "../engine/questions.js";
import { type Choice, el, field, offer } from "./dom.js";

/** The values of the scenario that a form can name. */
export interface Paths {
  readonly controls: ReadonlyMap<string, Control>;
  /** Those that can take several values. */
  readonly varied: readonly Choice[];
  /** All of them, and the groups that they are in. */
  readonly all: readonly Choice[];
}

interface Box {
  /** By default, the field's own. */
  readonly label?: string;
  readonly type: "checkbox" | "number" | "text" | "select";
  /** By default, the field's own. */
  readonly choices?: (paths: Paths) => readonly Choice[];
}

const RELATIONS: Choice[] = [
  { value: "=", label: "about" },
  { value: "<=", label: "at most" },
  { value: ">=", label: "at least" },
];
const TEXT = { boxes: [{ type: "text" }] } as const;
const LIST = { boxes: [{ type: "select" }] } as const;

/** The boxes of each kind of option, and what stands between their values on a command line. */
const KINDS: Record<Field["kind"], { readonly boxes: readonly Box[]; readonly joint?: string }> = {
  toggle: { boxes: [{ type: "checkbox" }] },
  whole: { boxes: [{ type: "number" }] },
  number: TEXT,
  text: TEXT,
  choice: LIST,
  metric: LIST,
  side: LIST,
  build: LIST,
  path: { boxes: [{ type: "select", choices: ({ all }) => all }] },
  pair: {
    boxes: [
      { label: "Build", type: "select" },
      { label: "Against", type: "select" },
    ],
    joint: ",",
  },
  variation: {
    boxes: [
      { label: "Vary", type: "select", choices: ({ varied }) => varied },
      { label: "Values", type: "text" },
    ],
    joint: "=",
  },
  target: {
    boxes: [
      { type: "select" },
      { label: "Should be", type: "select", choices: () => RELATIONS },
      { label: "Value", type: "text" },
    ],
  },
};

/** An option, given once. */
export class FormRow {
  readonly element = el("div", { class: "form-row" });
  readonly inputs: readonly (HTMLInputElement | HTMLSelectElement)[];
  /** Of a variation: its values have not been typed since its path was chosen, so the page fills them in. */
  isSuggested = true;

  constructor(private readonly option: Field) {
    const { kind, label, description, min, max } = option;
    const { boxes } = KINDS[kind];
    this.inputs = boxes.map(({ type }) =>
      type === "select" ? el("select") : el("input", { type, min, max, autocomplete: "off", spellcheck: "false" }),
    );
    this.element.classList.add(`kind-${kind}`);
    this.element.append(...boxes.map((box, index) => field(box.label ?? label, this.inputs[index])));
    // The others' descriptions tell how a flag is spelled.
    if (["toggle", "number", "text"].includes(kind)) this.element.append(el("small", { class: "muted" }, description));
    if (kind !== "variation") return;
    const [path, values] = this.inputs;
    values.title = "0..5, 0..1:0.25 or a, b, c";
    path.addEventListener("input", () => this.fill([path.value]));
    values.addEventListener("input", () => {
      this.isSuggested = false;
    });
  }

  /** As on a command line. */
  get typed(): string | boolean {
    const [first] = this.inputs;
    if (first.type === "checkbox") return (first as HTMLInputElement).checked;
    return this.inputs.map(({ value }) => value).join(KINDS[this.option.kind].joint ?? "");
  }

  fill(values: readonly string[]): void {
    for (const [index, input] of this.inputs.entries()) {
      const isOffered =
        !(input instanceof HTMLSelectElement) || [...input.options].some(({ value }) => value === values[index]);
      if (isOffered) input.value = values[index] ?? "";
    }
    this.isSuggested = true;
  }

  /** A choice that is gone gives way to the one that the field starts with. */
  offer({ kind, choices, start }: Field, paths: Paths): void {
    for (const [index, input] of this.inputs.entries()) {
      if (!(input instanceof HTMLSelectElement)) continue;
      const offered = KINDS[kind].boxes[index].choices?.(paths) ?? choices;
      const isKept = offered.some(({ value }) => value === input.value);
      offer(input, offered, isKept ? input.value : start[index]);
      this.isSuggested ||= !isKept;
    }
  }
}
