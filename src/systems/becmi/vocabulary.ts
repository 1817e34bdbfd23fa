import type { Complain } from "../../kernel/contract.js";
import { Status } from "../../kernel/fight.js";
import type { Query, Reader, Variable, Vocabulary } from "../../language/vocabulary.js";
import type { ConditionBook } from "./compile/conditions.js";
import type { Talent } from "./compile/profile.js";
import type { Rules } from "./data/rules.js";
import { countInArea } from "./play/areas.js";
import { hitChance } from "./play/attacks.js";
import { type Creature, Stance } from "./play/creature.js";

function stockOf(self: Creature, talents: readonly Talent[]): number {
  let left = 0;
  for (const { index } of talents) left += self.stock[index];
  return left;
}

/** Shots for its bows and slings or, if it has neither, the weapons that it can throw. */
function ammunition(self: Creature): number {
  let shots = -1;
  let throws = 0;
  for (const { missile, index } of self.profile.arms) {
    if (missile?.thrown) throws += self.stock[index];
    else if (missile) shots = Math.max(0, shots) + self.stock[index];
  }
  return shots < 0 ? throws : shots;
}

function shareLeft({ hp, maxHp }: Creature): number {
  return Math.max(0, hp) / maxHp;
}

function lowestAllyShare(self: Creature): number {
  let lowest = 1;
  for (const ally of self.army.members) {
    if (ally.status === Status.Fighting) lowest = Math.min(lowest, shareLeft(ally));
  }
  return lowest;
}

const READERS: Readonly<Record<string, Reader<Creature>>> = {
  round: (self) => self.battle.round,
  distance: (self, target) => self.distanceTo(target),
  hp: (self) => Math.max(0, self.hp),
  hp_fraction: shareLeft,
  engaged: (self) => Number(self.engaged),
  helpless: (self) => Number(self.modifiers.helpless),
  fleeing: (self) => Number(self.stance === Stance.Fleeing),
  ammunition,
  spells_left: (self) => stockOf(self, self.profile.spells),
  powers_used: (self) => self.powersUsed,
  hit_chance: hitChance,
  allies: (self) => self.army.able - Number(self.able),
  escorts: (self) => self.army.escorts - Number(self.able && self.isEscort),
  enemies: (self) => self.army.foe.able,
  enemies_routed: (self) => Number(self.army.foe.routed),
  enemies_in_area: (self, target) => countInArea(self, target, self.army.foe),
  allies_in_area: (self, target) => countInArea(self, target, self.army),
  lowest_ally_hp_fraction: lowestAllyShare,
  won_initiative: (self) => Number(!self.army.foe.hasActed),
};

function hasSpell(rules: Rules): Query<Creature> {
  const names = Object.keys(rules.spellbook);
  return {
    scale: { noun: "spell", words: new Map(names.map((name, index) => [name, index])), ordered: false },
    bind: (word) => (self) => {
      for (const { magic, index } of self.profile.spells) {
        if (magic.name === names[word]) return Number(self.stock[index] > 0);
      }
      return 0;
    },
  };
}

/** What a policy's conditions may read. The book must already hold every condition that can arise. */
export function vocabularyOf(rules: Rules, book: ConditionBook, complain: Complain): Vocabulary<Creature> {
  const variables = new Map<string, Variable<Creature>>(
    Object.entries(READERS).map(([name, read]) => [name, { read }]),
  );
  for (const name of Object.keys(rules.conditions)) {
    const bit = book.bitOf(name);
    if (variables.has(name)) complain(["rules", "conditions", name], `policies already use the name "${name}".`);
    else variables.set(name, { read: (self) => Number((self.felt & bit) !== 0) });
  }
  return { variables, queries: new Map([["has_spell", hasSpell(rules)]]), rules };
}
