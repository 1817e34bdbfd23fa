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

function rebuild(select: HTMLSelectElement, choices: readonly Choice[]): void {
  const groups = new Map<string, HTMLOptGroupElement>();
  select.replaceChildren();
  for (const { value, label, group } of choices) {
    if (group !== undefined && !groups.has(group))
      groups.set(group, select.appendChild(el("optgroup", { label: group })));
    (group === undefined ? select : groups.get(group))?.append(el("option", { value }, label));
  }
}

/**
 * Gives a drop-down list its choices, under their groups' headings. Options that stay are kept: new ones would close
 * the list under the pointer, and forget the letters that have been typed into it.
 */
export function offer(select: HTMLSelectElement, choices: readonly Choice[], chosen: string): void {
  const options = new Map(Array.from(select.options, (option) => [option.value, option]));
  if (options.size !== choices.length || !choices.every(({ value }) => options.has(value))) rebuild(select, choices);
  else {
    for (const { value, label } of choices) {
      const option = options.get(value) as HTMLOptionElement;
      if (option.textContent !== label) option.textContent = label;
    }
  }
  if (select.value !== chosen) select.value = chosen;
  if (select.selectedIndex < 0) select.selectedIndex = 0;
}

/** Makes `children` the children of `parent`. Those that stay are not moved, and so keep the focus. */
export function arrange(parent: Element, children: readonly Element[]): void {
  const kept = new Set(children);
  for (const child of [...parent.children]) if (!kept.has(child)) child.remove();
  children.forEach((child, index) => {
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index] ?? null);
  });
}

/** Focuses an element, and opens the folds that hide it. */
export function reveal(element: HTMLElement | null): void {
  for (let fold = element?.closest("details"); fold; fold = fold.parentElement?.closest("details")) fold.open = true;
  element?.focus();
}

export function download(name: string, type: string, content: string): void {
  const href = URL.createObjectURL(new Blob([content], { type: `${type};charset=utf-8` }));
  el("a", { href, download: name }).click();
  // The browser reads the blob some time after the click.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
