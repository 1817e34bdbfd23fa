// The practical speed limit of this runtime: four reference fights, each as a loop that can run nothing else.
// The engine is measured as a share of these. They are a yardstick, not an example of style.

const s = new Int32Array(4);
const mix = (word: number): number => {
  let x = Math.imul(word ^ (word >>> 16), 0x21f0aaad);
  x = Math.imul(x ^ (x >>> 15), 0x735a2d97);
  return x ^ (x >>> 15);
};
function seed(trial: number): void {
  for (let k = 0; k < 4; k++) s[k] = mix((mix(trial) + Math.imul(k + 1, 0x9e3779b9)) | 0);
}
// xoshiro128**, scaled to 0..faces-1
function die(faces: number): number {
  const x = Math.imul(s[1], 5);
  const out = Math.imul((x << 7) | (x >>> 25), 9);
  const t = s[1] << 9;
  s[2] ^= s[0];
  s[3] ^= s[1];
  s[1] ^= s[2];
  s[0] ^= s[3];
  s[2] ^= t;
  s[3] = (s[3] << 11) | (s[3] >>> 21);
  return ((out >>> 8) * faces * 2 ** -24) | 0;
}

const rounds = new Float64Array(101);
const curve = new Float64Array(101 * 6);
const hp = new Int32Array(12);

const TARGET = new Int32Array([0, 60, 75, 90, 105, 120, 135, 175]);
function check(rating: number, level: number): number {
  const roll = die(100) + 1;
  if (roll === 1) return 0;
  const m = roll + rating - TARGET[Math.min(level, 7)];
  return m >= 60 ? 4 : m >= 20 ? 3 : m >= 0 || roll === 100 ? 2 : m >= -50 ? 1 : 0;
}
const stamina = new Int32Array(2);
const series = new Int32Array(2);
function strike(i: number, extra: number, faces: number, plus: number): void {
  const outcome = check(60, 3 + extra + series[i] + (stamina[i] === 0 ? 1 : 0) + (hp[i] <= 4 ? 1 : 0));
  stamina[i] = Math.max(0, stamina[i] - (outcome === 0 ? 2 : 1));
  if (series[i] < 2) series[i]++;
  if (outcome >= 2) hp[1 - i] -= Math.max(0, (((die(faces) + 1 + plus) * (outcome - 1)) >> 1) - 1);
}
const wins = (i: number, mine: number, theirs: number): boolean =>
  check(mine, hp[i] <= 4 ? 4 : 3) > check(theirs, hp[1 - i] <= 4 ? 4 : 3);

function spearVsDagger(): number {
  hp[0] = hp[1] = 16;
  stamina[0] = stamina[1] = 7;
  series[0] = series[1] = 0;
  let distance = 2;
  const order = check(35, 2) - check(50, 2);
  const first = order > 0 ? 0 : order < 0 ? 1 : die(2);
  for (let round = 1; round <= 100; round++) {
    for (let half = 0; half < 2 && hp[0] > 0 && hp[1] > 0; half++) {
      const i = first ^ half;
      if (stamina[i] === 0) {
        stamina[i] = 2;
        series[i] = 0;
      } else if (i === 0) {
        if (distance > 0) strike(0, distance === 1 ? 1 : 0, 8, 2);
        else if (series[0] === 0 && stamina[0] >= 3) {
          stamina[0]--;
          if (wins(0, 60, 50)) distance++;
        } else strike(0, 0, 4, 0);
      } else if (distance < 2) strike(1, 0, 6, 2);
      else if (stamina[1] >= 3) {
        stamina[1] -= 2;
        if (wins(1, 70, 60)) {
          distance = 0;
          strike(1, 1, 6, 2);
        }
      } else if (wins(1, 70, 60)) distance--;
    }
    for (let i = 0; i < 2; i++) {
      if (hp[i] <= 0) continue;
      curve[round * 6 + i * 3]++;
      curve[round * 6 + i * 3 + 1] += stamina[i];
      curve[round * 6 + i * 3 + 2] += hp[i];
    }
    if (hp[0] <= 0 || hp[1] <= 0) {
      rounds[round]++;
      return hp[1] <= 0 ? 1 : 0;
    }
  }
  rounds[100]++;
  return 0;
}

