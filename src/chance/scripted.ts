import type { Chance, GradeTable } from "./chance.js";
import { type Dice, rollDice } from "./dice.js";

/** Rolls written out in advance: the face of each die in turn, and true or false for each flip. */
export class ScriptedChance implements Chance {
  face = 0;
  private readonly rolls: (number | boolean)[] = [];

  /** The rolls that nothing has asked for yet. */
  get left(): readonly (number | boolean)[] {
    return this.rolls;
  }

  script(...rolls: readonly (number | boolean)[]): this {
    this.rolls.push(...rolls);
    return this;
  }

  die(faces: number): number {
    const roll = this.rolls.shift();
    if (typeof roll !== "number" || roll < 1 || roll > faces) {
      throw new Error(`The fight rolls a d${faces}, but the script has ${roll ?? "ended"}.`);
    }
    return roll;
  }

  sum(dice: Dice): number {
    return rollDice(dice, this);
  }

  grade(table: GradeTable): number {
    this.face = this.die(table.faces);
    return table.grades[this.face];
  }

  reaches(faces: number, least: number): boolean {
    this.face = this.die(faces);
    return this.face >= least;
  }

  flip(probability: number): boolean {
    const roll = this.rolls.shift();
    if (typeof roll !== "boolean") {
      throw new Error(`The fight flips at ${probability}, but the script has ${roll ?? "ended"}.`);
    }
    return roll;
  }
}
