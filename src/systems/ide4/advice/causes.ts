import type { Symptom } from "../../../kernel/contract.js";
import type { Line } from "../compile/lines.js";
import type { Profile } from "../compile/profile.js";
import { Fit } from "../compile/weapons.js";
import { Action, DISTANCES } from "../terms.js";
import type { Evidence } from "./evidence.js";

/** Shares of a combatant's actions: all that it does, and the bulk of it (a free `hold` may be the other half). */
const NEARLY_ALL = 0.9;
const BULK = 0.45;
const REPOSITIONS = [Action.CloseIn, Action.Rush, Action.Withdraw, Action.Swap];

function whyNeverFired(run: Evidence, profile: Profile, line: Line): string | undefined {
  const { action, arm } = line;
  if (line.leastStamina > profile.maxStamina) {
    return `It costs ${line.leastStamina} stamina, and ${profile.sheet.name} never has more than ${profile.maxStamina}.`;
  }
  if (action === Action.Recover && !run.saw("condition_given")) return "Nobody was ever given a condition.";
  if (action === Action.Attack && arm && profile.carried.indexOf(arm) > 0 && run.share(profile, Action.Swap) === 0) {
    return `The ${arm.weapon.name} must be in hand for that, and it never swapped weapons.`;
  }
  const moves = action === Action.CloseIn || action === Action.Rush;
  if (moves && !line.test && run.stayedInReach(profile)) return "It was within reach of its enemy from first to last.";
  const earlier = action === Action.Attack ? [] : profile.lines.slice(0, profile.lines.indexOf(line));
  const rest = earlier.findIndex((other) => other.action === Action.Rest && !other.test && other.chance === undefined);
  return run.obstacle(profile, line) ?? (rest < 0 ? undefined : `Entry ${rest + 1}, rest, is always legal.`);
}

/** Why a combatant does one harmless thing for ever. */
function whyStuck(run: Evidence, profile: Profile): string | undefined {
  const { book } = run.model;
  const { name } = profile.sheet;
  if (book.holdEndsTurn && run.share(profile, Action.Hold) > NEARLY_ALL) {
    return `With hold.ends_turn, ${name} spends every turn holding: give that entry a \`when\`.`;
  }
  if (book.rest === 0 && run.share(profile, Action.Rest) > BULK) return `${name} keeps resting, but stamina.rest is 0.`;
  if (run.share(profile, Action.Defend) > NEARLY_ALL) return `${name} only defends: give that entry a \`when\`.`;
  return undefined;
}

function whyNeverAttacked(run: Evidence, profile: Profile): string | undefined {
  if (profile.attackLines.length === 0) return "Its policy has no attack entry.";
  const [{ weapon }] = profile.carried;
  if (weapon.ammunition === 0) return `Its ${weapon.name} has no ammunition.`;
  const startsInReach = run
    .enemiesOf(profile)
    .some((enemy) => weapon.fit[run.model.stage.distance(profile.entry, enemy.entry)] !== Fit.Impossible);
  if (startsInReach || profile.lines.some(({ action }) => REPOSITIONS.includes(action))) return whyStuck(run, profile);
  const reach = DISTANCES.filter((_, distance) => weapon.fit[distance] !== Fit.Impossible).join(" or ");
  return `Its ${weapon.name} attacks only at ${reach}, and its policy has no entry that gets it there.`;
}

function whyTimeouts(run: Evidence): string | undefined {
  const { profiles } = run.model;
  const stuck = profiles.map((profile) => whyStuck(run, profile)).find(Boolean);
  if (stuck) return stuck;
  const anyone = (family: string): boolean => profiles.some((profile) => run.of(profile, family) > 0);
  if (anyone("hit_rate") && !anyone("damage_dealt")) {
    return "Attacks hit but deal no damage: look at armour, health.damage and each attack's `aim`.";
  }
  const [runner, chaser] = [Action.Withdraw, Action.CloseIn].map((action) =>
    profiles.find((profile) => run.share(profile, action) > BULK),
  );
  if (runner && chaser) return `${runner.sheet.name} withdraws as fast as ${chaser.sheet.name} closes in.`;
  return run.anyoneDid(Action.Attack)
    ? undefined
    : "Nobody attacked: no policy gets a weapon within reach and uses it.";
}

export function likelyCause(run: Evidence, symptom: Symptom): string | undefined {
  if (symptom.kind === "timeouts") return whyTimeouts(run);
  const profile = run.model.profiles[symptom.entry];
  if (symptom.kind === "never_attacked") return whyNeverAttacked(run, profile);
  return whyNeverFired(run, profile, profile.lines[symptom.line]);
}
