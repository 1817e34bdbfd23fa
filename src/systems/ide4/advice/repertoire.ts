import type { Repertoire } from "../../../kernel/contract.js";
import type { PolicyEntry } from "../../../kernel/policy-entry.js";
import { when } from "../../../kernel/words.js";
import { type Action, enemiesOf } from "../action.js";
import type { Profile } from "../compile/profile.js";
import type { Compiled } from "./run.js";

// biome-ignore format: one row for each thing that is asked about
const ALWAYS_USEFUL = [
  "stamina == 0", "stamina <= 1", "stamina >= 3", "stamina >= 5",
  "attack_series == 0", "attack_series >= 1", "attack_series >= 2",
  "distance == clinch", "distance <= close", "distance >= long",
  "can_attack", "not can_attack", "too_close", "too_far", "hit_chance < 0.3", "hit_chance >= 0.5",
  "heavy_wound", "target.heavy_wound", "target.can_attack", "not target.can_attack",
  "target.stamina <= 1", "target.attack_series >= 2", "defence_series == 0",
  "rest_pays", "manoeuvre_pays", "turns_left > 4", "turns_left <= 3", "stance_saves > 0.5", "dodge_saves > 0.5",
];

export function repertoire(
  profile: Profile,
  compiled: Compiled,
  actions: readonly Action[],
  canTake: (entry: PolicyEntry) => boolean,
): Repertoire {
  const moves = actions.flatMap(({ name, tries }) =>
    (tries?.(profile, compiled) ?? [{}]).map((options) => ({ do: name, ...options })),
  );
  const holds = ({ shield, carried }: Profile): boolean => shield || carried.some(({ long }) => long);
  const conditions = [
    ...ALWAYS_USEFUL,
    ...when(enemiesOf(profile, compiled).some(holds), "not target.holding"),
    ...when(
      compiled.stages.some(({ coverNearby }) => coverNearby),
      "cover == 0",
    ),
    ...when(compiled.book.context.sizes[1 - profile.listed.side] > 1, "surrounded", "outnumbered"),
  ];
  return { moves: moves.filter(canTake), conditions };
}
