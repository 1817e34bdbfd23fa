/** The package's version, which baselines and shards record. */
export const VERSION = "0.2.0";

/** What wrote a baseline that does not say. */
export const FIRST_VERSION = "0.1.0";
