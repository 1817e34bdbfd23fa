import type { Adaptation } from "../../experiments/adapt.js";
import type { PriorityList } from "../../experiments/tactics/playbook.js";
import { formatEntry } from "../../kernel/policy-entry.js";
import { joinWords } from "../../kernel/words.js";
import { type Subject, sheetsOf } from "../../scenario/subject.js";
import { type Block, code, details, paragraph, section } from "../document.js";

const MOST_NAMED = 8;

export function policyCode(list: PriorityList): Block {
  return code(
    list.length > 0 ? `policy:\n${list.map((entry) => `  - ${formatEntry(entry)}`).join("\n")}` : "policy: []",
    "yaml",
  );
}

/** In listed order, which an object does not keep for names such as `2` and `1`. */
export function listedPolicies(subject: Subject, { policies = {} }: Partial<Adaptation>): Map<string, PriorityList> {
  const names = sheetsOf(subject).map(({ sheet }) => sheet.name);
  return new Map(names.filter((name) => Object.hasOwn(policies, name)).map((name) => [name, policies[name]]));
}

/** No interval allows for this, so it stands beside the figures that are read first. */
export function withSearchLuck(verdict: string, hasAdapted: boolean): string {
  const doubt =
    "The search for better play has luck of its own, which can be worth five points or more: try another seed.";
  return hasAdapted ? `${verdict} ${doubt}` : verdict;
}

/** Who found better play under each variant, if play was let adapt. */
export function adaptedSection(
  variants: readonly (readonly [label: string, subject: Subject, adaptation: Partial<Adaptation>])[],
): Block[] {
  const blocks = variants.flatMap(([label, subject, adaptation]): Block[] => {
    if (!adaptation.policies) return [];
    const found = listedPolicies(subject, adaptation);
    if (found.size === 0) return [paragraph(`${label}: nobody found better play.`)];
    const lists = [...found].flatMap(([name, list]) => [paragraph({ strong: name }), policyCode(list)]);
    return [
      paragraph(`${label}: ${joinWords([...found.keys()], MOST_NAMED)} found better play.`),
      details("The lists", ...lists),
    ];
  });
  const muted =
    "The figures hold for the lists that were found, which the JSON output has. Another seed may find others, and no range here allows for that.";
  return blocks.length > 0 ? [section("How play adapted", ...blocks, paragraph({ muted }))] : [];
}
