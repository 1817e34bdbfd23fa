import { formatProblem, InputError } from "../../diagnostics/problem.js";
import { el } from "./dom.js";

export function errorText(error: unknown): string {
  if (error instanceof InputError) return error.problems.map(formatProblem).join(" ");
  return `Something went wrong in fairfight itself, not in your scenario. ${String(error)}`;
}

export function errorNotice(error: unknown): HTMLElement {
  return el("p", { class: "notice bad", role: "alert" }, errorText(error));
}
