import type { Observed } from "../../contract.js";
import type { Model } from "../compile/model.js";

export function rulesUsed(_model: Model, _observed: Observed): string[] {
  return ["check", "health", "stamina", "series"];
}
