// Suits and ranks as paths, so that no font decides how a card reads.

import { element, group, line, moved, paint, stamp } from "./pen.js";

/**
 * Each suit fills a square of 20 about the origin.
 * @type {Record<string, string>}
 */
const SUITS = {
  S: `M0-10.4C2.6-6 9.4-2.8 9.4 2.4C9.4 7.4 3.4 8.2 .9 4.4C1.1 7 2 8.8 3.9 10.2H-3.9C-2 8.8-1.1 7-.9 4.4
      C-3.4 8.2-9.4 7.4-9.4 2.4C-9.4-2.8-2.6-6 0-10.4Z`,
  H: `M0 10C-2.6 5.2-9.8 1.2-9.8-4.2C-9.8-10.4-1.8-11.2 0-5C1.8-11.2 9.8-10.4 9.8-4.2C9.8 1.2 2.6 5.2 0 10Z`,
  D: "M0-10.8Q3.7-4.7 8.6 0Q3.7 4.7 0 10.8Q-3.7 4.7-8.6 0Q-3.7-4.7 0-10.8Z",
  C: `M-2.3-1.4A4.7 4.7 0 1 1 2.3-1.4A4.7 4.7 0 1 1 .9 3.6C1 6.8 2 8.8 3.9 10.2H-3.9C-2 8.8-1 6.8-.9 3.6
      A4.7 4.7 0 1 1-2.3-1.4Z`,
};

/**
 * The line that a broad nib follows for each rank, 22 high and centred on x = 0.
 * @type {Record<string, string>}
 */
const RANKS = {
  2: "M-6.2 6.4C-6.6-2 6.4-2 6.4 6C6.4 12.4-6 14.4-6.2 22H7.8",
  3: "M-6.6 .2H5.4L-1.2 8.8C9.4 8.2 8.8 22.2-.2 22.2C-3.4 22.2-5.8 20.6-6.8 17.6",
  4: "M3.6 23.6V0H2.8L-7 15.4V16H8.6",
  5: "M6.6 .2H-4.2L-5.2 10.2C.2 5.8 6.6 9 6.6 14.8C6.6 23.4-4.4 24.4-6.8 17.8",
  6: "M4.6 0C-2.4 .4-6.6 6.6-6.6 15C-6.6 24.6 6.6 24.6 6.6 15.4C6.6 6.8-5.6 6.8-6.6 15",
  7: "M-7.8 .2H6.4V.8C1.8 7.4-1.2 14.4-1.8 23.6",
  8: "M0 10.2C-7.4 9.6-7.4-.2 0-.2S7.4 9.6 0 10.2C-8.8 10.6-8.8 22.2 0 22.2S8.8 10.6 0 10.2Z",
  9: "M-4.6 22C2.4 21.6 6.6 15.4 6.6 7C6.6-2.6-6.6-2.6-6.6 6.6C-6.6 15.2 5.6 15.2 6.6 7",
  T: "M-10.6 2.6L-7.4 0H-7V23.6M5-.2C1.6-.2 .2 3.6 .2 11S1.6 22.2 5 22.2S9.8 18.4 9.8 11S8.4-.2 5-.2Z",
  J: "M-1.6 .2H8M3.8 0V15.6C3.8 24.4-6.4 24.2-6.4 15.8",
  Q: "M0-.2C-5-.2-7.4 4.4-7.4 11S-5 22.2 0 22.2S7.4 17.6 7.4 11S5-.2 0-.2ZM-.6 14.6C2.4 18 3.4 24.4 9.6 24.6",
  K: "M-5.8-1.6V23.6M6.8-1L-5.8 13.6M-1.2 8.6L7.2 23",
  A: "M-7.8 23.2L-.3 0H.3L7.8 23.2M-5.4 15.8H5.4",
};

/** @param {string} suit */
export const outline = (suit) => SUITS[suit];

/**
 * A suit's sign, `size` across, with its middle at x, y.
 * @type {(suit: string, x: number, y: number, size: number, colour?: string) => SVGElement}
 */
export function pip(suit, x, y, size, colour = "suit") {
  const transform = `translate(${x} ${y}) scale(${size / 20})`;
  return stamp(suit, () => element("path", { d: SUITS[suit] }), { transform, fill: paint(colour) });
}

/**
 * The corner of a card: its rank over its suit.
 * @type {(rank: string, suit: string) => SVGElement}
 */
export function index(rank, suit) {
  // Two strokes side by side make thick stems and finer curves.
  const stroke = (/** @type {number} */ x) => moved(`translate(${x} 0)`, line("suit", 3.3, RANKS[rank]));
  const nib = () => element("g", { "stroke-miterlimit": 2.2 }, [stroke(-0.6), stroke(0.6)]);
  return group(stamp(`rank-${rank}`, nib, { x: 16, y: 10 }), pip(suit, 16, 47.5, 19));
}
