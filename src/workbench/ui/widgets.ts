import type { Control } from "../engine/control.js";
import { button, el, offer } from "./dom.js";
import { historyKey } from "./keys.js";

/** Its elements live on from one value to the next, so the focus and a half-typed word are never lost. */
export interface Widget {
  readonly element: HTMLElement;
  show(control: Control): void;
}

export interface WidgetActions {
  /** An empty value is taken out of the text. Values that are typed in a row are one step to undo. */
  set(value: string, isTyped: boolean): void;
  /** Asks to be shown what is played. */
  restore(): void;
}

const MOST_DECIMALS = 10;

/** A value as a person would say it. A policy, or any list of mappings, is too long to spell. */
export function spoken(path: string, value: string): string {
  if (value === "") return "not set";
  return value.startsWith("[") && (path.endsWith(".policy") || value.includes("{"))
    ? "own list"
    : value.replace(/^"(.*)"$/, "$1");
}

/** What is being typed is left alone. Once the typing ends, the box shows what is played. */
class TextBox implements Widget {
  readonly element: HTMLInputElement;
  private isTyping = false;
  /** What the text says, or has been asked to. */
  private sent = "";

  constructor(
    id: string,
    private readonly actions: WidgetActions,
  ) {
    this.element = el("input", { id, type: "text", autocomplete: "off", spellcheck: "false", placeholder: "not set" });
    this.element.addEventListener("input", () => {
      this.isTyping = true;
    });
    for (const type of ["change", "blur"]) this.element.addEventListener(type, () => this.commit());
    this.element.addEventListener("keydown", (event) => {
      if (event.key === "Enter") this.commit();
      else if (event.key === "Escape" || historyKey(event)) this.abandon(event);
    });
  }

  show({ value }: Control): void {
    this.sent = value;
    if (!this.isTyping && this.element.value !== value) this.element.value = value;
  }

  send(): void {
    const value = this.element.value.trim();
    if (value === this.sent) return;
    this.sent = value;
    this.actions.set(value, this.isTyping);
  }

  commit(): void {
    this.send();
    this.isTyping = false;
    this.actions.restore();
  }

  /** What has been typed and not yet entered is the first thing to undo. */
  private abandon(event: KeyboardEvent): void {
    if (this.element.value.trim() !== this.sent) event.preventDefault();
    this.element.value = this.sent;
    this.isTyping = false;
    this.actions.restore();
  }
}

function numberWidget(first: Control, id: string, actions: WidgetActions): Widget {
  let control = first;
  const box = new TextBox(id, actions);
  const input = box.element;
  const move = (steps: number): void => {
    box.commit();
    const { step, min = -Infinity, max = Infinity } = control;
    const moved = Number(((Number(input.value) || 0) + steps * step).toFixed(MOST_DECIMALS));
    input.value = String(Math.min(max, Math.max(min, moved)));
    box.commit();
  };
  input.setAttribute("role", "spinbutton");
  // A number counts as it is typed. Anything else, such as a lone minus sign, waits for Enter.
  input.addEventListener("input", () => /^-?\d+(\.\d+)?$/.test(input.value) && box.send());
  input.addEventListener("keydown", (event) => {
    const steps = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (steps === undefined) return;
    event.preventDefault();
    move(steps);
  });
  // The arrow keys do what the buttons do, so Tab passes over them.
  const nudge = (sign: string, word: string, steps: number): HTMLElement =>
    button(sign, () => move(steps), { tabindex: -1, "aria-label": `${word} ${first.label}` });
  return {
    element: el("span", { class: "stepper" }, nudge("−", "Lower", -1), input, nudge("+", "Raise", 1)),
    show(shown): void {
      control = shown;
      box.show(shown);
    },
  };
}

function switchWidget(_: Control, id: string, { set }: WidgetActions): Widget {
  const element = el("input", { id, type: "checkbox" });
  element.addEventListener("change", () => set(String(element.checked), false));
  return {
    element,
    show({ value }): void {
      element.checked = value === "true";
    },
  };
}

/** A name that is typed into a closed list changes it at each letter. */
function onChoice(element: HTMLElement, choose: (isTyped: boolean) => void): void {
  let isTyped = false;
  for (const type of ["keydown", "keyup"]) {
    element.addEventListener(type, (event) => {
      isTyped = type === "keydown" && (event as KeyboardEvent).key.length === 1;
    });
  }
  element.addEventListener("change", () => choose(isTyped));
}

function choiceWidget(_: Control, id: string, { set }: WidgetActions): Widget {
  const element = el("select", { id });
  onChoice(element, (isTyped) => set(element.value, isTyped));
  return {
    element,
    show({ path, choices, value }): void {
      const options = choices.map((choice) => ({ value: choice, label: spoken(path, choice) }));
      offer(element, options, value);
    },
  };
}

/** One drop-down list for each item, and one more to add another. */
function severalWidget({ label, unset }: Control, id: string, { set }: WidgetActions): Widget {
  const element = el("span", { class: "several" });
  const selects: HTMLSelectElement[] = [];
  onChoice(element, (isTyped) => {
    const items = selects.map(({ value }) => value).filter(Boolean);
    set(unset && items.length === 0 ? "" : `[${items.join(", ")}]`, isTyped);
  });
  return {
    element,
    show({ items = [], choices }): void {
      for (const [index, item] of [...items, ""].entries()) {
        selects[index] ??= element.appendChild(el("select", { id: index === 0 ? id : `${id}:${index}` }));
        const options = [...new Set([...choices, item || choices[0]])].map((one) => ({
          value: one,
          label: spoken("", one),
        }));
        offer(
          selects[index],
          [{ value: "", label: item ? "(remove)" : (index === 0 && unset) || "add" }, ...options],
          item,
        );
        selects[index].classList.toggle("adder", !item);
        if (index > 0) selects[index].ariaLabel = `${label} ${index + 1}`;
      }
      for (const spare of selects.splice(items.length + 1)) {
        if (spare === document.activeElement) selects[items.length].focus();
        spare.remove();
      }
    },
  };
}

export const WIDGETS: Record<Control["widget"], (control: Control, id: string, actions: WidgetActions) => Widget> = {
  number: numberWidget,
  switch: switchWidget,
  choice: choiceWidget,
  several: severalWidget,
  text: (_, id, actions) => new TextBox(id, actions),
};
