/** The steps of a turn, after each member has picked its action. */
export const enum Stage {
  FreeAttack,
  Move,
  /** Set spears, and those who withdrew, meet whoever has just come into reach. */
  Reaction,
  Missile,
  Spell,
  Melee,
  /** Held over to the end of the round. */
  Smash,
}

export const STAGES = Stage.Smash + 1;
