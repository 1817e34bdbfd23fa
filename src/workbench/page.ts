import { InputError } from "../diagnostics/problem.js";
import { CHART_DEFS } from "../report/render/html.js";
import { REPORT_CSS } from "../report/render/style.js";
import { type Bundle, type Offered, PARTS, workbenchPage } from "../report/workbench-page.js";
import { oneFile, stemOf, toDraft } from "./files.js";
import { carriesDraft, fromFragment, toFragment } from "./link.js";
import { OPENED_TYPES, openFiles } from "./open-files.js";
import { type Item, isEdited, KEPT, Store } from "./store.js";
import { Banner } from "./ui/banner.js";
import { showText } from "./ui/dialogs.js";
import { button, download, el, offer } from "./ui/dom.js";
import { errorText } from "./ui/messages.js";
import type { Starter } from "./ui/new-dialog.js";
import { askStarter, isStarter } from "./ui/new-dialog.js";
import { Workbench } from "./workbench.js";
import { startWorkers, type Workers } from "./workers.js";

const UNSAVED = "This browser will not keep your edits. Download the YAML or copy a link before you close the page.";

function textOf(part: keyof typeof PARTS): string {
  return document.getElementById(PARTS[part])?.textContent ?? "";
}

function labelOf(item: Item): string {
  return `${item.title}${item.origin ? `, ${item.origin}` : ""}${isEdited(item) ? " (edited)" : ""}`;
}

/** All around the workbench: which scenario is open, and the ways to bring one in or take it elsewhere. */
class Page {
  private readonly bundle: Bundle = { script: textOf("script"), style: textOf("style") };
  private readonly offered: readonly Offered[] = JSON.parse(textOf("scenarios"));
  private readonly starters = this.offered.filter(isStarter);
  private readonly workers: Workers = startWorkers(this.bundle.script);
  private readonly banner = new Banner();
  private readonly store = new Store(
    this.offered.filter((one) => !isStarter(one)),
    location.pathname,
    {
      unsaved: () => this.banner.show("warning", UNSAVED),
      changedElsewhere: (split) => {
        this.showItems();
        if (!split) return;
        const words = `Another tab has changed this scenario too. Both versions are kept, this tab's as "${labelOf(split)}".`;
        this.banner.show("warning", words);
      },
    },
  );
  private readonly workbench = new Workbench(this.workers, this.store, this.banner, () => this.showItems());
  private readonly picker = el("select", { "aria-label": "Scenario to open" });
  private readonly chooser = el("input", { type: "file", multiple: true, accept: OPENED_TYPES, hidden: true });
  private readonly revertButton = button("Revert", () => this.revert(), {
    title: "Go back to the scenario as it came",
  });
  private readonly forgetButton = button("Forget", () => this.forget(), { title: "Take this scenario off the list" });
  private readonly title = el("h1");

  async start(): Promise<void> {
    const { inputs, outputs, editing } = this.workbench;
    document.head.prepend(el("style", {}, REPORT_CSS));
    document.body.insertAdjacentHTML("beforeend", CHART_DEFS);
    document.body.append(
      this.header(),
      this.banner.element,
      el("main", {}, outputs.scoreboard.element, inputs.element, outputs.element),
    );
    // The build opens the script with them, as a comment.
    const notices = /\/\*!\n(.*?)\*\//s.exec(this.bundle.script)?.[1] ?? "";
    outputs.footer.append(button("Licences", () => showText("The packages in this page", notices), { class: "quiet" }));
    this.picker.addEventListener("change", () => {
      this.banner.close();
      editing.open(this.store.find(this.picker.value) ?? this.store.current);
    });
    this.chooser.addEventListener("change", () => {
      this.openFiles([...(this.chooser.files ?? [])]);
      this.chooser.value = "";
    });
    for (const type of ["dragover", "drop"] as const) addEventListener(type, (event) => this.drag(event), true);
    addEventListener("hashchange", () => carriesDraft(location.hash) && this.openLink());
    addEventListener("unhandledrejection", ({ reason }) => this.banner.show("bad", errorText(reason)));
    this.showItems();
    await this.openLink();
  }

