/** Packs a fight's declared state into a few 32-bit words, and back. */

import { Code, numeral } from "../language/code.js";
import { isIn, Status } from "./fight.js";
import type { Fight, Member } from "./model.js";
import { type Field, type Fields, given, sourceOf } from "./state.js";

/** How much of a member is saved. */
const enum Keep {
  Fate,
  Carried,
  All,
}

const WORD_BITS = 31;

interface Packing {
  readonly words: number;
  /** `places` gives the number under which each member is known. Says whether any value was out of its range. */
  save(holder: unknown, into: Int32Array, at: number, keep: Keep, places: Int32Array): number;
  load(holder: unknown, from: Int32Array, at: number, members: readonly Member[]): void;
}

/** How one value becomes a whole number from 0 to `most`, and comes back. */
function codingOf(
  field: Field,
  holder: unknown,
  index: number,
  members: number,
  place: string,
  code: Code,
): { most: number; saved: string; loaded: (word: string) => string } {
  if (field.kind === "flag") return { most: 1, saved: `(${place} ? 1 : 0)`, loaded: (word) => `${word} !== 0` };
  if (field.kind === "member") {
    const saved = `(${place} === undefined || ${place}.status !== ${Status.Fighting} ? 0 : places[${place}.index] + 1)`;
    return { most: members, saved, loaded: (word) => `${word} === 0 ? undefined : members[${word} - 1]` };
  }
  if (field.options) {
    const options = given(field.options, holder) as readonly unknown[];
    return {
      most: options.length - 1,
      saved: options.length === 1 ? "0" : `${code.ref(options)}.indexOf(${place})`,
      loaded: (word) => `${code.ref(options)}[${word}]`,
    };
  }
  const [min, max] = [
    given(field.min ?? 0, holder, index),
    given(field.max ?? Number.POSITIVE_INFINITY, holder, index),
  ];
  if (max - min >= 2 ** WORD_BITS) return { most: Number.POSITIVE_INFINITY, saved: place, loaded: (word) => word };
  return { most: max - min, saved: `(${place} - ${numeral(min)})`, loaded: (word) => `${word} + ${numeral(min)}` };
}

function packingOf(fields: Fields, holder: object, members: number): Packing {
  const code = new Code();
  /** By `Keep`. */
  const saving: string[][] = [[], [], []];
  const loading: string[] = [];
  /** By word: the bits that are taken. */
  const used: number[] = [];
  for (const [key, field] of Object.entries(fields)) {
    const isList = field.kind === "list";
    const length = isList ? (holder as Record<string, number[]>)[key].length : 1;
    for (let index = 0; index < length; index++) {
      const place = isList ? `h.${key}[${index}]` : `h.${key}`;
      if (!given(field.matters ?? true, holder, index)) {
        if (!field.isFate) loading.push(`${place} = ${sourceOf(field.start, code, index)};`);
        continue;
      }
      const { most, saved, loaded } = codingOf(field, holder, index, members, place, code);
      const bits = most === Number.POSITIVE_INFINITY ? 32 : 32 - Math.clz32(Math.max(0, most));
      const fitting = used.findIndex((taken) => taken + bits <= WORD_BITS);
      const word = fitting < 0 ? used.push(0) - 1 : fitting;
      const keep = field.isFate ? Keep.Fate : given(field.carries ?? false, holder, index) ? Keep.Carried : Keep.All;
      const check = bits < 32 ? `strays |= value >> ${bits};` : "";
      saving[keep].push(`value = ${saved}; ${check} w${word} |= value << ${used[word]};`);
      loading.push(
        `${place} = ${loaded(bits < 32 ? `((w${word} >> ${used[word]}) & ${2 ** bits - 1})` : `w${word}`)};`,
      );
      used[word] += bits;
    }
  }
  const each = (line: (word: number) => string): string => used.map((_, word) => line(word)).join(" ");
  const kept = saving.map((lines, keep) => `if (keep >= ${keep}) {\n${lines.join("\n")}\n}`).join(" ");
  return code.build(`return { words: ${used.length},
    save(h, into, at, keep, places) { let strays = 0, value = 0; ${each((word) => `let w${word} = 0;`)}
      ${kept} ${each((word) => `into[at + ${word}] = w${word};`)} return strays; },
    load(h, from, at, members) { ${each((word) => `const w${word} = from[at + ${word}];`)}\n${loading.join("\n")} } };`);
}

