/** Generated written rules, for any of the three games. */
import fc from "fast-check";

const { constantFrom: oneOf, record, tuple } = fc;
const rarely = (arbitrary) => fc.oneof({ arbitrary: fc.constant(undefined), weight: 3 }, arbitrary);

const GAMES = {
  custom: {
    events: ["blow"],
    names: ["skill", "target.skill", "distance"],
    steps: ["distance += 1", "target.distance -= 1", "target.hp -= blade"],
    rules: { stats: { hp: 3, skill: 1, blade: "1d2" }, field: 1 },
    ownRules: record({
      initiative: record({
        roll: oneOf(undefined, "d2 + skill"),
        every: oneOf("fight", "round"),
        by: oneOf("member", "side"),
      }),
      turn: record({ actions: oneOf(1, 2, "1 + n") }),
    }),
    sheet: { skill: 2 },
    usual: "second",
  },
  ide4: {
    events: ["attack", "attacked", "hit", "hurt", "miss", "missed", "check"],
    names: ["stamina", "(check(melee) >= success)", "prone", "target.heavy_wound"],
    steps: ["stamina -= 1", "distance += 1", "target.prone = true", "prone = false", { use: "attack" }],
    rules: { stamina: { base: 1 }, weapons: { dagger: { damage: "1d2+1" } } },
    sheet: { hp: 3, armour: 0, stamina: 1, weapons: ["dagger"], skills: { melee: 60 } },
    keys: { distance: "close" },
    usual: "attack",
  },
  becmi: {
    events: ["attack", "attacked", "hit", "hurt", "miss", "missed", "wounded"],
    names: ["save(poison)", "target.save(spells)", "engaged", "asleep"],
    steps: ["target.asleep = true", "target.blessed = true", "suffer(1, fire)", { use: "attack" }],
    sheet: { hd: 1, hp: 3, ac: 9, attacks: ["1d2"], morale: 12 },
    usual: "attack",
  },
};

const OF_EVENTS = {
  attack: "bonus += 2",
  attacked: "bonus -= n",
  hit: "damage += 1",
  hurt: "damage -= 1",
  blow: "x += 1",
};

function programsOf(game) {
  const number = (names) =>
    fc.letrec((tie) => ({
      atom: oneOf(
        "0",
        "1",
        "2",
        "0.5",
        "k",
        "n",
        "hp",
        "round",
        "allies",
        "enemies",
        "hp_fraction",
        "first_trait",
        ...names,
      ),
      any: fc.oneof(
        { maxDepth: 2 },
        tie("atom"),
        tuple(tie("any"), oneOf("+", "-", "*", "/", "<", ">=", "==", "and", "or"), tie("any")).map(
          ([a, op, b]) => `(${a}${/and|or/.test(op) ? " > 0" : ""} ${op} ${b}${/and|or/.test(op) ? " > 0" : ""})`,
        ),
        tuple(oneOf("abs", "round", "floor", "t"), tie("any")).map(([name, a]) => `${name}(${a})`),
        tuple(oneOf("min", "max"), tie("any"), tie("any")).map(([name, a, b]) => `${name}(${a}, ${b})`),
      ),
    })).any;
  const steps = (hasTarget, mayUse) => {
    const fits = (item) => hasTarget || !/target|distance|use/.test(JSON.stringify(item));
    const value = number([
      "x",
      "d2",
      "2d2kh1",
      "count(2d3 >= 3)",
      "(n)d2",
      ...[...game.names, "target.hp", "target.n"].filter(fits),
    ]);
    const places = ["hp", "n", "x", "target.hp", "target.hp", "target.n"].filter(fits);
    const plain = [
      ...game.steps,
      "flee",
      { event: "blow" },
      { event: "blow", for: "target" },
      ...(mayUse ? [{ use: "second" }] : []),
    ];
    return fc
      .letrec((tie) => ({
        list: fc.array(tie("step"), { minLength: 1, maxLength: 2 }),
        step: fc.oneof(
          { maxDepth: 2 },
          tuple(oneOf(...places), oneOf("=", "+=", "-=", "-="), value).map((parts) => parts.join(" ")),
          oneOf(...plain.filter(fits)),
          record({ if: value.map((text) => `${text} > 0`), then: tie("list"), else: rarely(tie("list")) }),
          record({ repeat: oneOf(2, "n"), do: tie("list") }),
          record({
            each: oneOf("enemies", "allies", "others"),
            do: oneOf("target.hp -= 1", "target.n += 1", "n = target.hp"),
          }),
        ),
      }))
      .list.map((list: unknown[]) => ["let x = 1", ...list]);
  };
  const listener = fc.oneof(
    tuple(oneOf("start", "turn", "turn_end", "round_end"), steps(false, false)),
    tuple(oneOf("down", ...game.events), steps(true, false)).map(([event, list]) => [
      event,
      [...list, OF_EVENTS[event] ?? "x = 0"],
    ]),
  );
  const trait = tuple(fc.array(listener, { minLength: 1, maxLength: 2 }), fc.boolean()).map(
    ([listeners, everyone]) => ({
      everyone,
      ...Object.fromEntries(listeners.map(([event, list]) => [`on_${event}`, list])),
    }),
  );
  const when = rarely(number(["target.hp"]).map((text) => `${text} > 0`));
  return record({
    traits: record({ first_trait: trait, second_trait: trait }),
    actions: record({
      first: record({
        when,
        aim: oneOf("enemy", "enemy", "ally", "self"),
        do: steps(true, true),
        ...(game.ownRules && { uses: oneOf(0, 1, 2) }),
      }),
      second: record({ do: steps(true, false).map((list) => [...list, { event: "blow" }, "target.hp -= 1"]) }),
    }),
  });
}

