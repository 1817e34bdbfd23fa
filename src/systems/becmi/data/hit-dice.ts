import { z } from "zod";

/** A monster's Hit Dice: `4+1` is four dice plus one, and `1/2` is half a die. */
export interface HitDice {
  readonly dice: number;
  readonly plus: number;
}

// Stat blocks mark special abilities with asterisks, which change nothing here.
const NOTATION = /^(?:(\d{1,3})(?:([-+])(\d{1,3}))?|1\/([248])|(0?\.(?:5|25|125)))\**$/;

export function parseHitDice(notation: string | number): HitDice | undefined {
  const text = String(notation).replace(/\s/g, "").replace(/[−–]/, "-").replace("½", "1/2").replace("¼", "1/4");
  const [, dice, sign, plus, parts, fraction] = NOTATION.exec(text) ?? [];
  if (parts || fraction) return { dice: parts ? 1 / Number(parts) : Number(fraction), plus: 0 };
  return Number(dice) > 0 ? { dice: Number(dice), plus: plus ? Number(sign + plus) : 0 } : undefined;
}

/** Puts Hit Dice in order: 4 < 4+1 < 4+2 < 5. */
export function hitDiceOrder({ dice, plus }: HitDice): number {
  return dice + plus / 1000;
}

export function hitDice(): z.ZodType<string | number> {
  return z.union([z.number(), z.string()]).superRefine((notation, context) => {
    if (!parseHitDice(notation)) context.addIssue(`"${notation}" is not Hit Dice. Write them like 2, 4+1, 1-1 or 1/2.`);
  });
}
