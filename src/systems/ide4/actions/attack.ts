import { unknownName } from "../../../diagnostics/names.js";
import type { PolicyEntry } from "../../../kernel/policy-entry.js";
import { keyword } from "../../../kernel/schemas.js";
import { spoken, when } from "../../../kernel/words.js";
import type { Prepared } from "../action.js";
import { type Action, ENERGY } from "../action.js";
import type { Weapon } from "../compile/kit.js";
import { cost } from "../data/rules.js";
import { canUse, distanceBetween, mostWorth, worthiest } from "../play/distances.js";
import { type Intent, strike } from "../play/strike.js";
import { ANY_METHOD, DISTANCES, Distance, UNARMED } from "../terms.js";

export const SUBDUE = "subdue";
/** The aims that the chapter names, and the condition that each gives. */
export const AIMS: ReadonlyMap<string, string> = new Map([
  ["knock_down", "prone"],
  ["disarm", "disarmed"],
  ["grab", "held"],
]);

export const attack: Action<Intent, Weapon> = {
  name: "attack",
  description: "One check with the weapon in hand, where the distance allows it.",
  aim: "enemy",
  costs: { attack: cost(1, "book", "an attack") },
  options: {
    with: keyword().describe("unarmed, a part of the weapon in hand, or any."),
    aim: keyword().describe("subdue, knock_down, disarm, grab, or the name of a condition to give."),
    ...ENERGY,
  },
  prepare({ entry, path }, { book: { context, rules, conditions }, kit }): Prepared<Intent> {
    const { with: method, aim } = entry as { with?: string; aim?: string };
    const anyMethod = method === ANY_METHOD;
    const isNamed =
      method !== undefined &&
      !anyMethod &&
      context.find("weapon", rules.weapons, method, [...path, "with"], [ANY_METHOD]);
    const name = aim === undefined || aim === SUBDUE ? undefined : (AIMS.get(aim) ?? aim);
    const inflicts = name !== undefined && Object.hasOwn(rules.conditions, name) ? conditions.bring(name) : undefined;
    if (name !== undefined && !Object.hasOwn(rules.conditions, name)) {
      context.complain(
        [...path, "aim"],
        unknownName("aim", aim as string, [SUBDUE, ...AIMS.keys(), ...Object.keys(rules.conditions)]),
      );
    }
    const needsClinch = aim === "grab" || inflicts?.rule.needs_clinch === true;
    return {
      means: {
        weapon: isNamed ? kit.weapon(method) : undefined,
        anyMethod,
        subdues: aim === SUBDUE,
        inflicts,
        needsClinch,
      },
    };
  },
  obstacle: ({ weapon }, { methods }) =>
    weapon && !methods.some((atHand) => atHand.includes(weapon))
      ? `It does not carry the ${weapon.rule.part_of ?? weapon.name}.`
      : undefined,
  isLegal(self, target, { means: { weapon, anyMethod, needsClinch } }): boolean {
    const distance = distanceBetween(self, target);
    if (needsClinch && distance !== Distance.Clinch) return false;
    if (weapon === undefined && !anyMethod) return canUse(self, self.inHand, distance);
    const methods = self.profile.methods[self.inHand.index];
    return weapon === undefined
      ? mostWorth(self, methods, undefined, distance) > 0
      : methods.includes(weapon) && canUse(self, weapon, distance);
  },
  settle: (self, target, { means }) =>
    means.anyMethod
      ? worthiest(self, self.profile.methods[self.inHand.index], undefined, distanceBetween(self, target))
      : (means.weapon ?? self.inHand),
  perform: strike,
  tell: (self, target, { means, entry: { aim } }) =>
    `attacks ${target.name} (${spoken(String(means))}, at ${DISTANCES[distanceBetween(self, target)]}${aim ? `, aim: ${spoken(String(aim))}` : ""})`,
  restsOn(run, profile, { means: { weapon, anyMethod, needsClinch, inflicts, subdues } }, wasTaken): void {
    if (weapon) run.weapon(profile, weapon);
    if (needsClinch || wasTaken) run.condition(inflicts);
    // A preset turns to other methods only when the weapon in hand is of no use.
    const improvises = anyMethod && (run.policies[profile.entry].preset === undefined || run.saw("improvised_attack"));
    if (improvises) for (const method of profile.methods.flat()) run.weapon(profile, method);
    run.add(improvises, "distance.awkward");
    run.follow(wasTaken && inflicts, "aimed_attack");
    run.follow(wasTaken && subdues, "subdual");
    run.add(wasTaken && subdues && profile.kit.weapons.some(({ rule }) => rule.lethal), "subdue");
  },
  tries({ carried, methods, energy, listed }, { book: { context, rules } }): Omit<PolicyEntry, "do">[] {
    const others = new Set(carried.flatMap((inHand) => methods[inHand.index].slice(1).map(({ name }) => name)));
    const sidearms = [...[...others].filter((name) => name !== UNARMED), ...when(others.has(UNARMED), UNARMED)];
    return [
      {},
      ...[...sidearms, ...when(sidearms.length > 0, ANY_METHOD)].map((name) => ({ with: name })),
      ...when(energy > 0, { energy: 1 }, { energy: 3 }),
      ...when(context.sizes[1 - listed.side] > 1, { target: "weakest" }),
      ...[...AIMS].flatMap(([aim, condition]) => when(Object.hasOwn(rules.conditions, condition), { aim })),
    ];
  },
};
