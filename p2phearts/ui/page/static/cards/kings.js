// The four kings: a crown, a beard and ermine.

import { pip } from "./marks.js";
import { beads, dot, fill, group, line, mirrored } from "./pen.js";
import { eyes, head, held, staff, sword } from "./portrait.js";

/**
 * Each crown and beard is its right half.
 * @type {Record<string, { crown: string, beard: string, strands: string, holds: () => SVGElement }>}
 */
const KINGS = {
  S: {
    crown: "M0-29L4.6-21L8.4-26L10.4-19.5L15.5-24L11.5-10H0Z",
    beard: "M10.2 0Q12 16 0 28V7Q7 8 10.2 0Z",
    strands: "M0 14V25M3 13Q3 19 1.8 23M6 11Q6 16 4.4 20",
    holds: sword,
  },
  H: {
    crown: "M0-28.5Q3-24 6-26Q8-21 14.5-24.5Q12-17 11.5-10H0Z",
    beard: "M10.2 0Q13.5 9 9.5 14Q10 20 4.5 20.5Q3 24 0 24V7Q7 8 10.2 0Z",
    strands: "M0 14V21M3.4 13.5Q5 16 3.6 18.5M7 11Q8.4 13.5 7 16",
    holds: () => group(staff(-4), dot("brass", 0, -6, 5.4), dot("gold", 0, -6, 4.6), pip("H", 0, -5.8, 6)),
  },
  C: {
    crown: "M0-27.5H4V-23H7.6V-25.5H14L11.5-10H0Z",
    beard: "M10.2 0Q11 12 6.5 16L7 24H0V7Q7 8 10.2 0Z",
    strands: "M0 15H6M0 17.6H6M0 20.2H6.2M0 22.6H6.4",
    holds: () => group(staff(-6), pip("C", 0, -8, 11, "brass"), dot("robe", 0, 1, 2.2)),
  },
  D: {
    crown: "M0-29.5L5-24V-20L9.5-25.5L14-21L11.5-10H0Z",
    beard: "M10.2 0Q12 15 4.5 25L0 19V7Q7 8 10.2 0Z",
    strands: "M2 14L4.4 21M5 12.5L6.4 17.5M7.8 9.5L8.2 13",
    holds: () =>
      group(
        fill("steel", "M3-8H-1Q-4-9-5-13Q-11-5-5 3Q-4-1-1-2H3L6-5Z"),
        staff(-14),
        pip("D", 0, -15, 6, "brass"),
      ),
  },
};

/** @param {string} suit */
export function king(suit) {
  const { crown, beard, strands, holds } = KINGS[suit];
  const ermine = (/** @type {number[]} */ [x, y]) => fill("ink", `M${x} ${y}l1 3l-1-.7l-1 .7Z`);
  const spots = [
    [13, 16],
    [18.5, 18],
    [13.5, 22.5],
    [9, 27],
    [4, 31],
  ];
  return group(
    mirrored(
      fill("robe", "M-.1 10H12Q27 14 32 22V44H-.1Z"),
      line("gold", 0.7, "M26 18Q22 34 6 41M29.5 20Q25 37 9 44"),
      fill("ivory", "M-.1 10H11L23 16Q19 31-.1 38Z"),
      line("brass", 0.6, "M11 10L23 16Q19 31 0 38"),
      ...spots.map(ermine),
      fill("trim", "M-.1 10H10.5Q11 24-.1 31Z"),
      fill("hair", "M0-12H11.5Q15.5-2 14.5 6Q17.5 12 12 13.5H0Z"),
      line("strand", 0.5, "M12-7Q13.4 0 12.4 6Q14.6 10 12 11.5"),
    ),
    head(6),
    eyes(-0.5),
    line("hair", 1, "M0 7V18.6"),
    mirrored(fill("hair", beard), line("strand", 0.5, strands)),
    fill("wine", "M-2.6 9.6H2.6Q0 12.6-2.6 9.6Z"),
    mirrored(
      fill("strand", "M0 6.6Q3 5.8 5 8Q7 9.6 9 7.6Q8 12 4 10.4Q1.5 9.6 0 8.6Z"),
      fill("strand", "M1.6-3.8Q5-6.6 9-3.2Q5-4.4 1.8-2.4Z"),
    ),
    mirrored(fill("gold", crown), line("brass", 0.6, crown.replace("H0Z", ""))),
    line("gold", 0.5, "M0-26V-10"),
    fill("trim", "M-12.2-13.6Q0-15.6 12.2-13.6L11.4-8.6Q0-10.4-11.4-8.6Z"),
    mirrored(beads("gold", 1.7, 3.2, "M0-12Q6-12 11-11.2")),
    pip(suit, 0, -19.6, 7.4),
    held(holds()),
  );
}
