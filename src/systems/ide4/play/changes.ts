/** Changes to a fighter that something else must be kept in step with. */
import { Status } from "../../../kernel/fight.js";
import { Bonus, Distance } from "../terms.js";
import { loosenGrip } from "./conditions.js";
import type { Fighter } from "./fighter.js";
import { distanceBetween } from "./reach.js";

/** Counts the first time in a fight that it has no stamina. */
export function exhaust(fighter: Fighter): void {
  if (!fighter.wasExhausted) fighter.arena.count(fighter.profile.exhaustedSlot);
  fighter.wasExhausted = true;
}

export function changeStamina(fighter: Fighter, change: number): void {
  fighter.stamina = Math.max(0, Math.min(fighter.profile.maxStamina, fighter.stamina + change));
  if (fighter.stamina === 0) exhaust(fighter);
}

/** Counts a fighter in or out of those who surround its last target. */
function besiege(fighter: Fighter, change: 1 | -1): void {
  const target = fighter.lastTarget;
  if (target && distanceBetween(fighter, target) <= Distance.Long) target.besiegers += change;
}

export function setLastTarget(fighter: Fighter, target: Fighter | undefined): void {
  besiege(fighter, -1);
  fighter.lastTarget = target;
  besiege(fighter, 1);
}

export function moveTo(mover: Fighter, other: Fighter, distance: Distance): void {
  besiege(mover, -1);
  besiege(other, -1);
  mover.arena.distances.set(mover, other, distance);
  besiege(mover, 1);
  besiege(other, 1);
  mover.tookCover = false;
  mover.arena.narrator?.moved(mover, other, distance);
  loosenGrip(mover);
  loosenGrip(other);
}

function countHelp({ helping, helpGiven }: Fighter, change: 1 | -1): void {
  if (!helping) return;
  if (helpGiven === Bonus.Reroll) helping.helpRerolls += change;
  else helping.helpEasier += change;
}

export function setHelp(helper: Fighter, ally: Fighter | undefined, bonus: Bonus): void {
  countHelp(helper, -1);
  helper.helping = ally;
  helper.helpGiven = bonus;
  countHelp(helper, 1);
}

/** An attack or a defence uses up all the help that was waiting for it, whether or not that did any good. */
export function spendHelp(fighter: Fighter): void {
  if (!fighter.helped) return;
  for (const ally of fighter.allies.members) if (ally.helping === fighter) setHelp(ally, undefined, Bonus.None);
}

export function takeOut(fighter: Fighter, status: Status, subdued = false): void {
  const { arena } = fighter;
  fighter.status = status;
  arena.remove(fighter);
  arena.narrator?.out(fighter, subdued);
  if (arena.over) return;
  setLastTarget(fighter, undefined);
  setHelp(fighter, undefined, Bonus.None);
  spendHelp(fighter);
  const { distances } = arena;
  for (let rank = distances.count(fighter, Distance.Clinch) - 1; rank >= 0; rank--) {
    loosenGrip(distances.enemyAt(fighter, Distance.Clinch, rank));
  }
}

/** Takes hp, and credits them to the enemy who did it, if one did. The caller takes the fallen out. */
export function wound(fighter: Fighter, damage: number, by: Fighter | undefined): void {
  const { arena } = fighter;
  const before = fighter.hp;
  const lost = Math.min(damage, before);
  fighter.hp -= lost;
  if (by !== undefined) arena.counters.add(by.profile.slots.damage, lost);
  if (fighter.heavyWound && fighter.hp > 0 && before > fighter.profile.woundAt) arena.count(arena.coverage.heavy_wound);
  if (fighter.helping !== undefined && lost > 0) {
    arena.count(arena.coverage.help_lost);
    arena.narrator?.note("help_lost", fighter, `${fighter.name} is hurt, and ${fighter.helping.name} loses the help`);
    setHelp(fighter, undefined, Bonus.None);
  }
}

export function fellIfSpent(fighter: Fighter): void {
  if (fighter.hp === 0) takeOut(fighter, Status.Down);
}
