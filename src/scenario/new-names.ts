import { isMapping, type Mapping } from "../diagnostics/data.js";
import { isSlipOf } from "../diagnostics/words.js";
import type { Complain } from "../kernel/contract.js";
import type { Roster, Scenario } from "./scenario.js";
import { sheetsOf } from "./subject.js";

/*
 * A mistyped name in a catalogue adds an entry that nothing uses, and the rule that was meant stays as it was. The run
 * then looks like a test of a change that was never made.
 */

/** How often each name stands in a fight: as a key, as a value or inside a condition. */
export function countMentions(subject: Scenario | Roster): (name: string) => number {
  const sheets = sheetsOf(subject).map(({ sheet }) => ({ ...sheet, name: undefined }));
  const counts = new Map<string, number>();
  for (const word of JSON.stringify([subject.rules, subject.field, subject.fights, sheets]).split(
    /["\s()<>=!]+(?:target\.)?/,
  )) {
    for (const name of new Set([word, ...word.split(/[-+*/,]+(?:target\.)?/)]))
      counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  return (name) => counts.get(name) ?? 0;
}

/** With more keys than this an entry reads as a definition, such as a boar beside the bear, and not as a patch. */
const MOST_KEYS_OF_A_PATCH = 2;

/** A shared rule file may well define what one fight does not use, so only the plainest slips are refused. */
export function checkCatalogues(subject: Scenario | Roster, defaults: Mapping, complain: Complain): void {
  let mentions: ((name: string) => number) | undefined;
  for (const [key, catalogue] of Object.entries(subject.rules)) {
    const shipped = defaults[key];
    if (catalogue === shipped || !isMapping(catalogue) || !isMapping(shipped)) continue;
    for (const [name, entry] of Object.entries(catalogue)) {
      if (Object.hasOwn(shipped, name) || !isMapping(entry) || Object.keys(entry).length > MOST_KEYS_OF_A_PATCH)
        continue;
      const meant = Object.keys(shipped).find((known) => isSlipOf(name, known));
      // `sword2` is a variant, and no slip.
      if (meant === undefined || entry.everyone || /\d$/.test(name)) continue;
      mentions ??= countMentions(subject);
      if (mentions(name) > 1) continue;
      complain(
        ["rules", key, name],
        `"${name}" is a new name in ${key}, and nothing uses it. Did you mean "${meant}"?`,
      );
    }
  }
}
