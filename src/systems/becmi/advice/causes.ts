import type { Observed, Symptom } from "../../../kernel/contract.js";
import type { Profile } from "../compile/profile.js";
import { Feet } from "../data/common.js";
import { CASTER } from "../data/presets.js";
import type { Line, Policy } from "../state.js";
import { Movement, TurnStep } from "../state.js";
import type { Compiled } from "./compiled.js";

function whyNeverFired({ profiles, stages }: Compiled, profile: Profile, { action, magic }: Line): string | undefined {
  const startsInMelee =
    profile.behind === 0 &&
    profile.fights.every((index) => stages[index].distance.max <= Feet.Reach && !stages[index].narrow);
  if (startsInMelee && ["shoot", "set_spear", "advance"].includes(action.name)) {
    return "It cannot be done with an enemy in reach, and the fight starts in melee: give a distance, or put it behind.";
  }
  const enemies = profiles.filter(({ listed }) => listed.side !== profile.listed.side);
  const isImmune = ({ hitDice, entry }: Profile): boolean =>
    hitDice > (magic?.maxHitDice ?? 0) || !magic?.effects.some(({ worksOn }) => worksOn[entry]);
  if (magic?.aim === "enemy" && enemies.every(isImmune)) return `No enemy here can be affected by ${magic.name}.`;
  const isArmed = ({ weapons }: Profile): boolean => weapons.some(({ droppable }) => droppable);
  return action.name === "disarm" && !enemies.some(isArmed) ? "No enemy here holds a weapon." : undefined;
}

function whyNeverAttacked(
  { profiles }: Compiled,
  { listed, speed, weapons }: Profile,
  { lines, preset }: Policy,
  observed: Observed,
): string | undefined {
  if (lines.every(({ step }) => step === TurnStep.None)) return "Its policy has no attack that it can make.";
  const enemies = profiles.filter((other) => other.listed.side !== listed.side);
  const isProof = ({ entry }: Profile): boolean =>
    weapons.every(({ wastedOn, missile }) => wastedOn?.[entry] && (!missile || missile.wastedOn?.[entry]));
  if (enemies.every(isProof)) return "None of its weapons can harm any enemy here. See their hit_only_by and immune.";
  if (observed(`action_share.${listed.sheet.name}.turn_undead`) > 0)
    return "It only turned undead, which may be as you meant.";
  if (observed(`spells_used.${listed.sheet.name}`) > 0)
    return "It only cast spells that deal no damage, which may be as you meant.";
  if (preset === CASTER) return "The caster preset stays out of melee: give it spells, or daggers to throw.";
  if (observed("rule.evasion") === 1) return "Every fight was evaded.";
  return speed === 0 ? "Its speed is 0, and no enemy came within reach." : undefined;
}

function whyTimeouts({ policies, stages }: Compiled, observed: Observed): string | undefined {
  const closes = policies.some(({ lines }) =>
    lines.some(({ movement, owner }) => owner.speed > 0 && movement !== Movement.None && movement !== Movement.Back),
  );
  if (!closes && observed("rule.out_of_ammunition") > 0) return "The missiles ran out, and no policy closes to melee.";
  if (!closes && stages.some(({ distance }) => distance.max > Feet.Reach))
    return "Nobody closes the distance: no policy has attack or advance.";
  return observed("rule.regeneration") > 0 ? "Wounds regenerate about as fast as they are dealt." : undefined;
}

export function likelyCause(compiled: Compiled, symptom: Symptom, observed: Observed): string | undefined {
  if (symptom.kind === "timeouts") return whyTimeouts(compiled, observed);
  const [profile, policy] = [compiled.profiles[symptom.entry], compiled.policies[symptom.entry]];
  if (symptom.kind === "never_attacked") return whyNeverAttacked(compiled, profile, policy, observed);
  return whyNeverFired(compiled, profile, policy.lines[policy.firstLines[symptom.line]]);
}
