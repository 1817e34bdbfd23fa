/** The package's version, which baselines and shards record. */
export const VERSION = "0.2.0";
