// The few strokes that the deck is drawn with, and the hidden sprite that holds each drawing once.

/** @typedef {Record<string, string | number>} Attributes */

/** @type {SVGElement | null} */
let sprite = null;

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {SVGElement[]} children
 */
export function element(tag, attributes, children = []) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * Puts a drawing in the sprite when it is first asked for, and gives its address.
 * @param {string} name
 * @param {() => SVGElement} draw
 */
export function define(name, draw) {
  if (!sprite || !sprite.isConnected) {
    sprite = element("defs", {});
    // Beside the body, so that a page may replace all that is in it.
    document.documentElement.append(
      element("svg", { class: "deck-sprite", "aria-hidden": "true" }, [sprite]),
    );
  }
  const id = `deck-${name}`;
  if (!document.getElementById(id)) {
    const drawing = draw();
    drawing.id = id;
    sprite.append(drawing);
  }
  return `#${id}`;
}

/**
 * A copy of a drawing in the sprite.
 * @param {string} name
 * @param {() => SVGElement} draw
 * @param {Attributes} attributes
 */
export const stamp = (name, draw, attributes = {}) =>
  element("use", { href: define(name, draw), ...attributes });

/** @param {string} colour one of the `--deck-` colours of cards.css */
export const paint = (colour) => `var(--deck-${colour})`;

/** @type {(colour: string, d: string) => SVGElement} */
export const fill = (colour, d) => element("path", { d, fill: paint(colour) });

/** @type {(colour: string, width: number, d: string) => SVGElement} */
export const line = (colour, width, d) =>
  element("path", { d, fill: "none", stroke: paint(colour), "stroke-width": width });

/** @type {(colour: string, cx: number, cy: number, r: number) => SVGElement} */
export const dot = (colour, cx, cy, r) => element("circle", { cx, cy, r, fill: paint(colour) });

/**
 * A row of beads along a path.
 * @type {(colour: string, width: number, step: number, d: string) => SVGElement}
 */
export function beads(colour, width, step, d) {
  return element("g", { "stroke-dasharray": `0 ${step}`, "stroke-linecap": "round" }, [
    line(colour, width, d),
  ]);
}

/** @type {(...parts: SVGElement[]) => SVGElement} */
export const group = (...parts) => element("g", {}, parts);

/** @type {(transform: string, ...parts: SVGElement[]) => SVGElement} */
export const moved = (transform, ...parts) => element("g", { transform }, parts);

/** @type {(transform: string, parts: SVGElement[]) => SVGElement} */
function twice(transform, parts) {
  const copy = /** @type {SVGElement} */ (group(...parts).cloneNode(true));
  return group(...parts, moved(transform, copy));
}

/**
 * The parts, and their reflection in x = 0.
 * @param {SVGElement[]} parts
 */
export const mirrored = (...parts) => twice("scale(-1 1)", parts);

/**
 * The parts, and the same for the player across the table.
 * @param {SVGElement[]} parts
 */
export const bothWays = (...parts) => twice("rotate(180 50 70)", parts);

/** @type {(name: string, d: string, ...parts: SVGElement[]) => SVGElement} */
export function clipped(name, d, ...parts) {
  const clip = define(name, () => element("clipPath", {}, [element("path", { d })]));
  return element("g", { "clip-path": `url(${clip})` }, parts);
}

/**
 * The path of `count` tapering rays about the origin, each `spread` of its share of the circle wide.
 * @type {(count: number, from: number, to: number, spread: number) => string}
 */
export function rays(count, from, to, spread) {
  /** @type {(radius: number, step: number) => string} */
  const at = (radius, step) => {
    const angle = (2 * Math.PI * step) / count;
    return `${(radius * Math.sin(angle)).toFixed(2)} ${(-radius * Math.cos(angle)).toFixed(2)}`;
  };
  const ray = (/** @type {number} */ i) =>
    `M${at(from, i)}L${at(to, i - spread / 2)}L${at(to, i + spread / 2)}Z`;
  return Array.from({ length: count }, (_, i) => ray(i)).join("");
}
