import { listEntries, type SheetNumber } from "../../../kernel/contract.js";
import { completeCheck } from "../data/checks.js";
import { completeSheet, type Ide4Setup } from "../data/sheet.js";

const RATING_STEP = 5;
const HP_STEP = 2;

/** Hp, armour and stamina; what the sheet itself gives; and whatever its weapons attack with. */
export function sheetNumbers(setup: Ide4Setup, entry: number): SheetNumber[] {
  const { rules } = setup;
  const { sheet } = listEntries(setup)[entry];
  const full = completeSheet(sheet, rules);
  const attacks = full.weapons.map((name) => {
    const { check, ranged } = rules.weapons[name];
    return completeCheck(rules.checks, check ?? (ranged ? "ranged" : "melee"));
  });
  const ratings = (["attributes", "skills"] as const).flatMap((kind) => {
    const names = new Set([...Object.keys(sheet[kind] ?? {}), ...attacks.flatMap((check) => check[kind])]);
    return [...names].map((name) => ({ path: `${kind}.${name}`, value: full[kind][name], step: RATING_STEP }));
  });
  const given = (["energy", "cover"] as const).filter((key) => full[key] > 0);
  return [
    ...ratings,
    ...(typeof full.hp === "number" ? [{ path: "hp", value: full.hp, step: HP_STEP }] : []),
    ...(["armour", "stamina", ...given] as const).map((path) => ({ path, value: full[path], step: 1 })),
  ];
}
