import type { Symptom } from "../../../kernel/contract.js";
import { Fit } from "../compile/kit.js";
import type { Profile } from "../compile/profile.js";
import type { Intent } from "../play/strike.js";
import type { Line } from "../state.js";
import { DISTANCES } from "../terms.js";
import type { Run } from "./run.js";

/** Shares of a combatant's actions: all that it does, and the bulk of it (a free `hold` may be the other half). */
const NEARLY_ALL = 0.9;
const BULK = 0.45;
const REPOSITIONS = ["close_in", "rush", "withdraw", "swap"];

function whyNeverFired(
  run: Run,
  profile: Profile,
  { action: { name }, means, leastStamina, entry }: Line,
): string | undefined {
  if (leastStamina > profile.maxStamina) {
    return `It costs ${leastStamina} stamina, and ${profile.sheet.name} never has more than ${profile.maxStamina}.`;
  }
  if (name === "recover" && !run.saw("condition_given")) return "Nobody was ever given a condition.";
  const weapon = name === "attack" ? (means as Intent).weapon : undefined;
  if (weapon && profile.carried.indexOf(weapon) > 0 && run.share(profile, "swap") === 0) {
    return `The ${weapon.name} must be in hand for that, and it never swapped weapons.`;
  }
  const approaches = (name === "close_in" || name === "rush") && entry.when === undefined;
  return approaches && run.stayedInReach(profile) ? "It was within reach of its enemy from first to last." : undefined;
}

/** Why a combatant does one harmless thing for ever. */
function whyStuck(run: Run, profile: Profile): string | undefined {
  const { book, sheet } = profile;
  if (book.holdEndsTurn && run.share(profile, "hold") > NEARLY_ALL) {
    return `With hold.ends_turn, ${sheet.name} spends every turn holding: give that entry a \`when\`.`;
  }
  if (book.rest === 0 && run.share(profile, "rest") > BULK)
    return `${sheet.name} keeps resting, but stamina.rest is 0.`;
  return run.share(profile, "defend") > NEARLY_ALL
    ? `${sheet.name} only defends: give that entry a \`when\`.`
    : undefined;
}

function whyNeverAttacked(run: Run, profile: Profile): string | undefined {
  const { entries } = run.policies[profile.entry];
  if (!entries.some((entry) => entry.do === "attack")) return "Its policy has no attack entry.";
  const [weapon] = profile.carried;
  if (weapon.rule.ammunition === 0) return `Its ${weapon.name} has no ammunition.`;
  const startsInReach = run.startingFits(profile).some((fit) => fit !== Fit.Impossible);
  if (startsInReach || entries.some((entry) => REPOSITIONS.includes(entry.do))) return whyStuck(run, profile);
  const reach = DISTANCES.filter((_, distance) => weapon.fit[distance] !== Fit.Impossible).join(" or ");
  return `Its ${weapon.name} attacks only at ${reach}, and its policy has no entry that gets it there.`;
}

function whyTimeouts(run: Run): string | undefined {
  const { profiles } = run.compiled;
  const stuck = profiles.map((profile) => whyStuck(run, profile)).find(Boolean);
  if (stuck) return stuck;
  const anyone = (family: string): boolean => profiles.some((profile) => run.of(profile, family) > 0);
  if (anyone("hit_rate") && !anyone("damage_dealt"))
    return "Attacks hit but deal no damage: look at armour, health.damage and each attack's `aim`.";
  const [runner, chaser] = ["withdraw", "close_in"].map((action) =>
    profiles.find((profile) => run.share(profile, action) > BULK),
  );
  if (runner && chaser) return `${runner.sheet.name} withdraws as fast as ${chaser.sheet.name} closes in.`;
  return run.anyoneDid("attack") || anyone("damage_dealt")
    ? undefined
    : "Nobody attacked: no policy gets a weapon within reach and uses it.";
}

export function likelyCause(run: Run, symptom: Symptom): string | undefined {
  if (symptom.kind === "timeouts") return whyTimeouts(run);
  const profile = run.compiled.profiles[symptom.entry];
  if (symptom.kind === "never_attacked") return whyNeverAttacked(run, profile);
  const { lines, firstLines } = run.policies[symptom.entry];
  return whyNeverFired(run, profile, lines[firstLines[symptom.line]]);
}
