import Papa from "papaparse";
import { InputError } from "../../../diagnostics/problem.js";
import { fieldOf } from "./labels.js";
import { type Cell, type ListedMonster, nameApart, nameOf, type Reading, readMonster, refusal } from "./monster.js";
import type { Known } from "./sheet.js";

const COLUMN = "(?:a?ac|armou?r[\\s_]*class|h[dp]|hit[\\s_]*(?:dic?e|points))(?: ?[([].{0,20}?[)\\]])?";
const HEADER = new RegExp(`^(?:(?:"[^"]{0,80}"|[^"\\n])*[,;\\t|])?[" ]*${COLUMN}[" ]*(?:[,;\\t|].*)?$`, "im");
// A quote that opens a cell and is not closed would take in the rows after it.
const OPENING_QUOTE = /(?<=^|[,;\t|])(?:("[^"]*(?:""[^"]*)*" *)(?=[,;\t|]|$)|")/gm;
const FIVE_SAVES = /^[dp].*\nw.*\n[pts].*\n(?:b|dragon).*\n[sr]/i;

/** Reads a CSV text with one monster to a row. Throws an `InputError` only if it has no header. */
export function readTable(typed: string, known: Known): ListedMonster[] {
  const text = typed.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  const found = HEADER.exec(text);
  if (!found) throw new InputError("no row names the columns. Give the table a header such as Name, AC, HD, Damage.");
  // A title above the header, or a comma in each name, would mislead the search for the separator.
  const body = text.slice(found.index).replace(OPENING_QUOTE, (_, closed) => closed ?? "“");
  const delimitersToGuess = [",", ";", "\t", "|"].filter((mark) => found[0].includes(mark));
  const { data } = Papa.parse<string[]>(body.trimEnd(), { newline: "\n", delimitersToGuess });
  const labels = data[0].map((label, index) => label.replace(/\s+/g, " ").trim() || `column ${index + 1}`);
  const fields = labels.map(fieldOf);
  const nameAt = fields.includes("name") ? fields.indexOf("name") : fields.findIndex((it) => !it || it === "type");
  const short = labels.map((label) => label.replace(/^(?:(?:saves?|sv|vs|magic)[\W_]*)+/i, ""));
  const savesAt = short.findIndex((_, index) => FIVE_SAVES.test(short.slice(index, index + 5).join("\n")));
  const readRow = (row: string[]): Reading => {
    if (fields.at(-1) === "special") row.push(row.splice(labels.length - 1).join(", "));
    if (row.slice(labels.length).join("").trim() !== "")
      return refusal("it has more cells than the header. Put a cell that holds the separator in quotes.");
    const cells = labels.map((label, at): Cell => ({ field: fields[at], label, text: row[at] ?? "", offset: 0 }));
    if (nameAt >= 0) cells[nameAt] = { ...cells[nameAt], field: "name" };
    const five = savesAt < 0 ? [] : cells.splice(savesAt, 5).map((cell) => cell.text);
    if (/\d/.test(five.join(""))) cells.unshift({ field: "saves", label: "Saves", text: five.join(" "), offset: 0 });
    return readMonster(row[nameAt] ?? "", cells, known);
  };
  const above = text.slice(0, found.index).split("\n").length;
  let next = above;
  const monsters = data.flatMap((row, index): ListedMonster[] => {
    const place = { line: next, row: above + index };
    next += row.join("").split("\n").length;
    if (!/[^-:\s]/.test(row.join("")) || row.join() === data[0].join()) return [];
    return [{ name: nameOf(row[nameAt] ?? ""), ...place, read: () => readRow([...row]) }];
  });
  return nameApart(monsters);
}
