// The aces and the back.

import { pip } from "./marks.js";
import {
  beads,
  bothWays,
  clipped,
  dot,
  element,
  fill,
  group,
  line,
  mirrored,
  moved,
  paint,
  rays,
} from "./pen.js";

/** @type {(colour: string, width: number, r: number) => SVGElement} */
const ring = (colour, width, r) =>
  element("circle", { r, fill: "none", stroke: paint(colour), "stroke-width": width });

/**
 * A thread of gold inside each ace's pip.
 * @type {Record<string, string>}
 */
const INLAYS = {
  S: "M0-17.6C6-10.4 16.8-4.6 16.8 4C16.8 12 5 13 0 2C-5 13-16.8 12-16.8 4C-16.8-4.6-6-10.4 0-17.6ZM0-9L3-4L0 2L-3-4Z",
  H: "M0 17.6C-6 9.4-17.6 2-17.6-6.8C-17.6-16.6-4-17.4 0-1C4-17.4 17.6-16.6 17.6-6.8C17.6 2 6 9.4 0 17.6Z",
  D: "M0-18.4Q6-8.8 14-1Q6 6.8 0 16.4Q-6 6.8-14-1Q-6-8.8 0-18.4ZM0-9L6-1L0 7L-6-1Z",
  C: "M0 0C-16-14-4-19.4 0-19.4S16-14 0 0C19-8 19.6 6 15.6 9.6S2 14 0 0C-2 14-11.6 13.2-15.6 9.6S-19-8 0 0Z",
};

/** @param {string} suit */
export function ace(suit) {
  const finial = mirrored(
    fill("gold", "M0-56L3.4-44L0-33ZM2-33L10-47L9-38ZM6-32L17-40L13-32Z"),
    line("brass", 0.5, "M0-56L3.4-44L0-33M2-33L10-47L9-38ZM6-32L17-40L13-32Z"),
  );
  const medallion = moved(
    "translate(50 70)",
    dot("ivory", 0, 0, 33),
    fill("pale", rays(36, 0, 29, 0.5)),
    ring("brass", 0.9, 33),
    ring("brass", 0.4, 29),
    beads("gold", 1.6, 3.247, "M0-31A31 31 0 0 1 0 31A31 31 0 0 1 0-31"),
    pip(suit, 0, suit === "H" ? 2 : -1, 42),
    line("gold", 0.6, INLAYS[suit]),
  );
  return group(bothWays(moved("translate(50 70)", finial)), medallion);
}

/** A frame with stepped corners, `inset` from the card's edge. */
function stepped(/** @type {number} */ inset) {
  const [x, y] = [50 - inset, 70 - inset];
  const quarter = `M0 ${-y}H${x - 8}v4h4v4h4V0`;
  return bothWays(moved("translate(50 70)", mirrored(line("gold", inset < 9 ? 0.9 : 0.4, quarter))));
}

export function pattern() {
  const field = "M9 4H91Q96 4 96 9V131Q96 136 91 136H9Q4 136 4 131V9Q4 4 9 4Z";
  const lozenge = (/** @type {number} */ r) => `M0 ${-1.45 * r}L${r} 0L0 ${1.45 * r}L${-r} 0Z`;
  const half = moved(
    "translate(50 70)",
    pip("H", 0, -14, 24, "gold"),
    pip("H", 0, -14.4, 18, "crimson"),
    pip("D", 0, -31, 6, "gold"),
    mirrored(pip("H", 28, -48, 8, "gold"), pip("D", 17, 0, 6, "gold")),
  );
  return group(
    fill("wine", field),
    clipped(
      "field",
      "M19 11H81V15H85V19H89V121H85V125H81V129H19V125H15V121H11V19H15V15H19Z",
      moved("translate(50 70)", fill("claret", rays(48, 0, 80, 0.5))),
    ),
    stepped(8),
    stepped(11),
    moved(
      "translate(50 70)",
      fill("wine", lozenge(36)),
      line("gold", 1, lozenge(36)),
      line("gold", 0.4, lozenge(32.5)),
    ),
    bothWays(half),
  );
}
