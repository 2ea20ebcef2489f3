// Suits and ranks as paths, so that no font decides how a card reads.

import { element, fill, group, line, paint, stamp } from "./pen.js";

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
  2: "M-4.8 6.4C-5.1-2 4.9-2 4.9 6C4.9 12.4-4.6 14.4-4.8 22H6",
  3: "M-5.1 .2H4.2L-.9 8.8C7.2 8.2 6.8 22.2-.2 22.2C-2.6 22.2-4.5 20.6-5.2 17.6",
  4: "M2.8 23.6V.1H1.8L-5.2 15.2V16H6.6",
  5: "M5.1 .2H-3.2L-4 10.2C.2 5.8 5.1 9 5.1 14.8C5.1 23.4-3.4 24.4-5.2 17.8",
  6: "M3.5 0C-1.8 .4-5.1 6.6-5.1 15C-5.1 24.6 5.1 24.6 5.1 15.4C5.1 6.8-4.3 6.8-5.1 15",
  7: "M-6 .2H4.9V.8C1.4 7.4-.9 14.4-1.4 23.6",
  8: "M0 10.2C-5.7 9.6-5.7-.2 0-.2S5.7 9.6 0 10.2C-6.8 10.6-6.8 22.2 0 22.2S6.8 10.6 0 10.2Z",
  9: "M-3.5 22C1.8 21.6 5.1 15.4 5.1 7C5.1-2.6-5.1-2.6-5.1 6.6C-5.1 15.2 4.3 15.2 5.1 7",
  T: "M-8.2 2.6L-5.7 0H-5.4V23.6M3.8-.2C1.2-.2 .2 3.6 .2 11S1.2 22.2 3.8 22.2S7.5 18.4 7.5 11S6.5-.2 3.8-.2Z",
  J: "M-1.2 .2H6.2M2.9 0V15.6C2.9 24.4-4.9 24.2-4.9 15.8",
  Q: "M0-.2C-3.8-.2-5.7 4.4-5.7 11S-3.8 22.2 0 22.2S5.7 17.6 5.7 11S3.8-.2 0-.2ZM0 14.6C2.2 18 2.9 24.4 7.4 24.4",
};

/**
 * A nib would leave these two with slanting feet, so they are outlines.
 * @type {Record<string, string>}
 */
const CUT = {
  K: "M-8-1.6H-3.5V9.2L4.2-1.6H9L1.2 8.8L9.8 23.6H4.6L-1.7 12.4L-3.5 14.8V23.6H-8Z",
  A: "M-10 23.6L-2.4-1.6H2.4L10 23.6H5.2L3.6 17.8H-4.3L-5.9 23.6ZM-3.3 14.4H2.6L-.3 4Z",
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
  // Stretching a stroke sideways makes thick stems and finer curves.
  const nib = () =>
    element("g", { transform: "scale(1.3 1)", "stroke-miterlimit": 2.4 }, [line("suit", 3.4, RANKS[rank])]);
  const letter = () => (rank in CUT ? fill("suit", CUT[rank]) : nib());
  return group(stamp(`rank-${rank}`, letter, { x: 16, y: 10 }), pip(suit, 16, 47.5, 19));
}
