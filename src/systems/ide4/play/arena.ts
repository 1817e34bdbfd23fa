import type { Chance } from "../../../chance/chance.js";
import { memberName } from "../../../kernel/contract.js";
import type { Counters, Slot } from "../../../kernel/counts.js";
import type { Observer } from "../../../kernel/fight.js";
import type { Coverage } from "../compile/coverage.js";
import type { Model } from "../compile/model.js";
import type { Rulebook } from "../compile/rulebook.js";
import type { Stage } from "../compile/stage.js";
import type { Blow } from "./attack.js";
import { Assessment } from "./difficulty.js";
import { Distances } from "./distances.js";
import { Fighter } from "./fighter.js";
import { Narrator } from "./narrator.js";
import { Side } from "./side.js";
import { Targets } from "./targets.js";

/** What the rules act on: the fighters, where they stand, and the dice. */
export class Arena {
  readonly book: Rulebook;
  readonly stage: Stage;
  readonly coverage: Coverage;
  readonly chance: Chance;
  readonly counters: Counters;
  readonly narrator: Narrator | undefined;
  readonly fighters: Fighter[] = [];
  readonly sides: readonly Side[];
  readonly distances: Distances;
  readonly targets: Targets;
  /** The check that is being weighed. It is reused, so read it before weighing another. */
  readonly assessment = new Assessment();
  /** Whether anyone could be flanked or surrounded by numbers. */
  readonly crowded: boolean;
  round = 1;
  /** Whether a side has nobody left. */
  over = false;
  /** An enemy to whom a lens has granted a free attack, once the present action is over. */
  counterer: Fighter | undefined = undefined;
  /** In a rehearsal, takes an attack in place of its being rolled. */
  holdBack: ((blow: Blow) => void) | undefined = undefined;

  constructor(model: Model, chance: Chance, counters: Counters, observer: Observer | undefined) {
    this.book = model.book;
    this.stage = model.stage;
    this.coverage = model.coverage;
    this.chance = chance;
    this.counters = counters;
    this.narrator = observer && new Narrator(observer, this);
    this.sides = model.sizes.map((size) => new Side(size));
    for (const profile of model.profiles) {
      const group = profile.grouped ? { face: 0 } : undefined;
      for (let ordinal = 0; ordinal < profile.listed.count; ordinal++) {
        const fighter = new Fighter(memberName(profile.listed, ordinal), profile, this, group);
        this.fighters.push(fighter);
        fighter.allies.members.push(fighter);
      }
    }
    for (const fighter of this.fighters) {
      if (fighter.enemies.members.length === 1) [fighter.onlyEnemy] = fighter.enemies.members;
    }
    this.crowded = model.profiles.some((profile) => profile.tracksTarget);
    this.distances = new Distances(this.sides, model.stage);
    this.targets = new Targets(this);
  }

  reset(): void {
    const { fighters } = this;
    for (let index = 0; index < fighters.length; index++) fighters[index].reset();
    this.sides[0].reset();
    this.sides[1].reset();
    this.distances.reset();
    this.counterer = undefined;
    this.over = false;
  }

  remove(fighter: Fighter): void {
    fighter.allies.remove(fighter);
    if (fighter.allies.standing === 0) this.over = true;
  }

  count(slot: Slot): void {
    this.counters.add(slot, 1);
  }

  /** A fair choice of one of several, counted from 0. */
  lot(among: number): number {
    return among > 1 ? this.chance.die(among) - 1 : 0;
  }
}
