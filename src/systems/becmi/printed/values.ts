import { NotationError } from "../../../diagnostics/problem.js";
import { add, type PrintedSheet } from "./sheet.js";
import { amount, ROLL } from "./text.js";

// biome-ignore format: the fields read best as one list
const EXAMPLES = {
  ac: "5 or 6 [13]", aac: "14", thac0: "17", morale: "8, from 2 to 12", hd: "2, 4+1, 1-1 or 1/2", speed: "120' (40')",
  hp: "9, 2d8 or a list such as 5, 4, 3", saves: "F2, Normal man or D12 W13 P14 B15 S16",
};
type Value = keyof typeof EXAMPLES;
/** With `isChoice`, the text could mean something else. With `false`, the next form is tried. */
type Meaning = (match: string[], label: string) => (PrintedSheet & { isChoice?: boolean }) | false;

const DICE = `${ROLL}(?: ?[-+] ?\\d+)?`;
const END = "(?![.,]?\\d| ?d\\d)";
const FEET = " ?(?:'|ft\\.?|feet)?";
const RATE = `(?:(\\d+)${FEET} ?)?\\( ?(\\d+)${FEET} ?\\)`;
const ON_FOOT = `(?:(?:m|move|walk|ground|land):? ?)?${RATE}(?! ?(?:fly|swim|burrow|climb|glid)\\w* ?(?:$|[,/]))`;
const FIVE_SAVES = `${Array(5).fill("[a-z]*:? ?(\\d+)").join("[ ,/]+")}(?: ?\\([^()]{1,12}\\))?`;
const CLASS = "f(?:ighter|tr)?|c(?:leric)?|m(?:agic.?user|age|-?u)?|t(?:hief)?|d(?:warf)?|e(?:lf)?|h(?:alfling)?";

/** A lone figure may be the inches of the table top, feet a turn or feet a round. */
function loneSpeed(figure: number, unit = figure < 30 && figure % 3 === 0 ? '"' : "'"): number {
  return unit === '"' ? Math.round((figure * 10) / 3) : figure > 30 && figure % 30 === 0 ? figure / 3 : figure;
}

/** Other games put other things in the brackets, which shows in a figure that is not a third of the first. */
function bracketedSpeed([, whole, feet]: string[]): ReturnType<Meaning> {
  return { speed: +feet, isChoice: Math.abs(+whole / 3 - +feet) >= 5 };
}

/** Patterns for the start of a value, in the order in which they are tried. */
// biome-ignore format: one form to a line
const FORMS: [Value, string, Meaning][] = [
  ["ac", `(-? ?\\d\\d?)${END}(?: ?\\[\\d+\\])?`, ([, ac]) => ({ ac: Number(amount(ac)) })],
  ["aac", `\\[?(\\d\\d?)${END}\\]?`, ([, aac]) => ({ aac: +aac })],
  ["thac0", `(1?\\d|2[01])${END}(?: ?\\[[-+]?\\d+\\])?`, ([, thac0]) => ({ thac0: +thac0 })],
  ["morale", `(1[0-2]|[2-9])${END}`, ([, score]) => ({ morale: +score })],
  ["hd", `(${DICE}) ?(?:hp|(?:hit )?points?)`, ([, hp]) => ({ hp: amount(hp) })],
  ["hd", `(?!\\d+d8\\b)(?=\\d*d)${DICE}`, ([hp]) => ({ hp: amount(hp), isChoice: true })],
  ["hd", "([1-9]\\d*) ?(?:-|to) ?(\\d+)", ([, least, most]) => +most > +least && { hd: +least, isChoice: true }],
  ["hd", "([1-9]) ?/ ?(\\d+)", ([, part, of]) => +part < +of && { hd: `${part}/${of}`, isChoice: +part > 1 }],
  ["hd", "0?[.,](5|25|125)0*$", ([, digits]) => ({ hd: `1/${1 / Number(`.${digits}`)}` })],
  ["hd", `([1-9]\\d{0,2})(?:d8)?${END}( ?[-+] ?\\d+${END})?`, ([, dice, plus = ""]) => ({ hd: amount(dice + plus) })],
  ["hp", "([1-9]\\d*)([.,])\\d+$", ([, hp, dot], label) => /\.|av/i.test(dot + label) && { hp: +hp, isChoice: true }],
  ["hp", "\\d+(?:(?:,? and |, ?| & )\\d+)+(?![\\dd])", ([all]) =>
    ({ hp: all.split(/\D+/).map(Number), isChoice: /^\d+,5$/.test(all) })],
  ["hp", `(${DICE})(?: ?hp)?(?: ea(?:ch|\\.)?)?`, ([, hp]) => ({ hp: amount(hp) })],
  ["speed", ON_FOOT, bracketedSpeed],
  ["speed", `.*[,/] ?${ON_FOOT}`, ([, , feet]) => ({ speed: +feet, isChoice: true })],
  ["speed", `(?:[a-z]+:? ?)?${RATE}(?: [a-z]+ing$)?`, bracketedSpeed],
  ["speed", `(?:[a-z]+:? ?)?(\\d+)${END}(?! ?-)(?: ?("|'|ft\\.?|feet))?`, ([, figure, unit]) =>
    ({ speed: loneSpeed(+figure, unit), isChoice: +figure > 0 })],
  ["saves", `(?=[^a-z]*(?:$|\\()|d.*w.*p.*b.*[sr])${FIVE_SAVES}`, ([, ...five]) => ({ saves: five.map(Number) })],
  ["saves", "(?:as )?(?:n[mh]|normal (?:hu)?man|f(?:ighter)?:? ?0|0.level(?: human)?)\\b", () => ({ save_as: "NM" })],
  ["saves", `(?:as )?(${CLASS})[-:. ]*(?:level )?([1-9]\\d?)${END}(?!,? ?w\\d)`, ([, word, level]) =>
    ({ save_as: word[0].toUpperCase() + level })],
  ["saves", "([a-z][a-z_]+)[: ]+(\\d+)$", ([, own, level]) => ({ save_as: `${own} ${level}` })],
];
const COMPILED = FORMS.map(([field, start, meaning]) => ({ field, start: new RegExp(`^(?:${start})`, "i"), meaning }));

/** Reads one printed value onto the sheet. If only its start is understood, a note says so. */
export function readValue(sheet: PrintedSheet, field: Value, label: string, text: string): void {
  for (const form of COMPILED) {
    const match = form.field === field && form.start.exec(text);
    const meant = match && form.meaning(match, label);
    if (!meant) continue;
    const { isChoice, ...keys } = meant;
    const played = Object.entries(keys)[0].join(" ");
    if (isChoice || match[0] !== text) add(sheet, "notes", `${label} "${text}" is read as ${played}.`);
    Object.assign(sheet, keys);
    return;
  }
  if (/^(?:special|vari(?:es|able)|see\b.*|\?+)$/i.test(text)) add(sheet, "notes", `${label} "${text}" is not read.`);
  else throw new NotationError(`${label} "${text}" cannot be read. Write it like ${EXAMPLES[field]}.`);
}
