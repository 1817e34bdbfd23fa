import type { Observed } from "../../../kernel/contract.js";
import type { Counted } from "../compile/coverage.js";
import type { Line } from "../compile/lines.js";
import type { Model } from "../compile/model.js";
import type { Profile } from "../compile/profile.js";
import { Fit } from "../compile/weapons.js";
import { ACTIONS, Action } from "../terms.js";

/** What is known of a finished run. */
export class Evidence {
  readonly model: Model;
  private readonly observed: Observed;

  constructor(model: Model, observed: Observed) {
    this.model = model;
    this.observed = observed;
  }

  of(profile: Profile, family: string): number {
    return this.observed(`${family}.${profile.sheet.name}`);
  }

  share(profile: Profile, action: Action): number {
    return this.observed(`action_share.${profile.sheet.name}.${ACTIONS[action]}`);
  }

  times(rule: Counted): number {
    return this.observed(`rule.${rule}`);
  }

  saw(rule: Counted): boolean {
    return this.times(rule) > 0;
  }

  anyoneDid(...actions: Action[]): boolean {
    return this.model.profiles.some((profile) => actions.some((action) => this.share(profile, action) > 0));
  }

  enemiesOf({ listed }: Profile): Profile[] {
    return this.model.profiles.filter((other) => other.listed.side !== listed.side);
  }

  /** Whether it began where its weapon is at its best, and nothing ever happened to change that. */
  stayedInReach(profile: Profile): boolean {
    const [{ weapon }] = profile.carried;
    const startsWell = (enemy: Profile): boolean =>
      weapon.fit[this.model.stage.distance(profile.entry, enemy.entry)] === Fit.Comfortable;
    return (
      weapon.ammunition === undefined &&
      !this.anyoneDid(Action.CloseIn, Action.Rush, Action.Withdraw, Action.Swap) &&
      !this.saw("condition_given") &&
      this.enemiesOf(profile).every(startsWell)
    );
  }

  /** Why the sheets and the field rule a line out, whatever the rules say. */
  obstacle(profile: Profile, { action, arm }: Line): string | undefined {
    const { carried, methods, listed } = profile;
    switch (action) {
      case Action.Attack:
        if (!arm || methods.some((atHand) => atHand.includes(arm))) return undefined;
        return `It does not carry the ${arm.weapon.partOf ?? arm.weapon.name}.`;
      case Action.Swap:
        if (arm && !carried.includes(arm)) return `It does not carry the ${arm.weapon.name}.`;
        return carried.length < 2 ? "It carries no second weapon." : undefined;
      case Action.Hold:
        if (profile.shield || methods.some(([inHand]) => inHand.weapon.long)) return undefined;
        return "Holding needs a long weapon in hand, or `shield: true`.";
      case Action.Help:
        return this.model.sizes[listed.side] > 1 ? undefined : "It has no ally to help.";
      case Action.Escape:
        return profile.wayOut ? undefined : "It has no way out: see `escape_path`.";
      case Action.TakeCover:
        return this.model.stage.coverNearby ? undefined : "The scenario has no `cover_nearby: true`.";
      case Action.Intimidate:
        if (this.enemiesOf(profile).some((enemy) => enemy.morale)) return undefined;
        return "No enemy has `morale`, so none can be intimidated.";
      default:
        return undefined;
    }
  }
}
