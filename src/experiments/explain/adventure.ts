import type { Combatant } from "../../kernel/contract.js";
import type { Scenario } from "../../scenario/scenario.js";
import type { Slot } from "./members.js";
import { type Difference, type Start, sizeOf, withValue } from "./mirror.js";

/**
 * Several fights have no mirror match, since only the first side goes on from one to the next. They start from empty rooms,
 * which every party gets through, and the causes are the enemies and the party's wounds.
 */
export class EmptyRooms implements Start {
  readonly differences: readonly Difference[];
  private readonly fights = new Map<string, Scenario>();

  constructor(readonly scenario: Scenario) {
    const [party, enemies] = scenario.sides.map(({ combatants }) => combatants);
    this.differences = [
      ...enemies.map((sheet): Difference => {
        const slot = [undefined, sheet] as const;
        return { path: this.pathOf(slot), values: [0, sizeOf(sheet)], slot };
      }),
      ...party.flatMap((sheet): Difference[] => {
        const slot = [sheet, undefined] as const;
        return sheet.wounds
          ? [{ path: `${this.pathOf(slot)}.wounds`, values: [sheet.wounds, null], slot, key: ["wounds"] }]
          : [];
      }),
    ];
  }

  pathOf([own, enemy]: Slot): string {
    return `sides.${this.scenario.sides[own ? 0 : 1].name}.${(own ?? enemy)?.name}`;
  }

  fight(_: 0 | 1, own: ReadonlySet<Difference>): Scenario {
    const key = this.differences.map((difference) => Number(own.has(difference))).join("");
    if (!this.fights.has(key)) this.fights.set(key, key.includes("0") ? this.with(own) : this.scenario);
    return this.fights.get(key) as Scenario;
  }

  private with(own: ReadonlySet<Difference>): Scenario {
    const { sides, fights: all = [] } = this.scenario;
    const has = (sheet: Combatant): boolean => [...own].some(({ slot }) => slot?.includes(sheet));
    const enemies = sides[1].combatants.filter(has);
    const names = all
      .map(({ name }) => name)
      .filter((name) => enemies.some(({ fight }) => fight?.includes(name) ?? true));
    // The rest before an empty room is still taken, before the next fight.
    const fights = names.map((name, index) => {
      const [from, to] = [names[index - 1], name].map((each) => all.findIndex((fight) => fight.name === each));
      const rest = all.slice(from + 1, to + 1).flatMap((fight) => fight.rest ?? []);
      return { ...all[to], rest: rest.length > 0 ? rest : undefined };
    });
    const party = sides[0].combatants.flatMap((sheet) => {
      const fight = sheet.fight?.filter((name) => names.includes(name));
      const fresh = (has(sheet) ? sheet : withValue(sheet, ["wounds"], undefined)) as Combatant;
      return fight?.length === 0 && enemies.length > 0 ? [] : { ...fresh, ...(fight && { fight }) };
    });
    return {
      ...this.scenario,
      fights,
      sides: [
        { ...sides[0], combatants: party },
        { ...sides[1], combatants: enemies },
      ],
    };
  }
}
