import { writeFileSync } from "node:fs";
import { referencePage } from "./reference.js";

writeFileSync(new URL("../docs/reference.md", import.meta.url), await referencePage());
