import { invariantSuite } from "../support/invariants.js";
import { scenarios } from "./generated.js";
import { referee } from "./referee.js";

invariantSuite({ name: "IDE4", scenarios, referee });