  private header(): HTMLElement {
    const downloads = el(
      "div",
      { class: "downloads", role: "group", "aria-label": "Download" },
      el("span", { class: "muted", "aria-hidden": "true" }, "Download"),
      button("YAML", () => this.downloadYaml(), { "aria-label": "Download the YAML" }),
      ...this.workbench.outputs.results.downloads,
      button("Page", () => this.downloadPage(), {
        "aria-label": "Download this page",
        title: "This workbench with all its scenarios and your edits, to send to someone",
      }),
    );
    const start = button("New", () => askStarter(this.starters, (starter, name) => this.startNew(starter, name)), {
      title: "Start a fight or a game of your own",
    });
    const open = button("Open", () => this.chooser.click(), {
      title: "Open a scenario, a roster, a library, a spreadsheet or a rule file",
    });
    return el(
      "header",
      {},
      el("span", { class: "brand" }, el("b", {}, "fairfight"), " workbench"),
      this.title,
      el("div", { class: "picker" }, this.picker, start, open, this.revertButton, this.forgetButton, this.chooser),
      downloads,
      button("Copy link", () => this.copyLink()),
    );
  }

  private showItems(): void {
    const { items, current } = this.store;
    const choices = items.map((item) => ({ value: item.id, group: item.group, label: labelOf(item) }));
    offer(this.picker, choices, current.id);
    this.revertButton.hidden = !isEdited(current);
    this.forgetButton.hidden = current.group !== KEPT;
    this.title.textContent = current.title;
    document.title = `${current.title} · fairfight workbench`;
  }

  /** Or, if the address has none, what was open before. */
  private async openLink(): Promise<void> {
    let item = this.store.current;
    if (carriesDraft(location.hash)) {
      try {
        item = this.store.receive(await fromFragment(location.hash), "from a link");
        // The store has it now. Left in the address, it would come back over any edits at the next reload.
        history.replaceState(null, "", location.href.split("#")[0]);
      } catch (error) {
        this.banner.show("bad", errorText(error));
      }
    }
    await this.workbench.editing.open(item);
  }

  private async startNew({ draft }: Starter, name: string): Promise<void> {
    if (name === "") throw new InputError("Type a name.");
    const edit = { kind: "set", path: "name", value: JSON.stringify(name) } as const;
    const { files } = await this.workers.reading.call("applyEdit", { files: oneFile(name, draft.files[0].text), edit });
    this.banner.close();
    await this.workbench.editing.open(this.store.receive(toDraft(files), "your own"));
  }

  private drag(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "drop") this.openFiles([...event.dataTransfer.files]);
  }

  private async openFiles(files: readonly File[]): Promise<void> {
    if (files.length === 0) return;
    this.banner.close();
    try {
      const note = await openFiles(files, this.workers.reading, this.store, this.workbench.editing);
      if (note) this.banner.show("info", note);
    } catch (error) {
      this.banner.show("bad", errorText(error));
    }
  }

  private async revert(): Promise<void> {
    const { editing } = this.workbench;
    await editing.revert();
    const pin = editing.session.pinned && "The pin stays. ";
    const undo = button("Bring my edits back", () => editing.step("undo"));
    this.banner.show("info", "The scenario is as it came. ", pin, undo);
    undo.focus();
  }

  private async forget(): Promise<void> {
    const { store } = this;
    const { editing } = this.workbench;
    const item = store.current;
    await editing.open(store.items[0]);
    store.forget(item);
    this.showItems();
    const undo = button("Bring it back", () => editing.open(store.add(item)));
    this.banner.show("info", `"${labelOf(item)}" is forgotten. `, undo);
    undo.focus();
  }

  private async copyLink(): Promise<void> {
    const link = location.href.split("#")[0] + (await toFragment(toDraft(await this.workbench.editing.files())));
    const box = el("input", { type: "text", readonly: true, value: link, "aria-label": "Link" });
    const copied = await navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    const reach =
      location.protocol === "file:" &&
      " It names a file on this computer: to send your work to someone, download the page.";
    this.banner.show("info", copied ? "Copied. " : "", "This link carries the scenario as it is now.", reach, box);
    box.select();
  }

  private async downloadYaml(): Promise<void> {
    const files = await this.workbench.editing.files();
    const { text, note } = await this.workers.reading.call("yamlFile", files);
    download(files[0].name, "application/yaml", text);
    if (note) this.banner.show("info", note);
  }

  /** The copy opens on the scenario that is open now. */
  private async downloadPage(): Promise<void> {
    await this.workbench.editing.files();
    const { items, current } = this.store;
    const all = [current, ...items.filter((item) => item !== current)].map(({ title, group, draft }) => ({
      title,
      group: group === KEPT ? items[0].group : group,
      draft,
    }));
    download(
      `${stemOf(this.workbench.fileName)}.workbench.html`,
      "text/html",
      workbenchPage(this.bundle, [...all, ...this.starters]),
    );
  }
}

export function start(): Promise<void> {
  return new Page().start();
}
