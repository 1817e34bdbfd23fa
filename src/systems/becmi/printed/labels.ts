import { plain } from "./text.js";

/** What each value is called in a stat line, above a column or as a key. `other` is passed over. */
const LABELS = {
  aac: "aac|asc(?:ending)? (?:ac|armou?r class)|(?:ac|armou?r class) asc(?:ending)?",
  ac: "(?:desc(?:ending)? )?(?:d?ac|armou?r class)(?: desc(?:ending)?)?",
  hd: "hd|hit dic?e",
  hp: "(?:avg |average )?(?:hps?|hit points)(?: avg| average)?",
  thac0: "thac[0oø]",
  speed: "mv|move(?:ment)?(?: rate)?|speed",
  attacks: "(?:# |n[or]\\.? |num(?:ber)? )?(?:of )?(?:attacks?|atks?|att?s?)",
  damage: "damage(?:/attacks?)?|dmg|dam|d",
  saves: "sv|saves?(?: as)?|saving throws?",
  morale: "ml|morale",
  special: "s[ad]|special(?: attacks?| defen[cs]es?| abilit(?:y|ies))?|abilities|notes?",
  type: "(?:monster |creature )?type",
  name: "(?:monster |creature )?name|monster|creature",
  other:
    "al|align?ment|align|xp(?: value|v)?|exp(?:erience)?|tt|trea?sure(?: type)?|hoard(?: class)?|hc|int(?:elligence)?|" +
    "na|(?:# |no\\.? |num(?:ber)? )(?:app\\w*|enc\\w*)|size|terrain|habitat|frequency|source|book|page|id",
};

export type Field = keyof typeof LABELS;

/** Any label, in a group that is named for its field. */
export const LABEL = Object.entries(LABELS)
  .map(([field, words]) => `(?<${field}>${words.replaceAll(" ", " ?")})`)
  .join("|");

const WHOLE_LABEL = new RegExp(`^(?:${LABEL})$`, "i");

export function matchedField(match: RegExpExecArray | null): Field | undefined {
  return (Object.keys(LABELS) as Field[]).find((field) => match?.groups?.[field]);
}

/** The value that a heading or a key names: `HP (Avg)`, `save_as` and `AC [asc]` all name one. */
export function fieldOf(label: string): Field | undefined {
  const spaced = plain(label).replace(/[([]\s*(asc\w*)\.?[)\]]|[([][^()[\]]*[)\]]/gi, " $1");
  return matchedField(WHOLE_LABEL.exec(spaced.replace(/[\s_.:*-]+/g, " ").trim()));
}
