/** The largest input that is accepted. Anything past one of these is refused by name. */
export const LIMITS = {
  fileBytes: 2 * 1024 * 1024,
  combatants: 1_000,
  dice: 1_000,
  faces: 1_000,
  rounds: 10_000,
  conditionLength: 1_000,
  nesting: 16,
  experimentPoints: 10_000,
  /** Of any one number on a sheet or in the rules, such as hp. */
  amount: 1_000_000,
  trials: 1e12,
} as const;
