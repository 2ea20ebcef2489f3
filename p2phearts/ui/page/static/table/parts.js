// Small pieces that the felt and the shared screen both draw with.

/** @import { Seat } from "./view" */
/** @import { Child } from "../dom.js" */

import { suit } from "../cards/cards.js";
import { fill, h } from "../dom.js";

const ICONS = {
  heart: "M12 21C5 15.5 2 12.3 2 8.3a5.2 5.2 0 0 1 10-2 5.2 5.2 0 0 1 10 2c0 4-3 7.2-10 12.7z",
  left: "M11.5 21C4.5 15.5 1.5 12.3 1.5 8.3a5.2 5.2 0 0 1 10-2L9.5 10l3 3-2 4z",
  right: "M12.5 21c7-5.5 10-8.7 10-12.7a5.2 5.2 0 0 0-10-2L10.5 10l3 3-2 4z",
  arrow: "M12 2l8 9-1.5 1.4L13 8v14h-2V8l-5.5 4.4L4 11z",
  crown: "M3 18L1.5 7l6 4.5L12 4l4.5 7.5 6-4.5L21 18zM3 19.5h18V21H3z",
  moon: "M14 2a10 10 0 1 0 8 13.5A8.5 8.5 0 0 1 14 2z",
  tricks: "M2 7l7-2.5V19l-2.5 1zM10.5 3H21v16H10.5z",
};

/** @type {(tag: string, attributes: Record<string, string>, ...children: Element[]) => Element} */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return fill(element, children);
}

/** @param {(keyof typeof ICONS)[]} names */
export function icon(...names) {
  const paths = names.map((name) => svg("path", { d: ICONS[name], class: `t-${name}` }));
  return svg("svg", { class: "t-icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, ...paths);
}

/** @param {Seat} seat */
export const medal = (seat) =>
  h(`span.t-medal.t-hue${seat.monogram ? seat.seat : "-none"}`, { "aria-hidden": "true" }, seat.monogram);

/** @param {Seat} seat */
export const nameOf = (seat) =>
  h(seat.name.length > 6 ? "span.t-name.t-long" : "span.t-name", { dir: "auto" }, seat.name);

/** @param {string} code */
export const chip = (code) => h(`span.t-chip.t-${code[1]}`, {}, code[0].replace("T", "10"), suit(code[1]));

/** @param {number} points */
export const figure = (points) => String(points).replace("-", "−");

/** @param {number} points */
export const signed = (points) => (points > 0 ? "+" : "") + figure(points);

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Fills an element only if what it shows has changed, so that focus and animations last.
 * @type {(element: Element, facts: unknown, draw: () => (Child | Child[])[]) => void}
 */
export function refill(element, facts, draw) {
  const key = JSON.stringify([facts]);
  if (drawn.get(element) !== key) fill(element, ...draw());
  drawn.set(element, key);
}

/** @type {(element: Element, name: string, value: string | false) => void} */
export function mark(element, name, value) {
  if (value) element.setAttribute(name, value);
  else element.removeAttribute(name);
}
