import type { RuleSystem } from "../contract.js";

export const ide4 = { id: "ide4" } as RuleSystem;
