import { NotationError } from "../../../diagnostics/problem.js";
import { add, addSpecial, findPower, type Known, type PrintedAttack, type PrintedSheet } from "./sheet.js";
import { amount, maskBrackets, NONE, ROLL, split } from "./text.js";

/** `2 claws`, and the rest that follows the name. */
type Group = Readonly<{ text: string; count: number; name: string; rest: string }>;
/** `1d3 + poison`. `times` is the 2 of `1d4 x2`. */
type Hit = Readonly<{ text: string; damage: string | number; times: number; rest: string }>;

const USUAL_HUG = "2d8";
const MOST_ATTACKS = 100;
const WEAPON = "weapon|wep|\\w*(?:sword|axe|hammer)|club|mace|spear|dagger|staff|flail|lance|pike|morningstar";
const BODY = "claw|talon|paw|\\w*bite|beak|fist|horn|hoof|hoove|kick|butt|gore|tail|tusk|sting(?:er)?|touch|tentacle";
const ORDINARY = `(?:${WEAPON}|${BODY}|pincer|head|attack|short|long|battle|hand|war)s?\\b`;
const ORDINARY_WORDS = new RegExp(`\\b(?:${ORDINARY}|or|each|all)\\b|[\\s,/().-]`, "gi");
const NOT_MELEE = /\b(?:breath\w*|gaze|spells?|magic$|song|charm|spit|spray|spores?|scream|shriek|special|\w*hug)\b/;
const OR = / or (?!die\b|be\b)/;
const PLUS = /\+(?!\d)|[,&]|\b(?:plus|and)\b/;
const NEXT_GROUP = new RegExp(
  `[,;]|/(?! ?\\d* ?(?:round|turn|day))|(?: and |[+&]) ?(?=\\d+ ?x |(?:\\d+ )?${ORDINARY})`,
);
const NEXT_HIT = new RegExp(`/(?! ?(?:round|rd|turn|level|2 [a-z]))|(?:[,;&]| and ) ?(?=d?\\d|by |${ORDINARY})`);
const GROUP = /^(?:(\d+)(?![\dd-]| to )(?:x| x\b)?)? ?((?:(?!d\d|x ?\d)[\p{L}' -])*)(?:\(?x ?(\d+)\)?)?:? ?(.*)$/iu;
// A term that words follow is no part of the dice, as in "1d4 + 1 point of Strength" and "1 level".
const DICE = `(?!\\d+ (?!each|point|hp|x|to \\d)[a-z])${ROLL}(?:[-+]\\d+(?![\\dd%])| ?[-+] ?${ROLL}(?! ?(?!each)[\\w/]))*`;
const BY_WEAPON = `(?:[a-z-]+ )?(${WEAPON})s?\\b(?: type)?(?: ?([-+] ?\\d+)(?![\\dd]| [a-z]))?`;
const AFTER = `(?: ?\\(?x ?(\\d{1,3})\\)?)?(?: ?(?:points?|hp|damage|dmg))?(?: (?:each|per) ${ORDINARY}| each)?(.*)`;
const HIT = new RegExp(`^(?:(\\d\\d?) ?x ?)?(?:(${DICE})|${BY_WEAPON})${AFTER}`, "i");
const BRACKETED = /^([-+]\d+ ?)?\((.*?)\)(?![^(]*\))(.*)$/;
const NAMED_DICE = new RegExp(`^(?:${ORDINARY}:? ?)+(?:\\((d?\\d[^()]*)\\)|(?=d?\\d))`, "i");

const isOrdinary = (text: string): boolean => text.replace(ORDINARY_WORDS, "") === "";
const unbracket = (text = ""): string => (/^\(_*\]$/.test(maskBrackets(text)) ? text.slice(1, -1).trim() : text);
const total = (groups: readonly Group[]): number => groups.reduce((sum, { count }) => sum + count, 0);

function readGroups(list: string): Group[] {
  const groups = split(list, NEXT_GROUP).map((text): Group => {
    const [, before, name, after, rest] = GROUP.exec(text) ?? [];
    return { text, count: Number(before ?? after ?? 1), name: name.trim().toLowerCase(), rest };
  });
  if (total(groups) > MOST_ATTACKS) throw new NotationError(`"${list}" is over the limit of ${MOST_ATTACKS} attacks.`);
  // "3 (2 claws, bite)" names its attacks in the brackets.
  const named = /^\d+ ?\([^()]*\)$/.test(list) && !/d\d|-\d/.test(list) ? readGroups(unbracket(groups[0].rest)) : [];
  return named.length > 1 && total(named) === groups[0].count ? named : groups;
}

/** Reads the attacks and their damage, which may stand in either text, onto the sheet. */
export function readAttacks(sheet: PrintedSheet, list: string, damage: string | undefined, known: Known): void {
  const attacks: PrintedAttack[] = [];
  const hugs: string[] = [];
  const note = (text: string, played: string): void => add(sheet, "notes", `"${text}" is read as ${played}.`);

  function choose(text: string, index = 0): string {
    const options = split(text, OR);
    const [chosen = ""] = options.splice(index < options.length ? index : 0, 1);
    if (options.length > 0) note(text, chosen);
    for (const other of options) if (/(?!weapon)\b[a-z]{3}/i.test(other)) add(sheet, "not_played", other);
    return chosen;
  }

  function readHit(text: string): Hit {
    const [, before, dice, weapon, bonus, after, rest = text] = HIT.exec(text.replace(NAMED_DICE, "$1")) ?? [];
    if (weapon && !/^(?:by |as |per )?wea?p/i.test(text)) note(text, "a monster's usual weapon");
    if (rest === text && /^[^\p{L}]*\d[^\p{L}]*$/u.test(text)) throw new NotationError(`"${text}" is not dice.`);
    if (bonus) sheet.weapon_damage = Number(amount(bonus));
    // Without a plus, the word in "1d6 poison" may be only the kind of damage.
    const whole = dice && /^ ?(?!plus|and)[a-z]/i.test(rest) && !isOrdinary(rest) ? `${rest} after ${dice}` : rest;
    const damage = weapon ? "weapon" : amount(dice ?? "0");
    return { text, damage, times: Number(before ?? after ?? 1), rest: NONE.test(text) ? "" : whole };
  }

  function readHits(text: string, counts: readonly number[]): Hit[] {
    const isScaled = /^\d*d\d+ ?(?:\/ ?[2-9]|x ?\d+0)$/i.test(text);
    if (isScaled && (counts[0] ?? 1) === 1) return [{ text, damage: amount(text), times: 1, rest: "" }];
    if (isScaled) note(text, "the damage of several attacks");
    const hits = split(text, NEXT_HIT).map(readHit);
    const repeated = hits.flatMap((hit) => Array<Hit>(hit.times).fill(hit));
    if (repeated.length === hits.length || counts.includes(repeated.length)) return repeated;
    if (counts.length > 0 || repeated.length > 9) return hits.map((hit) => ({ ...hit, rest: hit.text }));
    note(text, `${repeated.length} attacks`);
    return repeated;
  }

  function addEffect(text: string, attack?: PrintedAttack): void {
    const power = attack && findPower(sheet, text, known.onHit);
    if (power && power === (attack.on_hit ?? power)) attack.on_hit = power;
    else if (/^(?:1 (?:x )?)?(?:bear ?)?hug\b/i.test(text)) hugs.push(text);
    else if (/\p{L}{2}/u.test(text)) addSpecial(sheet, text, known);
    else if (/\d/.test(text)) add(sheet, "not_played", `${attack?.name ?? "attack"} ${text}`);
  }

  function addAttack({ text, count, name, rest }: Group, hit: Hit): void {
    const single = count > 1 ? name.replace(/ves$/, "f").replace(/(?<=ch|sh)es$|(?<!s)s$/, "") : name;
    const attack: PrintedAttack = { ...(name && { name: single }), damage: hit.damage };
    attacks.push(attack);
    // "1d6 (spear)" only says what strikes, but "1d6 + weapon" adds to it.
    const isName = (effect: string): boolean => (/\+/.test(hit.rest) ? /^all$/i.test(effect) : isOrdinary(effect));
    for (const effect of split(`${hit.rest},${rest}`, PLUS)) if (!isName(effect)) addEffect(unbracket(effect), attack);
    if (attack.damage === 0 && !attack.on_hit) add(sheet, "not_played", `${name ? text : "an attack"}, with no damage`);
    else if (!isOrdinary(name)) note(text, count > 1 ? "ordinary melee attacks" : "one ordinary melee attack");
    else if (/^\D*[^s]s$/.test(text)) note(text, "one attack");
  }

  /** Gives each attack its damage. Without groups, each damage is an attack. */
  function lineUp(typed: readonly Group[], text: string): void {
    const isSure = ({ text, name }: Group, at: number): boolean => at === 0 || /^\d/.test(text) || isOrdinary(name);
    const sure = typed.filter((group, at) => isSure(group, at) && !NOT_MELEE.test(group.name));
    const hits = readHits(text, typed.length > 0 ? [total(typed), total(sure)] : []);
    const all = typed.length > 0 ? [...typed] : [{ text: "", count: hits.length, name: "", rest: "" }];
    const endsInSpecial = sure.length > 0 && sure.at(-1) !== all.at(-1) && hits.length > 1 && hits.at(-1)?.damage === 0;
    const left = endsInSpecial ? [`${all.pop()?.text} (${hits.pop()?.text})`] : [];
    const exact = [all, sure].find((groups) => total(groups) === hits.length);
    const byGroup = [all, sure].find((groups) => groups.length === hits.length);
    const groups = exact ?? byGroup ?? (hits.length === 1 ? sure : undefined);
    const both = `${typed.map((group) => group.text).join(" / ")}" with "${text}`;
    const isSum = /d\d+ ?\+ ?\d*d/i.test(`${hits.map((hit) => hit.damage)}`);
    const isVague = all.some(({ name, count }) => count === 0 || (all.length > 1 && (!name || isSum)));
    if (!groups || (!exact && isVague))
      throw new NotationError(`the attacks do not line up in "${both}". Give one damage for each attack.`);
    const start = attacks.length;
    for (const [index, group] of groups.flatMap((group) => Array<Group>(group.count).fill(group)).entries()) {
      const hit = hits[exact ? index : groups.indexOf(group)] ?? hits[0];
      if (NOT_MELEE.test(group.name)) left.push(NONE.test(hit.text) ? group.text : `${group.text} (${hit.text})`);
      else addAttack(group, hit);
    }
    for (const group of all) if (!groups.includes(group)) left.push(group.text);
    for (const effect of left) addEffect(effect, attacks.at(-1));
    const [added, isEach] = [attacks.slice(start), /\b(?:each|all)\b/i.test(text)];
    const isGuess = (!exact && !isEach && groups.length > 1) || (added.length > 1 && isSum);
    if (isGuess) note(both, added.map((attack) => attack.damage).join(" / "));
    // A power after the last damage is a ghoul's, on every attack, or a scorpion's, on the last alone.
    const [last, ...others] = added.reverse();
    if (others.length === 0 || !last.on_hit || others.some(({ on_hit }) => on_hit)) return;
    const isOnAll = isEach || others.every((other) => other.damage === last.damage);
    for (const other of isOnAll ? others : []) other.on_hit = last.on_hit;
    note(both, `${last.on_hit} on ${isOnAll ? "every attack" : "the last attack alone"}`);
  }

  const options = split(list, OR);
  const melee = options.findIndex((option) => !NOT_MELEE.test(readGroups(unbracket(option))[0]?.name ?? ""));
  const groups = readGroups(unbracket(options.splice(Math.max(0, melee), 1)[0]));
  for (const other of options) addSpecial(sheet, /[a-z]/i.test(other) ? other : `${other} attacks`, known);
  const hasDice = ({ name, rest }: Group): boolean => /^(?:[-+]\d+ )?\(?\d*d\d/.test(rest) || NOT_MELEE.test(name);
  const isInline = damage === undefined || (/\D \(?\d*d\d/.test(list) && groups.every(hasDice));
  if (!isInline && /^\d+ ?(?:-|to|d) ?\d/i.test(list)) throw new NotationError(`"${list}" varies. Give one number.`);
  if (!isInline) lineUp(groups, choose(damage, Math.max(0, melee)));
  else if (damage !== undefined) add(sheet, "notes", `Damage "${damage}" is not read: the attacks have their own.`);
  for (const group of isInline ? groups : []) {
    const [, rest = "", inner = group.rest, after = ""] = BRACKETED.exec(group.rest) ?? [];
    const own = `${choose(inner)}${after}` || (new RegExp(WEAPON).test(group.name) ? group.name : "");
    if (NOT_MELEE.test(group.name) || (!own && attacks.length > 0 && !isOrdinary(group.name))) addEffect(group.text);
    else if (own) lineUp([{ ...group, rest }], own);
    else throw new NotationError(`the attack "${group.text}" has no damage. Write it like 1 bite (1d6).`);
  }
  // A hug belongs to the second of a pair.
  const second = attacks.find(({ name }, index) => index > 0 && name === attacks[index - 1].name);
  const [dice] = /\d*d\d+(?:[-+]\d+)?|\d+-\d+/i.exec(hugs.join()) ?? [];
  if (second && hugs.length > 0) second.hug = dice ?? USUAL_HUG;
  for (const hug of hugs) if (!second) add(sheet, "not_played", hug);
  if (second?.hug && !dice) note(hugs[0], USUAL_HUG);
  sheet.attacks = attacks;
}
