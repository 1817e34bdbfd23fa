/** Packs a fight's declared state into a few 32-bit words, and back. */

import { Code, numeral } from "../language/code.js";
import { isIn, Status } from "./fight.js";
import type { Fight, Member } from "./model.js";
import { type Field, type Fields, given, sourceOf } from "./state.js";
import { Watched, type WatchedField, watching } from "./watching.js";

/** How much of a member is saved. */
const enum Keep {
  Fate,
  Carried,
  All,
}

const WORD_BITS = 31;

/** Where a watched field lies in its member's words. */
interface Span {
  readonly bit: number;
  readonly keep: Keep;
  readonly word: number;
  readonly mask: number;
}

interface Packing {
  readonly words: number;
  readonly spans: readonly Span[];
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

/** `source` is how generated code gets from what it is handed, `whole`, to this holder. */
interface Section {
  readonly fields: Readonly<Record<string, WatchedField>>;
  readonly holder: object;
  readonly source: string;
}

function packingOf(sections: readonly Section[], members: number): Packing {
  const code = new Code();
  /** By `Keep`. */
  const saving: string[][] = [[], [], []];
  const loading: string[] = [];
  /** By word: the bits that are taken. */
  const used: number[] = [];
  const spans: Span[] = [];
  for (const { fields, holder, source } of sections) {
    for (const lines of [...saving, loading]) lines.push(`h = ${source};`);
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
        if (field.bit) spans.push({ bit: field.bit, keep, word, mask: (2 ** bits - 1) << used[word] });
        used[word] += bits;
      }
    }
  }
  const each = (line: (word: number) => string): string => used.map((_, word) => line(word)).join(" ");
  const kept = saving.map((lines, keep) => `if (keep >= ${keep}) {\n${lines.join("\n")}\n}`).join(" ");
  const functions = code.build<Pick<Packing, "save" | "load">>(`return {
    save(whole, into, at, keep, places) { let h, strays = 0, value = 0; ${each((word) => `let w${word} = 0;`)}
      ${kept} ${each((word) => `into[at + ${word}] = w${word};`)} return strays; },
    load(whole, from, at, members) { let h; ${each((word) => `const w${word} = from[at + ${word}];`)}\n${loading.join("\n")} } };`);
  return { ...functions, words: used.length, spans };
}

function keepOf(member: Member): Keep {
  const { present, members, stageIndex } = member.fight;
  if (isIn(member) && (present.length === members.length || member.profile.fights.includes(stageIndex)))
    return Keep.All;
  const { fights } = member.profile;
  return member.hp > 0 && fights[fights.length - 1] > stageIndex ? Keep.Carried : Keep.Fate;
}

/** Calls each packing in turn. Written out, each call has one callee, which the engine can then inline. */
interface Packer {
  /** Puts each member's words where `starts` says for the one whose index is in `rows`. */
  saveMembers(
    members: readonly Member[],
    into: Int32Array,
    starts: Int32Array,
    rows: Int32Array,
    places: Int32Array,
  ): number;
  saveShared(fight: Fight, into: Int32Array, places: Int32Array): number;
  load(fight: Fight, from: Int32Array, at: number, members: readonly Member[]): void;
}

function packerOf(shared: Packing, packings: readonly Packing[], starts: Int32Array): Packer {
  const code = new Code();
  const saves = packings.map(({ save }, index) => {
    const member = `members[${index}]`;
    return `strays |= ${code.call(save, member, "into", `starts[rows[${index}]]`, code.call(keepOf, member), "places")};`;
  });
  const loads = packings.map(({ load }, index) =>
    code.call(load, `members[${index}]`, "from", `at + ${starts[index]}`, "members"),
  );
  return code.build(`return {
    saveMembers(members, into, starts, rows, places) { let strays = 0;\n${saves.join("\n")} return strays; },
    saveShared: (fight, into, places) => ${code.call(shared.save, "fight", "into", 0, Keep.All, "places")},
    load(fight, from, at, members) { ${code.call(shared.load, "fight", "from", "at", "members")};\n${loads.join(";\n")} } };`);
}

