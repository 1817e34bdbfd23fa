export type Child = Node | string | false | undefined;

/** `true` sets an attribute that has no value; `false` and undefined leave it out. */
type Attributes = Readonly<Record<string, string | number | boolean | undefined>>;

/** Builds an element. Strings become text, never markup. */
export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
}

export function button(label: string, onClick: () => unknown, attributes: Attributes = {}): HTMLButtonElement {
  const element = el("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", onClick);
  return element;
}

/** A control under its caption. */
export function field(caption: string, control: HTMLElement): HTMLLabelElement {
  return el("label", { class: "field" }, el("span", {}, caption), control);
}

export interface Choice {
  readonly value: string;
  readonly label: string;
  readonly group?: string;
}

/** Gives a drop-down list its choices, under their groups' headings. */
export function offer(select: HTMLSelectElement, choices: readonly Choice[], chosen: string): void {
  const groups = new Map<string, HTMLOptGroupElement>();
  select.replaceChildren();
  for (const { value, label, group } of choices) {
    if (group !== undefined && !groups.has(group))
      groups.set(group, select.appendChild(el("optgroup", { label: group })));
    (group === undefined ? select : groups.get(group))?.append(el("option", { value }, label));
  }
  select.value = chosen;
  if (select.selectedIndex < 0) select.selectedIndex = 0;
}

export function download(name: string, type: string, content: string): void {
  const href = URL.createObjectURL(new Blob([content], { type: `${type};charset=utf-8` }));
  el("a", { href, download: name }).click();
  // The browser reads the blob some time after the click.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