function fightsAgain({ hp, profile: { fights }, fight }: Member): boolean {
  return hp > 0 && fights[fights.length - 1] > fight.stageIndex;
}

interface Part {
  readonly holder: object;
  readonly packing: Packing;
  readonly at: number;
}

export class Saving {
  private readonly state: Int32Array;
  /** The fight's own part and each team's, and then each member's. */
  private readonly shared: Part[];
  private readonly parts: Part[];
  /** Each member's own index, its entry's first, and its place once the members of each entry are sorted. */
  private readonly own: Int32Array;
  private readonly alike: Int32Array;
  private readonly sorted: Int32Array;
  private readonly order: Int32Array;
  private readonly canMerge: boolean;

  constructor(
    private readonly fight: Fight,
    fields: Readonly<Record<"member" | "team" | "fight", Fields>>,
    isSymmetric: boolean,
  ) {
    const { members, teams } = fight;
    let words = 0;
    const part = (holder: object, packing: Packing): Part => {
      words += packing.words;
      return { holder, packing, at: words - packing.words };
    };
    const own = (holder: object, kind: Fields): Part => part(holder, packingOf(kind, holder, members.length));
    this.shared = [own(fight, fields.fight), ...teams.map((team) => own(team, fields.team))];
    this.parts = [];
    for (const member of members) {
      const first = this.parts[member.profile.first];
      this.parts.push(first ? part(member, first.packing) : own(member, fields.member));
    }
    this.state = new Int32Array(words);
    this.own = Int32Array.from(members.keys());
    this.alike = Int32Array.from(members, ({ profile }) => profile.first);
    this.sorted = this.own.slice();
    this.order = this.own.slice();
    this.canMerge = isSymmetric && members.some(({ index, profile }) => index > profile.first);
  }

  save(merged: boolean): Int32Array {
    const { shared, state } = this;
    let places = this.own;
    if (merged && this.canMerge) {
      this.saveMembers(this.own, this.alike);
      places = this.sort();
    }
    let strays = this.saveMembers(places, places);
    for (let index = 0; index < shared.length; index++) {
      strays |= shared[index].packing.save(shared[index].holder, state, shared[index].at, Keep.All, places);
    }
    if (strays !== 0) throw new Error("A value of the fight's state is outside its declared range.");
    return state;
  }

  private saveMembers(rows: Int32Array, places: Int32Array): number {
    const { parts, state, fight } = this;
    let strays = 0;
    for (let index = 0; index < parts.length; index++) {
      const member = fight.members[index];
      const isHere =
        isIn(member) && (fight.present.length === parts.length || member.profile.fights.includes(fight.stageIndex));
      const keep = isHere ? Keep.All : fightsAgain(member) ? Keep.Carried : Keep.Fate;
      strays |= parts[index].packing.save(member, state, parts[rows[index]].at, keep, places);
    }
    return strays;
  }

  /** Puts the members of each entry in the order of their saved words. */
  private sort(): Int32Array {
    const { order, sorted, alike } = this;
    for (let index = 0; index < order.length; index++) {
      let place = index;
      for (; place > alike[index] && this.isAfter(order[place - 1], index); place--) order[place] = order[place - 1];
      order[place] = index;
    }
    for (let place = 0; place < order.length; place++) sorted[order[place]] = place;
    return sorted;
  }

  private isAfter(a: number, b: number): boolean {
    const { state, parts } = this;
    for (let word = 0; word < parts[a].packing.words; word++) {
      const difference = state[parts[a].at + word] - state[parts[b].at + word];
      if (difference !== 0) return difference > 0;
    }
    return false;
  }

  load(state: Int32Array, offset: number): void {
    const { shared, parts, fight } = this;
    for (let index = 0; index < shared.length; index++) {
      shared[index].packing.load(shared[index].holder, state, offset + shared[index].at, fight.members);
    }
    for (let index = 0; index < parts.length; index++) {
      parts[index].packing.load(parts[index].holder, state, offset + parts[index].at, fight.members);
    }
  }
}