export class Saving {
  private readonly state: Int32Array;
  private readonly packer: Packer;
  /** Where each member's words start, after those of the fight and its teams, and last where they end. */
  private readonly starts: Int32Array;
  /** Each member's own index, its entry's first, and its place once the members of each entry are sorted. */
  private readonly own: Int32Array;
  private readonly alike: Int32Array;
  private readonly sorted: Int32Array;
  private readonly order: Int32Array;
  private readonly canMerge: boolean;
  /** The watched members whose words stay in their place. Where those of an entry are sorted, all their fields bear on that. */
  private readonly watched: readonly { member: Member & Watched; spans: readonly Span[] }[];
  private readonly bits: Int32Array;

  constructor(
    private readonly fight: Fight,
    fields: Readonly<Record<"member" | "team" | "fight", Fields>>,
    isSymmetric: boolean,
  ) {
    const { members, teams } = fight;
    const ofTeams = teams.map((team, side) => ({ fields: fields.team, holder: team, source: `whole.teams[${side}]` }));
    const shared = packingOf([{ fields: fields.fight, holder: fight, source: "whole" }, ...ofTeams], members.length);
    const packings: Packing[] = [];
    this.starts = new Int32Array(members.length + 1).fill(shared.words);
    for (const member of members) {
      const stored = member instanceof Watched ? watching(fields.member).fields : fields.member;
      const section = { fields: stored, holder: member, source: "whole" };
      packings.push(packings[member.profile.first] ?? packingOf([section], members.length));
      this.starts[member.index + 1] = this.starts[member.index] + packings[member.index].words;
    }
    this.packer = packerOf(shared, packings, this.starts);
    this.state = new Int32Array(this.starts[members.length]);
    this.own = Int32Array.from(members.keys());
    this.alike = Int32Array.from(members, ({ profile }) => profile.first);
    this.sorted = this.own.slice();
    this.order = this.own.slice();
    this.canMerge = isSymmetric && members.some(({ index, profile }) => index > profile.first);
    this.watched = members.flatMap((member) =>
      member instanceof Watched && !(this.canMerge && member.profile.listed.count > 1)
        ? { member, spans: packings[member.index].spans }
        : [],
    );
    this.bits = this.state.slice();
  }

  unusedBits(): Int32Array {
    const bits = this.bits.fill(0);
    for (const { member, spans } of this.watched) {
      for (const { bit, word, mask } of spans)
        if ((member.usedFields & bit) === 0) bits[this.starts[member.index] + word] |= mask;
      member.usedFields = 0;
    }
    return bits;
  }

  keptBits(): Int32Array {
    const bits = this.bits.fill(0);
    for (const { member, spans } of this.watched) {
      const kept = keepOf(member);
      for (const { keep, word, mask } of spans) if (kept >= keep) bits[this.starts[member.index] + word] |= mask;
    }
    return bits;
  }

  save(merged: boolean): Int32Array {
    const { packer, state, starts, fight } = this;
    let places = this.own;
    if (merged && this.canMerge) {
      packer.saveMembers(fight.members, state, starts, this.own, this.alike);
      places = this.sort();
    }
    const strays =
      packer.saveMembers(fight.members, state, starts, places, places) | packer.saveShared(fight, state, places);
    if (strays !== 0) throw new Error("A value of the fight's state is outside its declared range.");
    return state;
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
    const { state, starts } = this;
    for (let word = 0; word < starts[a + 1] - starts[a]; word++) {
      const difference = state[starts[a] + word] - state[starts[b] + word];
      if (difference !== 0) return difference > 0;
    }
    return false;
  }

  load(state: Int32Array, offset: number): void {
    this.packer.load(this.fight, state, offset, this.fight.members);
  }
}
