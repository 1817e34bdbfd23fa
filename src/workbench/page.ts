import { CHART_DEFS } from "../report/render/html.js";
import { REPORT_CSS } from "../report/render/style.js";
import { type Bundle, type Offered, PARTS, workbenchPage } from "../report/workbench-page.js";
import { type Crew, hireCrew } from "./crew.js";
import { carriesDraft, fromFragment, toFragment } from "./link.js";
import { isEdited, Shelf } from "./shelf.js";
import { Banner } from "./ui/banner.js";
import { button, download, el, offer } from "./ui/dom.js";
import { errorText } from "./ui/messages.js";
import { Workbench } from "./workbench.js";

const UNSAVED = "This browser will not keep your edits. Download the YAML or copy a link before you close the page.";

function textOf(part: keyof typeof PARTS): string {
  return document.getElementById(PARTS[part])?.textContent ?? "";
}

/** All around the workbench: which scenario is open, and the ways to take it elsewhere. */
class Page {
  private readonly bundle: Bundle = { script: textOf("script"), style: textOf("style") };
  private readonly offered: readonly Offered[] = JSON.parse(textOf("scenarios"));
  private readonly crew: Crew = hireCrew(this.bundle.script);
  private readonly banner = new Banner();
  private readonly shelf = new Shelf(
    this.offered,
    location.pathname,
    () => localStorage,
    () => this.banner.show("warning", UNSAVED),
  );
  private readonly workbench = new Workbench(this.crew, this.shelf, {
    edited: () => this.changed(),
    named: (name) => this.name(name),
  });
  private readonly picker = el("select", { "aria-label": "Scenario to open" });
  private readonly revertButton = button("Revert", () => this.revert(), {
    title: "Go back to the scenario as it came",
  });
  private readonly title = el("h1");

  async start(): Promise<void> {
    const { inputs, outputs } = this.workbench;
    document.head.prepend(el("style", {}, REPORT_CSS));
    document.body.insertAdjacentHTML("beforeend", CHART_DEFS);
    document.body.append(
      this.header(),
      this.banner.element,
      el("main", {}, outputs.scoreboard.element, inputs.element, outputs.element),
    );
    this.picker.addEventListener("change", () => {
      this.shelf.open(this.picker.value);
      this.banner.close();
      this.workbench.load();
    });
    addEventListener("hashchange", () => carriesDraft(location.hash) && this.open());
    addEventListener("unhandledrejection", ({ reason }) => this.banner.show("bad", errorText(reason)));
    await this.open();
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
        title: "This workbench with your edits in it, to send to someone",
      }),
    );
    return el(
      "header",
      {},
      el("span", { class: "brand" }, el("b", {}, "fairfight"), " workbench"),
      this.title,
      el("div", { class: "picker" }, this.picker, this.revertButton),
      downloads,
      button("Copy link", () => this.copyLink()),
    );
  }

  private async open(): Promise<void> {
    if (carriesDraft(location.hash)) {
      try {
        this.shelf.receive(await fromFragment(location.hash));
        // The shelf has it now. Left in the address, it would come back over any edits at the next reload.
        history.replaceState(null, "", location.href.split("#")[0]);
      } catch (error) {
        this.banner.show("bad", errorText(error));
      }
    }
    this.workbench.load();
  }

  private changed(): void {
    const { items, current } = this.shelf;
    const choices = items.map((item) => ({
      value: item.id,
      group: item.group,
      label: `${item.title}${isEdited(item) ? " (edited)" : ""}`,
    }));
    offer(this.picker, choices, current.id);
    this.revertButton.hidden = !isEdited(current);
    // A link or an offer to undo is about the draft as it was.
    if (this.banner.element.querySelector(".info")) this.banner.close();
  }

  private name(name: string): void {
    this.title.textContent = name;
    document.title = `${name} · fairfight workbench`;
  }

  private revert(): void {
    const { original, draft } = this.shelf.current;
    const replace = (replacement: typeof draft): void => {
      this.shelf.edit(replacement);
      this.workbench.load();
    };
    replace(original);
    const undo = button("Bring my edits back", () => replace(draft));
    this.banner.show("info", "The scenario is as it came. ", undo);
    undo.focus();
  }

  private async copyLink(): Promise<void> {
    const link = location.href.split("#")[0] + (await toFragment(this.workbench.draft));
    const box = el("input", { type: "text", readonly: true, value: link, "aria-label": "Link" });
    const copied = await navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    const reach =
      location.protocol === "file:" &&
      " It names a file on this computer: to send your work to someone, download the page.";
    this.banner.show("info", copied ? "Copied. " : "", "This link carries the scenario and your changes.", reach, box);
    box.select();
  }

  private async downloadYaml(): Promise<void> {
    const { draft } = this.workbench;
    const { text, note } = await this.crew.clerk.call("yamlFile", draft);
    download(draft.files[0].name, "application/yaml", text);
    if (note) this.banner.show("info", note);
  }

  private downloadPage(): void {
    const { draft } = this.shelf.current;
    const title = this.title.textContent || this.shelf.current.title;
    const [{ group }, ...others] = this.offered;
    download(
      `${this.workbench.fileStem}.workbench.html`,
      "text/html",
      workbenchPage(this.bundle, [{ title, group, draft }, ...others]),
    );
  }
}

export function start(): Promise<void> {
  return new Page().start();
}
