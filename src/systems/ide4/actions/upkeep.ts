/** Actions that touch nobody but the one who takes them. */

import { leaveNow } from "../../../kernel/effects.js";
import { Status } from "../../../kernel/fight.js";
import { keyword } from "../../../kernel/schemas.js";
import { spoken, when } from "../../../kernel/words.js";
import type { Prepared } from "../action.js";
import { type Action, enemiesOf } from "../action.js";
import type { Weapon } from "../compile/kit.js";
import { cost } from "../data/rules.js";
import { applyConditions } from "../play/changes.js";
import { distanceBetween, mostWorth, worthiest, worthOf } from "../play/distances.js";

export const swap: Action<Weapon | undefined, Weapon> = {
  name: "swap",
  description: "Draws another of the weapons that it carries.",
  aim: "enemy",
  costs: { swap: cost(0, "book", "a change of weapon") },
  options: { to: keyword().describe("the weapon to draw. Without it, the one that best suits the distance.") },
  prepare({ entry, path }, { book: { context, rules }, kit }): Prepared<Weapon | undefined> {
    const name = entry.to as string | undefined;
    return {
      means:
        name !== undefined && context.find("weapon", rules.weapons, name, [...path, "to"])
          ? kit.weapon(name)
          : undefined,
    };
  },
  obstacle(weapon, { carried }): string | undefined {
    if (weapon && !carried.includes(weapon)) return `It does not carry the ${weapon.name}.`;
    return carried.length < 2 ? "It carries no second weapon." : undefined;
  },
  isLegal(self, target, { means: weapon }): boolean {
    const { carried } = self.profile;
    if (weapon !== undefined) return weapon !== self.drawn && carried.includes(weapon);
    const distance = distanceBetween(self, target);
    return mostWorth(self, carried, self.drawn, distance) > worthOf(self, self.inHand, distance);
  },
  settle: (self, target, { means }) =>
    means ?? worthiest(self, self.profile.carried, self.drawn, distanceBetween(self, target)),
  perform(self, _target, _line, weapon): void {
    self.drawn = weapon as Weapon;
    applyConditions(self);
  },
  tell: (_self, _target, { means }) => `draws the ${spoken(String(means))}`,
  restsOn(run, _profile, { means }, wasTaken): void {
    run.add(!means, "distance.awkward");
    run.add(wasTaken, "turn");
  },
  tries: ({ carried }) => [{}, ...carried.map(({ name }) => ({ to: name }))],
};

export const rest: Action = {
  name: "rest",
  description: "Regains `stamina.rest`. It is also what happens when no entry applies.",
  aim: "nobody",
  prepare: (_draft, { book }) => ({ means: undefined, cost: 0 - book.rest, leastStamina: 0 }),
  perform: () => {},
  tell: () => "rests",
};

export const recover: Action = {
  name: "recover",
  description: "Ends the conditions that list it in `ended_by`: stands up, or picks its weapon up.",
  aim: "nobody",
  isReady: (self, { id }) => self.effects.endedBy[id] !== 0,
  perform: () => {},
  tell: () => "recovers",
};

export const takeCover: Action = {
  name: "take_cover",
  description: "Has `cover.taken` against missiles until it next changes a distance. It needs `cover_nearby`.",
  aim: "nobody",
  costs: { take_cover: cost(0, "assumed", "taking cover") },
  obstacle: (_means, _profile, { stages }) =>
    stages.some(({ coverNearby }) => coverNearby) ? undefined : "The scenario has no `cover_nearby: true`.",
  isReady: (self) => self.fight.stage.coverNearby,
  perform(self): void {
    self.tookCover = true;
  },
  tell: () => "takes cover",
  restsOn: (run, _profile, _line, wasTaken) => run.add(wasTaken, "cover.taken", "cover_lost"),
  tries: (profile, compiled) =>
    when(
      enemiesOf(profile, compiled).some(({ carried }) => carried.some(({ ranged }) => ranged)),
      {},
    ),
};

export const surrender: Action = {
  name: "surrender",
  description: "Gives up, and is out.",
  aim: "nobody",
  perform: (self) => leaveNow(self, Status.Surrendered),
  tell: () => "surrenders",
  tries: () => [],
};
