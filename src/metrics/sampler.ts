/** The one pass over the members that a round's end takes. */

import { hpLeft, isIn, Status } from "../kernel/fight.js";
import type { Fight } from "../kernel/model.js";
import { Code } from "../language/code.js";
import type { CurveRecorder } from "./curves.js";
import { sideBehind } from "./flags.js";

/** Counts those who came in `firstFight`, and are still in this one, in a round of the curves. Gives `sideBehind`. */
export type Sampler = (fight: Fight, curves: CurveRecorder | undefined, firstFight: number, round: number) => number;

/** It is generated, so that it has no loop over the curves and asks nothing that is the same for all members. */
export function samplerOf(curves: CurveRecorder | undefined): Sampler {
  const code = new Code();
  const { perEntry = 0, sharesBins = false } = curves ?? {};
  const gauges = Array.from({ length: perEntry - 1 }, (_, index) => `const gauge${index} = fight.gauges[${index}];`);
  const counting = Array.from({ length: perEntry }, (_, curve) => {
    const [track, value] = [`member.entry * ${perEntry} + ${curve}`, curve === 0 ? "hp" : `gauge${curve - 1}(member)`];
    return sharesBins ? `curves.addToSharedBin(round, ${track}, ${value});` : `row[offsets[${track}] + ${value}]++;`;
  });
  return code.build(`return (fight, curves, firstFight, round) => {
    const row = ${curves ? "curves.rowOf(round), offsets = curves.offsets" : "undefined"};
    ${gauges.join(" ")}
    let left0 = 0, full0 = 0, left1 = 0, full1 = 0;
    for (let member = fight.head; member !== undefined; member = member.next) {
      if (member.status === ${Status.Absent}) continue;
      const hp = ${code.call(hpLeft, "member")};
      if (member.side === 0) { left0 += hp; full0 += member.maxHp; } else { left1 += hp; full1 += member.maxHp; }
      if (row !== undefined && member.firstFight === firstFight && ${code.call(isIn, "member")}) { ${counting.join(" ")} }
    }
    return ${code.call(sideBehind, "left0", "full0", "left1", "full1")};
  };`);
}
