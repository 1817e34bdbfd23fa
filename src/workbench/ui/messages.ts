import { formatProblem, InputError, type Problem } from "../../diagnostics/problem.js";
import { capitalised } from "../../report/figures.js";
import { el } from "./dom.js";

export function errorText(error: unknown): string {
  if (error instanceof InputError) return error.problems.map(formatProblem).join(" ");
  return `Something went wrong in fairfight itself, not in your scenario. ${String(error)}`;
}

/** Why what was typed into a box is refused. To the engine that is a flag or a setting, which nobody here has written. */
export function refusalText(error: unknown, path = ""): string {
  if (!(error instanceof InputError)) return errorText(error);
  const [{ message }] = error.problems;
  const start = path ? message.lastIndexOf(`${path}=`) : -1;
  const reason = start < 0 ? message : message.slice(start).replace(/^.*?=.*?: /s, "");
  const setting = message.startsWith("With ") ? `With ${message.slice(start + path.length + 1).split(": ")[0]}: ` : "";
  const words =
    setting + reason.replace(`${path}: `, "").replace(/ A range belongs in --vary,.*/, " A range is written 1..4.");
  return capitalised(words);
}

/** Why a question cannot be answered. */
export function problemsText(error: unknown): string {
  if (!(error instanceof InputError)) return errorText(error);
  const told = ({ message, position }: Problem): string =>
    position?.file === "formula" ? `At character ${position.column}: ${message}` : capitalised(message);
  return error.problems.map(told).join(" ");
}

export function errorNotice(error: unknown): HTMLElement {
  return el("p", { class: "notice bad", role: "alert" }, problemsText(error));
}
