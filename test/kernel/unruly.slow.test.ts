import { scenarios as becmi } from "../becmi/generated.js";
import { scenarios as ide4 } from "../ide4/generated.js";
import { invariantSuite } from "../support/invariants.js";
import { withUnrulyTraits } from "./unruly.js";

// Such traits do what no referee would allow, so only the checks that are the same for all games apply.
const referee = () => () => {};

invariantSuite({ name: "IDE4 with unruly traits", scenarios: withUnrulyTraits(ide4, "ide4"), referee, runs: 30 });
invariantSuite({ name: "BECMI with unruly traits", scenarios: withUnrulyTraits(becmi, "becmi"), referee, runs: 30 });
