import { LIMITS } from "../diagnostics/limits.js";
import { foldKeyword, nearestName, unknownName } from "../diagnostics/names.js";
import { Words } from "../diagnostics/words.js";
import type { Reading } from "./files.js";
import { type Library, listedSheets, readSheet, textAt } from "./library.js";
import { clipped, type Place, quoted } from "./place.js";
import { childOf, isNull, type List, layOver, type Node, scalar, type Table, table, withChild } from "./tree.js";
import { TOO_MANY_COMBATANTS } from "./yaml-tokens.js";

/** Words that a game's own keys take where they could also take a side's name. */
const RESERVED_SIDES = ["none", "roll"];

/** The nulls are kept for now, since the bestiary lies further below. */
function withRemovals(layers: readonly Table[]): Table {
  const sheet = layOver(layers) as Table;
  const removals = layers.flatMap(({ entries }) => [...entries].filter(([, { node }]) => isNull(node)));
  return { ...sheet, entries: new Map([...removals, ...sheet.entries]) };
}

/** Reads combatants, each laid over all that it extends. */
export class Cast {
  private readonly shelved: Words<string>;
  private readonly beasts: Words<string>;
  private listed = 0;

  constructor(
    private readonly library: Library,
    bestiary: readonly string[],
    private readonly reading: Reading,
  ) {
    this.shelved = Words.of([...library.combatants.keys(), ...library.rows.keys()]);
    this.beasts = Words.of(bestiary);
  }

  /** One side or a roster. */
  list(node: Node, owner: string, place: Place | undefined): List {
    const written = listedSheets(node, this.reading);
    const past = written[LIMITS.combatants - this.listed];
    if (past) throw this.reading.problems.fatal(past.place, TOO_MANY_COMBATANTS);
    this.listed += written.length;
    const lostSome = node.kind === "list" && node.flawed;
    if (written.length === 0 && !lostSome) this.reading.problems.add(place, `${owner} needs at least one combatant.`);
    const items = written.map((one) => this.combatant(one)).filter((sheet) => sheet !== undefined);
    return { kind: "list", items, place, flawed: lostSome || items.length < written.length };
  }

  sides(node: Node, place: Place | undefined): List {
    const { problems } = this.reading;
    // Each side is sometimes typed as an item of a list.
    const tables = node.kind === "list" ? node.items : [node];
    const sides = tables.flatMap((one) => (one.kind === "table" ? [...one.entries] : []));
    if (!tables.every((one) => one.kind === "table")) {
      problems.add(place, "sides must be a mapping of two names, each with its list of combatants.");
    } else if (sides.length !== 2 && !tables.some((one) => one.flawed)) {
      const found = clipped(sides.map(([name]) => name).join(", "), 200);
      problems.add(
        sides[2]?.[1].place ?? place,
        `a fight has two sides, and this one has ${sides.length}${found && `: ${found}`}.`,
      );
    }
    const items = sides.map(([typed, entry], index) => {
      const name = typed.trim();
      if (name === "" || RESERVED_SIDES.includes(foldKeyword(name))) {
        problems.add(entry.place, `a side cannot be named ${quoted(name)}, which has a meaning of its own. Rename it.`);
      } else if (index === 1 && name === sides[0][0].trim()) {
        problems.add(entry.place, `both sides are named ${quoted(name)}. Rename one.`);
      }
      const combatants = this.list(entry.node, `the side ${quoted(name)}`, entry.place);
      return table({ name: scalar(name, entry.place), combatants }, entry.place);
    });
    return { kind: "list", items, place };
  }

  private combatant(node: Node): Table | undefined {
    const own = readSheet(node, this.reading);
    if (!own) return undefined;
    const sheet = this.extended(own);
    if (textAt(own, "name") !== undefined) return sheet;
    const from = childOf(own, "from")?.node;
    const name = textAt(sheet, "name") ?? textAt(own, "from");
    if (name !== undefined) return withChild(sheet, "name", scalar(name, from?.place));
    if (!own.flawed) this.reading.problems.add(node.place, 'a combatant needs the key "name".');
    return withChild({ ...sheet, flawed: true }, "name", scalar(`(combatant at ${node.place?.offset})`, node.place));
  }

  /** Follows `from` through the libraries. Only a bestiary's name is left in it, for the system to fill in. */
  private extended(own: Table): Table {
    const layers = [own];
    const trail: string[] = [];
    for (let from = textAt(own, "from"); from !== undefined; from = textAt(layers[0], "from")) {
      const place = childOf(layers[0], "from")?.node.place;
      const [shelved, beast] = [this.shelved.find(from), this.beasts.find(from)];
      const isCycle = shelved !== undefined && trail.includes(shelved);
      // A library's `Goblin` may extend the bestiary's `goblin`.
      if (beast !== undefined && (shelved === undefined || shelved === trail.at(-1))) {
        return withChild(withRemovals(layers), "from", scalar(beast, place));
      }
      const { rows, combatants } = this.library;
      const sheet = rows.get(shelved ?? "")?.read() ?? (combatants.get(shelved ?? "")?.node as Table);
      const badRow = sheet && "message" in sheet ? sheet : undefined;
      if (shelved === undefined || badRow || isCycle || trail.length === LIMITS.nesting) {
        if (badRow) this.reading.problems.include(badRow);
        else this.refuse(from, shelved, trail, place);
        return withChild({ ...(layOver(layers) as Table), flawed: true }, "from", undefined);
      }
      trail.push(shelved);
      layers.unshift(this.withoutRivals(sheet as Table, layers));
    }
    return withChild(layOver(layers) as Table, "from", undefined);
  }

  private withoutRivals(inherited: Table, above: readonly Table[]): Table {
    const isGiven = (key: string): boolean => above.some(({ entries }) => entries.has(key));
    const beaten = this.reading.system.printed?.rivals.filter((keys) => keys.some(isGiven)).flat() ?? [];
    return beaten.reduce((sheet, key) => withChild(sheet, key, undefined), inherited);
  }

  private refuse(from: string, shelved: string | undefined, trail: readonly string[], place: Place | undefined): void {
    const { problems, files } = this.reading;
    const names = [...this.shelved.names, ...this.beasts.names];
    if (shelved !== undefined && trail.includes(shelved)) {
      const cycle = [...trail.slice(trail.indexOf(shelved)), shelved].map((name) => clipped(name));
      problems.add(place, `these extend each other in a cycle of \`from\`: ${cycle.join(" → ")}.`);
    } else if (shelved !== undefined) {
      problems.add(place, `\`from\` is over the limit of ${LIMITS.nesting} levels.`);
    } else if (!files.incomplete && !problems.lostNames.has(foldKeyword(from))) {
      const needsLibrary = this.shelved.names.length === 0 && nearestName(from, names) === undefined;
      const advice = needsLibrary ? " To extend one of your own, list its file under `library`." : "";
      problems.add(place, unknownName("library or bestiary entry", clipped(from), names) + advice);
    }
  }
}
