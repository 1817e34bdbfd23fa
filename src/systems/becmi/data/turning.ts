/** A cleric's turning of undead, as a written action and its tables. */

import type { ActionRule, Shipped } from "../../../kernel/common-rules.js";
import { later } from "./common.js";

const GAP = "turning_column(turning_level - levels_lost) - target.turned_as";

export const TURNING = {
  numbers: {
    turning_destroys_from: {
      value: 3,
      mark: "cyclopedia",
      meaning: "The cleric's column less `turned_as` from which undead are destroyed, and not turned.",
    },
  },
  // biome-ignore format: one table to a line
  tables: {
    turning_column: { 1: 1, 2: 2, 3: 3, 4: 4, 5: 5, 6: 6, 7: 7, 8: 8, 9: 9, 11: 10, 13: 11, 15: 12, 17: 13, 21: 14, 25: 15, 29: 16, 33: 17 },
    turning_roll: { "-2": 11, "-1": 9, 0: 7, 1: 2 },
    turning_dice: { "-2": 2, 9: 3, 14: 4 },
  },
  actions: later<ActionRule>({
    turn_undead: {
      description:
        "A cleric turns or destroys 2d6 or more Hit Dice of one kind of undead. After a failure it cannot try that kind again.",
      when: "turning_level > 0 and faces_undead",
      only: `turning_level > 0 and target.turned_as > 0 and turning_roll(${GAP}) > 0 and not turning_failed`,
      do: [
        `let turning_gap = ${GAP}`,
        {
          if: "turning_roll(turning_gap) > 2 and 2d6 < turning_roll(turning_gap)",
          then: "turning_failed = true",
          else: [
            "let turning_kind = target.turned_as",
            "let turning_hd = (turning_dice(turning_gap))d6",
            "let turning_spent = 0",
            {
              each: "enemies",
              do: {
                if: "target.turned_as == turning_kind and (turning_spent == 0 or turning_spent + target.hd <= turning_hd)",
                then: [
                  "turning_spent += target.hd",
                  { if: "turning_gap >= turning_destroys_from", then: "target.hp = 0", else: "target.flee" },
                ],
              },
            },
          ],
        },
      ],
    },
  }),
} satisfies Shipped;