function fighterVsOrc(): number {
  let fighter = die(8) + 1;
  let orc = die(8) + 1;
  for (let round = 1; ; round++) {
    const order = die(6) - die(6);
    if (order >= 0 && die(20) >= 11) orc -= die(6) + 2;
    if ((orc > 0 || order === 0) && die(20) >= 14) fighter -= die(6) + 1;
    if (order < 0 && fighter > 0 && die(20) >= 11) orc -= die(6) + 2;
    if (fighter <= 0 || orc <= 0) {
      rounds[Math.min(round, 100)]++;
      return fighter > 0 ? 1 : 0;
    }
  }
}

const alive = new Int32Array(2);
// Side 0 lives in hp[0..3], side 1 in hp[4..11], the living first. On a tie the fallen stay targets until the round ends.
function volley(side: number, attackers: number, remove: boolean): void {
  const base = side === 0 ? 4 : 0;
  for (let a = 0; a < attackers && alive[1 - side] > 0; a++) {
    const t = base + die(alive[1 - side]);
    if (die(20) < (side === 0 ? 11 : 15)) continue;
    hp[t] -= die(side === 0 ? 8 : 6) + 1;
    if (remove && hp[t] <= 0) hp[t] = hp[base + --alive[1 - side]];
  }
}
function partyVsOrcs(): number {
  for (let k = 0; k < 12; k++) hp[k] = die(8) + 1 + (k < 4 ? die(8) + 1 : 0);
  alive[0] = 4;
  alive[1] = 8;
  for (let round = 1; ; round++) {
    const order = die(6) - die(6);
    const first = order >= 0 ? 0 : 1;
    volley(first, alive[first], order !== 0);
    volley(1 - first, alive[1 - first], order !== 0);
    for (let side = 0; order === 0 && side < 2; side++) {
      for (let k = alive[side] - 1; k >= 0; k--)
        if (hp[side * 4 + k] <= 0) hp[side * 4 + k] = hp[side * 4 + --alive[side]];
    }
    if (alive[0] === 0 || alive[1] === 0) {
      rounds[Math.min(round, 100)]++;
      return alive[0] > 0 ? 1 : 0;
    }
  }
}

function blow(needed: number, faces: number): number {
  const face = die(20) + 1;
  return face < needed ? 0 : die(faces) + 4 + (face === 20 ? die(faces) + 1 : 0);
}
function d20Duel(): number {
  let soldier = 20;
  let raider = 24;
  let breath = true;
  let stubborn = true;
  const order = die(20) + 1 - die(20);
  const first = order > 0 ? 0 : order < 0 ? 1 : die(2);
  for (let round = 1; ; round++) {
    for (let half = 0; half < 2; half++) {
      if ((first ^ half) === 0) {
        if (breath && soldier <= 10) {
          breath = false;
          soldier = Math.min(20, soldier + die(10) + 2);
        }
        raider -= blow(8, 8);
        if (raider <= 0 && stubborn) {
          stubborn = false;
          raider = 1;
        }
      } else soldier -= blow(11, 12);
      if (soldier <= 0 || raider <= 0) {
        rounds[Math.min(round, 100)]++;
        return soldier > 0 ? 1 : 0;
      }
    }
  }
}

export const LOOPS = {
  "spear-vs-dagger": spearVsDagger,
  "fighter-vs-orc": fighterVsOrc,
  "party-vs-orcs": partyVsOrcs,
  "written/d20-duel": d20Duel,
} as const;

export type LoopName = keyof typeof LOOPS;

/** Plays a loop, and gives the share of its fights that the first side won. */
export function playLoop(name: LoopName, trials: number): number {
  const fight = LOOPS[name];
  let won = 0;
  for (let trial = 0; trial < trials; trial++) {
    seed(trial);
    won += fight();
  }
  return won / trials;
}
