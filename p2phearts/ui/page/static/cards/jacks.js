// The four jacks: a plumed cap, a page's hair and a doublet.

import { pip } from "./marks.js";
import { beads, dot, fill, group, line, mirrored, moved } from "./pen.js";
import { eyes, head, held, neck, staff } from "./portrait.js";

const BERET = "M-11.6-8C-22-12-17-22-2-23C10-24 19-19 11.6-10Z";
const PEAKED = "M-12-8L-16-13L3-26Q12-21 12.4-10Z";

/** @type {Record<string, { cap: string, tilt: number, whiskers: boolean, holds: () => SVGElement }>} */
const JACKS = {
  S: {
    cap: PEAKED,
    tilt: -1,
    whiskers: true,
    holds: () => group(staff(-4), pip("S", 0, -9, 12), fill("trim", "M0-3L4 5H-4Z")),
  },
  H: {
    cap: BERET,
    tilt: 1,
    whiskers: false,
    holds: () => group(staff(-8), pip("H", 0, -10, 9), mirrored(fill("robe", "M.8 16V9L4.4 4.6V11.6Z"))),
  },
  C: {
    cap: BERET,
    tilt: -1,
    whiskers: true,
    holds: () =>
      group(staff(-12), fill("steel", "M0-20L2.2-12Q5-11 6.4-14Q10-7 6.4 0Q5-4 1-4H-1L-5.6-8L-2-11Z")),
  },
  D: {
    cap: PEAKED,
    tilt: 1,
    whiskers: false,
    holds: () =>
      group(fill("robe", "M0 0H8V13L4 10L0 13Z"), staff(-6), fill("brass", "M-1 2Q-1-8-5.6-12H5.6Q1-8 1 2Z")),
  },
};

/** @param {string} suit */
export function jack(suit) {
  const { cap, tilt, whiskers, holds } = JACKS[suit];
  return group(
    neck(),
    mirrored(
      fill("robe", "M-.1 22L8 17Q27 17 31 29V44H-.1Z"),
      fill("trim", "M-.1 22L8 17L15 17.8L9 44H-.1Z"),
      line(
        "gold",
        0.7,
        "M15 17.8L9 44M19.6 19Q17 28 18 40M24.4 21.4Q22 30 23 40M0 31L11.6 26M0 35L10.8 30M0 39L10 34",
      ),
      fill("ivory", "M0 22L5 14.6L11.6 17.4L7 26.4Z"),
      line("brass", 0.5, "M0 22L5 14.6L11.6 17.4L7 26.4Z"),
      fill("locks", "M-.1-14H11Q15-4 14 3Q17 9 11 10H-.1Z"),
      line("brow", 0.5, "M11.6-6Q13 0 12 4Q14 7.6 11 8"),
    ),
    dot("gold", 0, 23, 1.7),
    head(5.4),
    eyes(0.8 * tilt),
    mirrored(fill("brow", "M1.8-3.8Q5-6 8.6-3.4Q5-4.6 1.8-2.8Z")),
    fill("blush", "M-2.4 9.8H2.4Q0 12.4-2.4 9.8Z"),
    line("wine", 0.6, "M-3.2 9.2Q0 10.4 3.2 9.2"),
    whiskers ? mirrored(fill("brow", "M.3 7.2Q3.6 8 6.4 6Q4.6 9.6 .3 8.3Z")) : group(),
    moved(
      `scale(${tilt} 1)`,
      fill("locks", "M-11-12H11V-2Q8-4 7-8Q0-4.6-8.6-6L-11 0Z"),
      fill("robe", cap),
      fill("ivory", "M7-13C4-25-7-31-21-23C-12-23-11-18-5-19C-2-16 2-17 7-13Z"),
      line("brass", 0.5, "M7-13C4-25-7-31-21-23C-12-23-11-18-5-19C-2-16 2-17 7-13Q-2-27-17-24"),
      line("trim", 3.6, "M-12-8.4Q0-12.6 12.4-10.2"),
      beads("gold", 1.3, 2.6, "M-10.6-8.8Q0-12.6 12.4-10.2"),
      dot("gold", 7, -13, 3.6),
      pip(suit, 7, -13, 4.6),
    ),
    held(holds()),
  );
}
