import type { RuleSystem } from "../contract.js";

export const becmi = { id: "becmi" } as RuleSystem;
