import type { MemberView } from "../engine/replay-steps.js";
import { el } from "./dom.js";

/** In percent of the field's width, from its middle. */
const TOUCHING = 3.5;
const FARTHEST = 45;
const ROW_PIXELS = 24;
const MOST_LABELS = 3;

function shape(
  tag: string,
  attributes: Readonly<Record<string, string | number>>,
  ...children: (Node | string)[]
): Element {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** Each stands off from the middle by the distance to its nearest enemy. Those who are out stand at the edge. */
function fieldOf(members: readonly MemberView[]): Element {
  const sides = [0, 1].map((side) => members.filter(({ paint }) => paint === side));
  const height = (Math.max(sides[0].length, sides[1].length) + 1) * ROW_PIXELS;
  const places = members.map((member) => {
    const side = sides[member.paint];
    const out = TOUCHING + (member.nearest?.share ?? 1) * (FARTHEST - TOUCHING);
    const y = height / 2 + (side.indexOf(member) - (side.length - 1) / 2) * ROW_PIXELS;
    return { x: `${50 + (member.paint === 0 ? -out : out)}%`, y, number: side.indexOf(member) + 1 };
  });
  const lines = places
    .filter((_, index) => members[index].nearest)
    .map(({ x, y }) => shape("line", { x1: x, y1: y, x2: "50%", y2: y }));
  const labels = [...new Set(members.flatMap(({ nearest }) => nearest?.label ?? []))];
  const tokens = members.map(({ name, paint, status }, index) => {
    const { x, y, number } = places[index];
    // Round and square, so that colour is not the only sign of a side.
    const body = shape("rect", { x: -10, y: -10, width: 20, height: 20, rx: paint === 0 ? 10 : 3 });
    const attributes = { x, y, class: `token side-${paint} ${status}` };
    return shape("svg", attributes, shape("title", {}, name), body, shape("text", { y: 4 }, String(number)));
  });
  const caption = labels.length <= MOST_LABELS ? labels.join(" · ") : "";
  return shape(
    "svg",
    { class: "field-picture", height, "aria-hidden": "true" },
    shape("text", { x: "50%", y: 11 }, caption),
    ...lines,
    ...tokens,
  );
}

function gauge({ label, value, max }: MemberView["gauges"][number]): HTMLElement {
  const bar = el("i", { style: `width:${max > 0 ? (100 * value) / max : 0}%` });
  return el(
    "div",
    { class: "gauge" },
    el("span", {}, label),
    el("span", { class: "track" }, bar),
    el("span", {}, `${value}/${max}`),
  );
}

function card({ name, status, gauges, notes, nearest }: MemberView, place: number): HTMLElement {
  const words = status === "fighting" ? [...notes, ...(nearest ? [`nearest enemy: ${nearest.label}`] : [])] : [status];
  return el(
    "li",
    { class: status },
    el("b", {}, el("span", { class: "number", "aria-hidden": "true" }, String(place + 1)), name),
    ...gauges.map(gauge),
    el("small", { class: "muted" }, words.join(" · ")),
  );
}

/** Where everyone stands, and below it the same as text, with hp and the game's other gauges. */
export function pictureOf(members: readonly MemberView[]): Node[] {
  if (members.length === 0) return [el("p", { class: "muted" }, "This fight has too many in it to draw.")];
  const cards = [0, 1].map((side) =>
    el(
      "ul",
      { class: `side-${side}` },
      ...members.filter(({ paint }) => paint === side).map((member, place) => card(member, place)),
    ),
  );
  return [fieldOf(members), el("div", { class: "cards" }, ...cards)];
}
