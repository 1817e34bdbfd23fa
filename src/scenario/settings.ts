import { type DataPath, valueAt } from "../diagnostics/data.js";
import { systemOf } from "../systems/registry.js";
import { firstSpot, splitSetting, typedValue, valueFor } from "./change.js";
import { finish } from "./finish.js";
import { countMentions } from "./new-names.js";
import type { Spot } from "./paths.js";
import { clipped, flagPlace, type Place, Problems } from "./place.js";
import { pathsSet } from "./rule-layers.js";
import type { Overrides, Roster, Scenario, Setting } from "./scenario.js";
import { isRoster } from "./subject.js";
import { changeAt, fromValue, layOver, type Node, open, settled, toValue } from "./tree.js";
import { formatValue } from "./write.js";

export { parseVary } from "./vary.js";

/** One checked value, and where it goes. */
interface Change {
  readonly spot: Spot;
  readonly node: Node;
  readonly place: Place;
}

/** `PATH=VALUE`, as `--set` takes it. */
export function formatSetting({ path, value }: Setting): string {
  return `${path}=${formatValue(value)}`;
}

function applied(draft: Node, { spot, node }: Change): Node {
  let result: Node | undefined = draft;
  for (const { address, value } of spot.spelledOut) {
    result = changeAt(result, address, (old) => (old && open(old).kind !== "scalar" ? old : settled(value)));
  }
  // A null for a key that a sheet does not write is kept, in case it was meant for what the bestiary gives.
  const isSheetKey = spot.address.at(-3) === "combatants";
  return changeAt(result, spot.address, (old) =>
    old ? layOver([old, node]) : (layOver([node]) ?? (isSheetKey ? node : undefined)),
  ) as Node;
}

/** An address as a designer would write it. */
function pathOf(subject: Scenario | Roster, address: DataPath): string {
  const [root, ...rest] = address;
  const nameAt = (length: number): unknown => valueAt(subject, [...address.slice(0, length), "name"]);
  if (root === "field") return rest.join(".");
  if (root === "fights") return [root, nameAt(2), ...address.slice(2)].join(".");
  if (isRoster(subject) && root === "combatants") return ["roster", nameAt(2), ...address.slice(2)].join(".");
  return (root === "sides" && address.length >= 4 ? [root, nameAt(2), nameAt(4), ...address.slice(4)] : address).join(
    ".",
  );
}

/** A trait that everyone has is in play at once, and so may be a whole new action or preset. */
function needsNoMention({ address }: Spot, draft: Node): boolean {
  const [root, key, name] = address;
  if (root !== "rules") return false;
  if (key === "traits") return valueAt(toValue(draft), [root, key, name, "everyone"]) === true;
  return (key === "actions" || key === "presets") && address.length === 3;
}

/** A change of the rules may add an action or a stat, which the changes after it can name. */
function changesOf<T>(
  subject: Scenario | Roster,
  items: readonly T[],
  read: (subject: Scenario | Roster, item: T) => Change | undefined,
): (Change | undefined)[] {
  let soFar = subject;
  return items.map((item) => {
    const change = read(soFar, item);
    const [root, key] = change?.spot.address ?? [];
    if (change && root === "rules" && [undefined, "actions", "stats"].includes(key as string)) {
      soFar = toValue(applied(settled(soFar), change)) as unknown as Scenario;
    }
    return change;
  });
}

function withChanges<T extends Scenario | Roster>(
  subject: T,
  found: readonly (Change | undefined)[],
  problems: Problems,
): T {
  const changes = found.filter((change) => change !== undefined);
  const ownRules = changes.flatMap(({ spot: { address }, node }) => {
    if (address[0] !== "rules") return [];
    // A list is one rule, however much of it is set.
    const item = address.findIndex((key) => typeof key === "number");
    return item < 0 ? pathsSet([node], address.slice(1).join(".")) : [address.slice(1, item).join(".")];
  });
  const start =
    ownRules.length === 0 ? subject : { ...subject, ownRules: [...new Set([...subject.ownRules, ...ownRules])] };
  const draft = changes.reduce(applied, settled(start));
  const mentions = changes.some(({ spot }) => spot.newName) ? countMentions(toValue(draft) as unknown as T) : undefined;
  for (const { spot, place } of changes) {
    // A path may bring a new name only if something besides itself mentions it.
    if (spot.newName && mentions && mentions(spot.newName.name) < 2 && !needsNoMention(spot, draft))
      problems.add(place, spot.newName.unknown());
  }
  problems.throwIfAny();
  const all = flagPlace(changes.map(({ place }) => place.origin).join(" "));
  problems.fallback = all;
  return finish<T>(draft, systemOf(subject), problems, (address, message) =>
    problems.add(all, `${pathOf(subject, address)}: ${message}`),
  );
}

function changeOf(subject: Scenario | Roster, setting: Setting, flag: string, problems: Problems): Change | undefined {
  const place = flagPlace(clipped(flag, 200));
  const [spot] = firstSpot(subject, [setting.path], place, problems) ?? [];
  const node = spot && valueFor(spot, fromValue(setting.value, place), problems);
  return spot && node && { spot, node, place };
}

function typedChange(subject: Scenario | Roster, text: string, problems: Problems): Change | undefined {
  const place = flagPlace(`--set ${clipped(text, 200)}`);
  const [spot, value = ""] = splitSetting(text, subject, place, problems) ?? [];
  const node = spot && valueFor(spot, typedValue(value, spot, place, problems), problems);
  return spot && node && { spot, node, place };
}

/**
 * A copy with some values changed, checked like a file. A mapping is merged into what is there, and null removes a key.
 * All that is not named is shared with the original.
 */
export function withSettings<T extends Scenario | Roster>(subject: T, settings: readonly Setting[]): T {
  if (settings.length === 0) return subject;
  const problems = new Problems();
  const flag = ({ path, value }: Setting): string =>
    `${path}=${typeof value === "object" ? JSON.stringify(value) : value}`;
  return withChanges(
    subject,
    changesOf(subject, settings, (soFar, setting) => changeOf(soFar, setting, flag(setting), problems)),
    problems,
  );
}

/** Applies `--set`, then `--seed` and `--trials`. */
export function withOverrides<T extends Scenario | Roster>(subject: T, { set = [], seed, trials }: Overrides): T {
  const problems = new Problems();
  const changes = changesOf(subject, set, (soFar, text) => typedChange(soFar, text, problems));
  for (const [path, value] of Object.entries({ seed, trials })) {
    if (value !== undefined) changes.push(changeOf(subject, { path, value }, `--${path}`, problems));
  }
  return changes.length === 0 ? subject : withChanges(subject, changes, problems);
}

/** Reads `PATH=VALUE`, and gives both in their usual spelling. Whether the fight then holds up is for `withSettings`. */
export function parseSetting(text: string, subject: Scenario | Roster): Setting {
  const problems = new Problems();
  const change = typedChange(subject, text, problems);
  if (!change || problems.any) throw problems.error();
  return { path: change.spot.path, value: toValue(change.node) };
}
