/** All that can change in a game of one's own, beside what the kernel keeps. */
import * as kernel from "../../kernel/model.js";
import { fieldsOf, type Values } from "../../kernel/state.js";
import { ORDER_STATE, type Ordered, PLACE_STATE, type Placed } from "../../kernel/turn-order.js";

export interface Profile extends kernel.Profile {
  readonly behind: number;
}

/** A number of actions, or its formula. */
export type Count<M> = number | ((self: M, same: M) => number);

/** What is fixed about the turns and the field of one scenario. */
export interface Frame {
  readonly field: number;
  /** The most distance between the two starts. */
  readonly farthest: number;
  /** How many actions may use none of a turn's. */
  readonly freeActions: number;
  readonly actions: Count<Member>;
}

const own = fieldsOf<{ readonly fight: { readonly frame: Frame } }>();

const OWN_STATE = {
  position: own.whole({
    meaning: "Where it stands on the line. The first side starts at 0.",
    min: ({ fight }) => -fight.frame.field,
    max: ({ fight }) => fight.frame.farthest + fight.frame.field,
  }),
};

export interface Member extends Placed, Values<typeof OWN_STATE> {
  readonly fight: Fight<this>;
  readonly profile: Profile;
  readonly policy: kernel.Policy<this, Line<this>>;
}

const { whole, list, derived } = fieldsOf<{ readonly frame: Frame }>();

const FIGHT_STATE = {
  edge: whole({
    meaning: "The end of the line behind the second side.",
    max: ({ frame }) => frame.farthest + frame.field,
  }),
  actionsLeft: whole({ meaning: "What is left of the turn that has begun; 0 between turns." }),
  taken: list({
    meaning: "By free action: whether it was taken in this turn.",
    length: ({ frame }) => frame.freeActions,
    max: 1,
  }),
  mayHaveTaken: derived<boolean>("False if none of them was.", true),
};

export interface Fight<M = Member> extends Ordered<M>, Values<typeof FIGHT_STATE> {
  readonly frame: Frame;
}

export interface Line<M = Member> extends kernel.Line<M> {
  /** Its place in `taken`, or -1 if it always uses an action. */
  readonly free: number;
  readonly uses: Count<M>;
  /** Its action's number for `fight.run`, once all the policies are read. */
  body: number;
}

export const STATE = {
  member: { ...kernel.MEMBER_STATE, ...PLACE_STATE, ...OWN_STATE },
  team: kernel.TEAM_STATE,
  fight: { ...kernel.FIGHT_STATE, ...ORDER_STATE, ...FIGHT_STATE },
};
