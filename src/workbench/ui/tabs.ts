import { button, el } from "./dom.js";

export interface Tabs<Name extends string> {
  readonly list: HTMLElement;
  readonly panels: readonly HTMLElement[];
  show(name: Name): void;
}

/** Tabs that the arrow keys, Home and End move between. The first is shown. */
export function createTabs<Name extends string>(
  label: string,
  contents: Readonly<Record<Name, HTMLElement>>,
  onShow?: (name: Name) => void,
): Tabs<Name> {
  const names = Object.keys(contents) as Name[];
  const ids = names.map((name) => name.replaceAll(" ", "-"));
  const tabs = names.map((name, index) =>
    button(name, () => show(name), { role: "tab", id: `tab-${ids[index]}`, "aria-controls": `panel-${ids[index]}` }),
  );
  const panels = ids.map((id, index) =>
    el("div", { role: "tabpanel", id: `panel-${id}`, "aria-labelledby": `tab-${id}` }, contents[names[index]]),
  );
  const list = el("div", { role: "tablist", "aria-label": label }, ...tabs);
  let current = 0;

  function select(chosen: number): void {
    current = chosen;
    tabs.forEach((tab, index) => {
      tab.setAttribute("aria-selected", String(index === chosen));
      tab.tabIndex = index === chosen ? 0 : -1;
      panels[index].hidden = index !== chosen;
    });
  }

  function show(name: Name): void {
    select(names.indexOf(name));
    onShow?.(name);
  }

  list.addEventListener("keydown", (event) => {
    const wanted = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: -1 }[event.key];
    if (wanted === undefined) return;
    event.preventDefault();
    show(names[(wanted + names.length) % names.length]);
    tabs[current].focus();
  });
  select(0);

  return { list, panels, show };
}
