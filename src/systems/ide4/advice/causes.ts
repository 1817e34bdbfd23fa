import type { Observed, Symptom } from "../../contract.js";
import type { Line } from "../compile/lines.js";
import type { Model } from "../compile/model.js";
import type { Profile } from "../compile/profile.js";
import { Fit } from "../compile/weapons.js";
import { Action, DISTANCES, has } from "../terms.js";

/** What one combatant did in a run. */
type Share = (action: string) => number;

/** An action that takes this much of a combatant's turns is all that it does. */
const STUCK = 0.9;

function sharesOf({ sheet }: Profile, observed: Observed): Share {
  return (action) => observed(`action_share.${sheet.name}.${action}`);
}

function whyNeverLegal(model: Model, profile: Profile, line: Line): string | undefined {
  const { arm } = line;
  const enemies = model.profiles.filter((other) => other.listed.side !== profile.listed.side);
  const allies = model.profiles.filter((other) => other.listed.side === profile.listed.side);
  const cheapest = line.action === Action.Withdraw ? Math.min(line.cost, model.book.pressureCost) : line.cost;
  if (line.mustPay && cheapest > profile.maxStamina) {
    return `It costs ${cheapest} stamina, and ${profile.sheet.name} never has more than ${profile.maxStamina}.`;
  }
  switch (line.action) {
    case Action.Attack:
      if (!arm || profile.methods.some((methods) => methods[0] !== arm && methods.includes(arm))) return undefined;
      if (arm === profile.carried[0] || arm === profile.unarmed) return undefined;
      return profile.carried.includes(arm)
        ? `The ${arm.weapon.name} must be in hand for that: it needs a swap first.`
        : `It does not carry the ${arm.weapon.partOf ?? arm.weapon.name}.`;
    case Action.Swap:
      if (arm && !profile.carried.includes(arm)) return `It does not carry the ${arm.weapon.name}.`;
      return profile.carried.length < 2 ? "It carries no second weapon." : undefined;
    case Action.Hold:
      return profile.shield || profile.carried.some(({ weapon }) => weapon.long)
        ? undefined
        : "Holding needs a long weapon in hand, or `shield: true`.";
    case Action.Help:
      return allies.length > 1 || profile.listed.count > 1 ? undefined : "It has no ally to help.";
    case Action.Escape:
      return profile.wayOut ? undefined : "It has no way out: see `escape_path`.";
    case Action.TakeCover:
      return model.stage.coverNearby ? undefined : "The scenario has no `cover_nearby: true`.";
    case Action.Intimidate:
      return enemies.some((enemy) => enemy.morale) ? undefined : "No enemy has `morale`, so none can be intimidated.";
    default:
      return undefined;
  }
}

function whyNeverFired(model: Model, profile: Profile, line: Line, observed: Observed): string | undefined {
  if (line.action === Action.Recover && observed("rule.condition_given") === 0) {
    return "Nobody was ever knocked down, disarmed or given another condition.";
  }
  const index = profile.lines.findIndex((other) => other.action === Action.Rest && !other.test && !other.chance);
  const shadowed = index >= 0 && index < line.index && (line.action !== Action.Attack || model.book.attackAfter === 0);
  return (
    whyNeverLegal(model, profile, line) ??
    (shadowed ? `Entry ${index + 1}, rest, is always legal, so nothing after it is reached.` : undefined)
  );
}

/** Why a combatant does one harmless thing for ever. */
function whyStuck({ book }: Model, profile: Profile, share: Share): string | undefined {
  const { name } = profile.sheet;
  if (book.holdEndsTurn && share("hold") > STUCK) {
    return `With hold.ends_turn, ${name} spends every turn holding: give that entry a \`when\`.`;
  }
  if (book.rest === 0 && share("rest") > STUCK / 2) return `${name} keeps resting, but stamina.rest is 0.`;
  if (share("defend") > STUCK) return `${name} does little but defend: give that entry a \`when\`.`;
  return undefined;
}

function whyNeverAttacked(model: Model, profile: Profile, share: Share): string | undefined {
  if (profile.attackLines.length === 0) return "Its policy has no attack entry.";
  const [{ weapon }] = profile.carried;
  if (weapon.ammunition === 0) return `Its ${weapon.name} has no ammunition.`;
  const reach = DISTANCES.filter((_, distance) => weapon.fit[distance] !== Fit.Impossible);
  const moves = (1 << Action.CloseIn) | (1 << Action.Rush) | (1 << Action.Withdraw) | (1 << Action.Swap);
  const stays = !profile.lines.some((line) => has(moves, line.action));
  const stuck = whyStuck(model, profile, share);
  if (stuck || !stays || reach.includes(model.setup.field.distance)) return stuck;
  return `Its ${weapon.name} attacks only at ${reach.join(" or ")}, and its policy has no entry that gets it there.`;
}

function whyTimeouts(model: Model, observed: Observed): string | undefined {
  const { profiles } = model;
  for (const profile of profiles) {
    const stuck = whyStuck(model, profile, sharesOf(profile, observed));
    if (stuck) return stuck;
  }
  const anyone = (metric: string): boolean => profiles.some(({ sheet }) => observed(`${metric}.${sheet.name}`) > 0);
  if (anyone("hit_rate") && !anyone("damage_dealt")) {
    return "Attacks hit but deal no damage: look at armour, health.damage and each attack's `aim`.";
  }
  const mostly = (action: string): Profile | undefined =>
    profiles.find((profile) => sharesOf(profile, observed)(action) > STUCK / 2);
  const [runner, chaser] = [mostly("withdraw"), mostly("close_in")];
  if (runner && chaser) return `${runner.sheet.name} withdraws as fast as ${chaser.sheet.name} closes in.`;
  const attacked = profiles.some((profile) => sharesOf(profile, observed)("attack") > 0);
  return attacked ? undefined : "Nobody attacked: no policy brings a weapon to a distance at which it works.";
}

export function likelyCause(model: Model, symptom: Symptom, observed: Observed): string | undefined {
  if (symptom.kind === "timeouts") return whyTimeouts(model, observed);
  const profile = model.profiles[symptom.entry];
  if (symptom.kind === "never_fired") return whyNeverFired(model, profile, profile.lines[symptom.line], observed);
  return whyNeverAttacked(model, profile, sharesOf(profile, observed));
}
