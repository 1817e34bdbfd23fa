import type { Baseline } from "../dist/experiments/baseline.js";
import { check, recordBaseline, type ScenarioCheck, type ScenarioFiles } from "../dist/experiments/check.js";
import { parseScenario } from "../dist/scenario/read.js";
import type { Scenario } from "../dist/scenario/scenario.js";
import type { PlayOptions } from "../dist/simulate/runner.js";
import { overSeeds, type Rate, truthOf } from "./calibrate-seeds.js";
import { referenceFight } from "./timing.js";

const SEEDS = 1_000;
const SHIFT = 0.02;
const WINS = "win_rate.red";
const HALVINGS = 40;
/** The fewest trials at which `check --update` gives no warning. */
const FEWEST_SHARP_TRIALS = 40_000;
const STARVED_TRIALS = 1_000;

const NEVER = [0, 0] as const;
const HARDLY_EVER = [0, 1] as const;
const NEARLY_ALWAYS = [99, 100] as const;

/** The quickest fight there is, and close to even, where a win rate is at its noisiest. Red may hesitate. */
function duel(nerve: number): Promise<Scenario> {
  const sheet = "hd: 1, hp: 1, ac: 9, attacks: [1], attack_bonus: 10";
  return parseScenario(`
system: becmi
sides:
  red: [{ name: Red, ${sheet}, policy: [{ do: attack, chance: ${nerve} }, wait] }]
  blue: [{ name: Blue, ${sheet}, policy: [attack] }]
`);
}

/** The duel in which Red hesitates just enough to win this often. */
async function duelWonAt(rate: number): Promise<Scenario> {
  let [low, high] = [0, 1];
  for (let step = 0; step < HALVINGS; step++) {
    const middle = (low + high) / 2;
    if ((await truthOf(await duel(middle)))(WINS) < rate) low = middle;
    else high = middle;
  }
  const found = await duel(high);
  if (Math.abs((await truthOf(found))(WINS) - rate) > 1e-9) throw new Error(`No duel is won ${rate} of the time.`);
  return found;
}

function filesOf(scenario: Scenario, seeds: readonly number[], offset: number): ScenarioFiles {
  return new Map(seeds.map((seed) => [`${seed}.yaml`, { ...scenario, seed: seed + offset }]));
}

/** For each seed, a baseline of `agreed` and a check of each candidate. No two of them share a seed. */
function gateRuns(agreed: Scenario, candidates: readonly Scenario[], options: PlayOptions): Promise<ScenarioCheck[][]> {
  return overSeeds(SEEDS, async (seeds) => {
    const baseline: Baseline = (await recordBaseline(filesOf(agreed, seeds, 0), options)).baseline;
    const checks: (readonly ScenarioCheck[])[] = [];
    for (const [index, candidate] of candidates.entries()) {
      const files = filesOf({ ...candidate, trials: agreed.trials }, seeds, (index + 1) * SEEDS);
      checks.push((await check(files, { ...options, baseline })).scenarios);
    }
    return seeds.map((_, at) => checks.map((scenarios) => scenarios[at]));
  });
}

function failed({ status }: ScenarioCheck): boolean {
  return status === "fail";
}

/** Only the win rate's own finding counts, though other metrics move further and would fail the check anyway. */
function caught(kind: "drift" | "expect", { findings }: ScenarioCheck): boolean {
  return findings.some((finding) => finding.kind === kind && finding.metric === WINS && finding.status === "fail");
}

/** How often `check` fails when nothing has changed, and when a win rate has moved by two points. */
export async function* gateRates(options: PlayOptions): AsyncGenerator<Rate> {
  const agreed = await duel(1);
  const rate = (await truthOf(agreed))(WINS);
  const shifted = await duelWonAt(rate - SHIFT);
  const expect = [{ metric: WINS, min: rate - SHIFT / 2, max: rate + SHIFT / 2 }];
  const trials = (count: number): string => `${count.toLocaleString("en")} trials`;

  const usual = await gateRuns(
    agreed,
    [agreed, shifted].map((fight) => ({ ...fight, expect })),
    options,
  );
  const at = trials(agreed.trials);
  yield { measure: `False alarms, ${at}`, limit: NEVER, outcomes: usual.map(([same]) => failed(same)) };
  for (const [kind, by] of [
    ["drift", "the baseline"],
    ["expect", "an expectation"],
  ] as const) {
    const outcomes = usual.map(([, moved]) => caught(kind, moved));
    yield { measure: `Two points caught by ${by}, ${at}`, limit: NEARLY_ALWAYS, outcomes };
  }

  const fewer = await gateRuns({ ...agreed, trials: FEWEST_SHARP_TRIALS }, [shifted], options);
  const measure = `Two points caught by the baseline, ${trials(FEWEST_SHARP_TRIALS)}`;
  yield { measure, limit: NEARLY_ALWAYS, outcomes: fewer.map(([moved]) => caught("drift", moved)) };

  // The worst case: noise far beyond every tolerance, and a range that ends on the true value.
  const orc = { ...(await referenceFight("fighter-vs-orc")), trials: STARVED_TRIALS };
  const edge = [{ metric: "win_rate.fighter", min: (await truthOf(orc))("win_rate.fighter") }];
  const starved = await gateRuns(orc, [{ ...orc, expect: edge }], options);
  const alarms = starved.map(([same]) => failed(same));
  yield { measure: `False alarms in the worst case, ${trials(STARVED_TRIALS)}`, limit: HARDLY_EVER, outcomes: alarms };
}
