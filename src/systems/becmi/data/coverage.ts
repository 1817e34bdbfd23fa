/** Each is the metric `rule.<name>`: how many times in a fight this happened. */
export const COUNTED = {
  surprise: "A side was surprised",
  evasion: "A side slipped away unseen",
  tied_initiative: "Both sides acted at once",
  kept_out_of_melee: "Someone found no place in the front rank",
  morale_check: "Morale was checked",
  morale_broken: "Morale broke",
  free_attack: "A free attack was made on one who left melee",
  withdrawal_attack: "One who withdrew struck a pursuer",
  set_spear_attack: "A set spear met a charge",
  extra_attack: "A fighter made an extra attack",
  smash: "A smash was rolled",
  parried_attack: "An attack was made against a parry",
  disarmed: "A weapon was knocked away",
  hug: "Both claws hit, and hugged",
  critical_hit: "A natural 20 did extra damage",
  helpless_attacked: "A helpless target was attacked",
  shot_into_melee: "A missile was shot into melee",
  friendly_fire: "A missile, spell or power hurt an ally",
  out_of_ammunition: "The last of a missile was used",
  spell_disrupted: "A caster was too hurt to cast",
  condition_inflicted: "An enemy was given a condition",
  regeneration: "A wound regenerated",
  knocked_out: "A character fell unconscious and did not die",
} as const;

export type Counted = keyof typeof COUNTED;
