import { SeededChance } from "../../chance/seeded.js";
import { InputError } from "../../diagnostics/problem.js";
import type { Scenario } from "../../scenario/scenario.js";
import { type Difference, isPlayable, type Start } from "./mirror.js";

/** Differences that are given back together, and share one figure. */
export interface Cause {
  readonly path: string;
  readonly differences: readonly Difference[];
}

/** One way from a mirror match to the real fight. Fight i + 1 is fight i with cause i added. */
export interface Route {
  readonly causes: readonly Cause[];
  readonly fights: readonly Scenario[];
}

/** Past this many, each member's differences are one cause. */
const MOST_FINE_CAUSES = 24;
const MOST_CAUSES = 60;
/** Up to this many, every order is taken. Their routes share fights, of which there are only two to that power. */
const MOST_FOR_ALL_ORDERS = 6;

export function takesEveryOrder(causes: readonly Cause[]): boolean {
  return causes.length <= MOST_FOR_ALL_ORDERS;
}

function firstCauses(start: Start): Cause[] {
  const { differences } = start;
  const byPath = new Map<string, Difference[]>();
  for (const difference of differences) {
    const { slot, path } = difference;
    const name = slot && differences.length > MOST_FINE_CAUSES ? start.pathOf(slot) : path;
    byPath.set(name, [...(byPath.get(name) ?? []), difference]);
  }
  if (byPath.size > MOST_CAUSES) {
    throw new InputError(
      `The sides differ in ${byPath.size} members, and explain takes ${MOST_CAUSES}. Use count for those that are alike.`,
    );
  }
  return [...byPath].map(([path, grouped]) => ({ path, differences: grouped }));
}

function shuffled<T>(items: readonly T[], chance: SeededChance): T[] {
  const left = [...items];
  return items.map(() => left.splice(chance.die(left.length) - 1, 1)[0]);
}

function allOrders<T>(items: readonly T[]): T[][] {
  return items.length === 0
    ? [[]]
    : items.flatMap((item, place) => allOrders(items.toSpliced(place, 1)).map((rest) => [item, ...rest]));
}

class Router {
  causes: readonly Cause[];
  private readonly start: Start;
  private readonly fights = new Map<string, Scenario | undefined>();

  constructor(start: Start) {
    this.start = start;
    this.causes = firstCauses(start);
  }

  /** Undefined if it cannot be played. */
  private fight(side: 0 | 1, causes: readonly Cause[]): Scenario | undefined {
    const own = new Set(causes.flatMap(({ differences }) => differences));
    const key = `${side}${this.start.differences.map((difference) => Number(own.has(difference))).join("")}`;
    if (!this.fights.has(key)) {
      const fight = this.start.fight(side, own);
      this.fights.set(key, isPlayable(fight) ? fight : undefined);
    }
    return this.fights.get(key);
  }

  /** Undefined if a fight on the way cannot be played. The cause that spoiled it is then joined with one that it needs. */
  route(side: 0 | 1, causes: readonly Cause[]): Route | undefined {
    const fights = Array.from({ length: causes.length + 1 }, (_, count) => this.fight(side, causes.slice(0, count)));
    const spoiled = fights.indexOf(undefined);
    if (spoiled < 0) return { causes, fights: fights as Scenario[] };
    if (spoiled === 0)
      throw new InputError("This fight has no mirror match that can be played, so its lead cannot be shared out.");
    const [taken, culprit] = [causes.slice(0, spoiled), causes[spoiled - 1]];
    const mends = (other: Cause): boolean =>
      this.fight(side, taken.includes(other) ? taken.filter((each) => each !== other) : [...taken, other]) !==
      undefined;
    const others = causes.filter((other) => other !== culprit);
    const partner = others.find(mends) ?? this.firstNeeded(side, taken, causes.slice(spoiled));
    const [first, second] = this.causes.filter((cause) => cause === culprit || cause === partner);
    const joined = { path: first.path, differences: [...first.differences, ...second.differences] };
    this.causes = this.causes.flatMap((cause) => (cause === first ? joined : cause === second ? [] : cause));
    return undefined;
  }

  /** Of the causes still to come, the one that at last makes the fight playable again, as the real one is. */
  private firstNeeded(side: 0 | 1, taken: readonly Cause[], rest: readonly Cause[]): Cause | undefined {
    return rest.find((_, place) => this.fight(side, [...taken, ...rest.slice(0, place + 1)]) !== undefined);
  }
}

/** Undefined if causes had to be joined on the way. */
function batchOf(router: Router, chance: SeededChance): Route[] | undefined {
  const routes: Route[] = [];
  for (const side of [0, 1] as const) {
    const drawn = shuffled(router.causes, chance);
    // An order and its reverse together are exact for all that any two causes do jointly.
    for (const order of takesEveryOrder(drawn) ? allOrders(router.causes) : [drawn, drawn.toReversed()]) {
      const route = router.route(side, order);
      if (!route) return undefined;
      routes.push(route);
    }
  }
  return routes;
}

/** For each batch, routes from the mirror match of either side: in every order of a few causes, or in random ones of many. */
export function planRoutes(start: Start, batches: number): Route[][] {
  const router = new Router(start);
  const chance = new SeededChance(start.scenario.seed);
  let planned: Route[][] = [];
  while (planned.length < batches) {
    chance.begin(planned.length + 1);
    const routes = (takesEveryOrder(router.causes) && planned[0]) || batchOf(router, chance);
    planned = routes ? [...planned, routes] : [];
  }
  return planned;
}
