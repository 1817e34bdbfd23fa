import { z } from "zod";
import { makeDice } from "../../../chance/dice.js";
import { formatDice, parseDice } from "../../../chance/notation.js";
import { traitList } from "../../../kernel/common-rules.js";
import { catalogue, type Note } from "../../../kernel/ledger.js";
import { choice, dice, keyword, whole } from "../../../kernel/schemas.js";
import { DISTANCE_LETTERS, DISTANCES, type DistanceName } from "../terms.js";
import { meaningOf, modifier, toggled } from "./notes.js";

export function distance(): z.ZodType<DistanceName> {
  return choice(DISTANCES, DISTANCE_LETTERS);
}

const weaponSchema = z.strictObject({
  damage: dice().describe("The dice that the damage formula reads as `roll`."),
  comfortable: z.array(distance()).describe("Distances at which it attacks with no penalty.").optional(),
  awkward: z
    .array(distance())
    .describe("Distances at which it attacks with a penalty. One in neither list is impossible.")
    .optional(),
  long: z.boolean().describe("It is long enough to hold an enemy off.").optional(),
  ranged: z.boolean().describe("It is shot or thrown: cover counts against it, and defence does not.").optional(),
  lethal: z.boolean().describe("It may kill someone whom it was meant to subdue.").optional(),
  ammunition: whole(0).describe("How many attacks it can make in a fight.").optional(),
  part_of: keyword().describe("It is a way to attack with this other weapon in hand.").optional(),
  difficulty: modifier().describe("Added to the difficulty of its attacks.").optional(),
  check: keyword().describe("The check that it attacks with, in place of melee or ranged.").optional(),
  traits: traitList("whoever uses it has"),
});
export type WeaponRule = z.infer<typeof weaponSchema>;

const WEAPONS: Record<string, WeaponRule> = {
  spear: { damage: "1d8+2", long: true, comfortable: ["long"], awkward: ["close"] },
  sword: { damage: "1d8+2", comfortable: ["long", "close"], awkward: ["clinch"] },
  greatsword: { damage: "1d12+2", long: true, lethal: true, comfortable: ["long"], awkward: ["close"] },
  axe: { damage: "1d10+2", comfortable: ["close"], awkward: ["long", "clinch"] },
  dagger: { damage: "1d6+2", comfortable: ["close", "clinch"] },
  knife: { damage: "1d4+2", comfortable: ["close", "clinch"] },
  bow: { damage: "1d8+1", ranged: true, lethal: true, comfortable: ["far"], awkward: ["long"] },
  bow_strike: { damage: "1d4", part_of: "bow", awkward: ["close", "clinch"] },
  throwing_knife: { damage: "1d4+1", ranged: true, ammunition: 3, comfortable: ["long"], awkward: ["far", "close"] },
  unarmed: { damage: "1d4", comfortable: ["clinch"], awkward: ["close"] },
};

/** The book's examples have these two attack at long. */
const READ_FROM_EXAMPLES = ["spear", "sword"];

function annotate(name: string, key: string): Note {
  const { damage, comfortable = [], awkward = [], ammunition = 0 } = WEAPONS[name];
  const meaning = meaningOf(weaponSchema, key);
  switch (key) {
    case "ranged":
    case "part_of":
      return { mark: "book", meaning };
    case "damage": {
      const { terms, bonus } = parseDice(damage);
      return { mark: "assumed", meaning, neighbours: [-1, 1].map((by) => formatDice(makeDice(terms, bonus + by))) };
    }
    case "comfortable":
      return {
        mark: READ_FROM_EXAMPLES.includes(name) ? "reading" : "assumed",
        meaning,
        neighbours: (awkward.length > 0 ? awkward : comfortable).map((at) => toggled(comfortable, at)),
      };
    case "awkward":
      return { mark: "assumed", meaning, neighbours: awkward.map((at) => toggled(awkward, at)) };
    case "ammunition":
      return { mark: "assumed", meaning, neighbours: [ammunition - 1, ammunition + 1] };
    default:
      return { mark: "assumed", meaning, neighbours: [false] };
  }
}

export const weapons = catalogue(weaponSchema, "Ways to attack. Add your own beside these.", WEAPONS, annotate);