/** A crowd multiplies the solver's work. This leaves at most three members, and one round unless one comes late. */
export function small(scenario) {
  const [[a], [b, third]] = [scenario.sides.a, scenario.sides.b];
  if (!third && a.count === 1 && b.count === 1) return scenario;
  if (!third)
    return { ...scenario, max_rounds: 1, sides: { a: [a], b: [{ ...b, count: a.count === 1 ? b.count : 1 }] } };
  const lone = (sheet, more = {}) => ({ ...sheet, count: 1, ...more });
  // With 1 hp, the first of two fights is often won in one round.
  if (!third.arrives) return { ...scenario, max_rounds: 1, sides: { a: [lone(a)], b: [lone(b, { hp: 1 }), third] } };
  return { ...scenario, sides: { a: [lone(a)], b: [lone(b, { policy: third.policy }), third] } };
}

export function scenariosOf(system) {
  const game = GAMES[system];
  const sheet = record({
    count: oneOf(1, 1, 1, 1, 1, 2, "1d2"),
    wounds: rarely(oneOf("1d2")),
    traits: fc.subarray(["first_trait", "second_trait"]),
    policy: oneOf(["first", game.usual], ["second"], [{ do: "first", chance: 0.5 }, game.usual]),
  });
  return record({
    program: programsOf(game),
    own: game.ownRules ?? fc.constant({}),
    a: sheet,
    b: sheet,
    plot: oneOf("plain", "plain", "late", "fights"),
    seed: fc.nat(1000),
  }).map(({ program, own, a, b, plot, seed }) => {
    const other = {
      name: "C",
      ...game.sheet,
      policy: [game.usual],
      ...(plot === "late" ? { arrives: 2 } : { fight: "two" }),
    };
    return {
      system,
      seed,
      max_rounds: 2,
      ...game.keys,
      fights: plot === "fights" ? [{ name: "one" }, { name: "two", rest: "hp += 1" }] : undefined,
      rules: {
        ...game.rules,
        ...own,
        ...program,
        numbers: { k: 2 },
        tables: { t: { 1: 1, 3: 2 } },
        counters: { n: { max: 2, curve: true } },
      },
      sides: {
        a: [{ name: "A", ...game.sheet, ...a }],
        b: [
          { name: "B", ...game.sheet, ...b, fight: plot === "fights" ? "one" : undefined },
          ...(plot === "plain" ? [] : [other]),
        ],
      },
    };
  });
}

/** The same with one of its formulas or steps damaged. */
export function mutated(scenarios) {
  const piece = oneOf(
    "",
    "(",
    ")",
    "=",
    "==",
    " ",
    "d",
    "!",
    "target.",
    "let ",
    "-",
    "0",
    "x",
    ",",
    "é",
    "`",
    "$0",
    "1e999",
    "constructor",
  );
  return tuple(scenarios, fc.nat(), fc.nat(), fc.nat(3), piece).map(([scenario, which, at, cut, added]) => {
    const text = JSON.stringify([scenario.rules.traits, scenario.rules.actions]);
    const strings = [...text.matchAll(/"[^"]*"/g)];
    const { 0: chosen, index } = strings[which % strings.length];
    const place = index + 1 + (at % (chosen.length - 1));
    const [traits, actions] = JSON.parse(
      text.slice(0, place) + added + text.slice(Math.min(place + cut, index + chosen.length - 1)),
    );
    return { ...scenario, rules: { ...scenario.rules, traits, actions } };
  });
}
