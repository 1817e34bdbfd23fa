/** What a metric is, for whoever shows or checks it. */
export interface MetricInfo {
  /** `down_rate.Spearman` */
  readonly name: string;
  /** `down_rate` */
  readonly family: string;
  /** In plain words: "Spearman went down". */
  readonly label: string;
  /** A share lies in 0..1. A quantile is a whole number of rounds. */
  readonly unit: "share" | "amount" | "quantile";
  /** Whose it is, by name. */
  readonly side?: string;
  readonly combatant?: string;
  readonly action?: string;
  /** One of several fights. */
  readonly fight?: string;
}
