import { z } from "zod";
import { oncePerText } from "../../../diagnostics/reuse.js";

/** A monster's Hit Dice: `4+1` is four dice plus one, and `1/2` is half a die. */
export interface HitDice {
  readonly dice: number;
  readonly plus: number;
}

// Stat blocks mark special abilities with asterisks, which change nothing here.
const NOTATION = /^(?:(\d{1,3})(?:([-+])(\d{1,3}))?|([1-9])\/(\d\d?)|(0?\.(?:5|25|125)))\**$/;

function tight(notation: string | number): string {
  return String(notation)
    .replace(/[¼½¾⅓⅔⅛]/, (part) => part.normalize("NFKD").replace("⁄", "/"))
    .replace(/\s/g, "")
    .replace(/[−–]/, "-");
}

/** `1-1` is a die less one, but `3-8` is a range. */
function isRange(notation: string | number): boolean {
  const [, least, most] = /^(\d+)-(\d+)\**$/.exec(tight(notation)) ?? [];
  return Number(most) > Number(least);
}

export function parseHitDice(notation: string | number): HitDice | undefined {
  return readHitDice(String(notation));
}

const readHitDice = oncePerText((notation): HitDice | undefined => {
  const [, dice, sign, plus, part, parts, fraction] = NOTATION.exec(tight(notation)) ?? [];
  if (fraction || Number(part) < Number(parts)) return { dice: Number(fraction ?? +part / +parts), plus: 0 };
  if (!(Number(dice) > 0) || isRange(notation)) return undefined;
  return { dice: Number(dice), plus: plus ? Number(sign + plus) : 0 };
});

/** Puts Hit Dice in order: 4 < 4+1 < 4+2 < 5. */
export function hitDiceOrder({ dice, plus }: HitDice): number {
  return dice + plus / 1000;
}

export function hitDice(): z.ZodType<string | number> {
  return z.union([z.number(), z.string()]).superRefine((notation, context) => {
    if (parseHitDice(notation)) return;
    const what = isRange(notation) ? "a range. Give one number of Hit Dice," : "not Hit Dice. Write them";
    context.addIssue(`"${notation}" is ${what} like 2, 4+1, 1-1 or 1/2.`);
  });
}
