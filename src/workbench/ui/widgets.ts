import type { Control } from "../engine/controls.js";
import { button, type Choice, el, fill, offer } from "./dom.js";

export interface Widget {
  readonly element: HTMLElement;
  /** `unchanged` is what the value would be without this control's own change. */
  show(value: string, unchanged: string): void;
}

/** Sets the control's value, or with undefined undoes its change. */
export type SetValue = (value: string | undefined) => void;

const NOT_SET = "null";
const MOST_DECIMALS = 10;

/** A value as a person would say it. Only a policy is a list that is too long to spell. */
export function spoken(path: string, value: string): string {
  if (value === NOT_SET) return "not set";
  return path.endsWith(".policy") && value.startsWith("[") ? "own list" : value;
}

function textBox(id: string, set: SetValue): { input: HTMLInputElement; show: Widget["show"] } {
  const input = el("input", { id, type: "text", autocomplete: "off", spellcheck: "false", placeholder: "not set" });
  let isTyping = false;
  input.addEventListener("input", () => {
    isTyping = true;
  });
  input.addEventListener("blur", () => {
    isTyping = false;
  });
  input.addEventListener("change", () => {
    isTyping = false;
    set(input.value.trim() || undefined);
  });
  return {
    input,
    show(value): void {
      if (!isTyping) input.value = value === NOT_SET ? "" : value;
    },
  };
}

function numberWidget({ label, step, min, max }: Control, id: string, set: SetValue): Widget {
  const { input, show } = textBox(id, set);
  const move = (steps: number): void => {
    const moved = Number(((Number(input.value) || 0) + steps * step).toFixed(MOST_DECIMALS));
    input.value = String(Math.min(max ?? moved, Math.max(min ?? moved, moved)));
    input.dispatchEvent(new Event("change"));
  };
  input.setAttribute("role", "spinbutton");
  // A number counts as it is typed. Anything else, such as a lone minus sign, waits for Enter.
  input.addEventListener("input", () => /^-?\d+(\.\d+)?$/.test(input.value) && set(input.value));
  input.addEventListener("keydown", (event) => {
    const steps = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (steps === undefined) return;
    event.preventDefault();
    move(steps);
  });
  // The arrow keys do what the buttons do, so Tab passes over them.
  const nudge = (sign: string, word: string, steps: number): HTMLElement =>
    button(sign, () => move(steps), { tabindex: -1, "aria-label": `${word} ${label}` });
  return { element: el("span", { class: "stepper" }, nudge("−", "Lower", -1), input, nudge("+", "Raise", 1)), show };
}

function switchWidget(_: Control, id: string, set: SetValue): Widget {
  const element = el("input", { id, type: "checkbox" });
  element.addEventListener("change", () => set(String(element.checked)));
  return {
    element,
    show(value): void {
      element.checked = value === "true";
    },
  };
}

function choiceWidget({ path, choices }: Control, id: string, set: SetValue): Widget {
  const element = el("select", { id });
  element.addEventListener("change", () => set(element.value));
  return {
    element,
    show(value, unchanged): void {
      const values = new Set([...[unchanged, value].filter((one) => !choices.includes(one)), ...choices]);
      offer(
        element,
        Array.from(values, (one) => ({ value: one, label: spoken(path, one) })),
        value,
      );
    },
  };
}

/** One drop-down list for each item, and one more to add another. */
function severalWidget({ label, choices }: Control, id: string, set: SetValue): Widget {
  const element = el("span", { class: "several" });
  element.addEventListener("change", () => {
    const items = [...element.querySelectorAll("select")].map(({ value }) => value).filter(Boolean);
    set(`[${items.join(", ")}]`);
  });
  return {
    element,
    show(value): void {
      const items =
        value === NOT_SET
          ? []
          : value
              .replace(/^\[|\]$/g, "")
              .split(", ")
              .filter(Boolean);
      const focused = [...element.children].indexOf(document.activeElement as Element);
      const selects = [...items, ""].map((item, index) => {
        const select = el("select", index === 0 ? { id } : { "aria-label": `${label} ${index + 1}` });
        const options = [...new Set([...choices, item || choices[0]])].map(
          (one): Choice => ({ value: one, label: one }),
        );
        offer(select, [{ value: "", label: item ? "(remove)" : "add" }, ...options], item);
        select.classList.toggle("adder", !item);
        return select;
      });
      fill(element, ...selects);
      selects[Math.min(focused, items.length)]?.focus();
    },
  };
}

function textWidget(_: Control, id: string, set: SetValue): Widget {
  const { input, show } = textBox(id, set);
  return { element: input, show };
}

export const WIDGETS: Record<Control["widget"], (control: Control, id: string, set: SetValue) => Widget> = {
  number: numberWidget,
  switch: switchWidget,
  choice: choiceWidget,
  several: severalWidget,
  text: textWidget,
};
