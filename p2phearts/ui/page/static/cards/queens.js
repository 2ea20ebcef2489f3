// The four queens. The queen of spades, who costs thirteen, is drawn apart from her sisters.

import { pip } from "./marks.js";
import { beads, dot, fill, group, line, mirrored, moved } from "./pen.js";
import { eyes, head, held, lips, neck } from "./portrait.js";

const stem = () =>
  group(line("leaf", 1.1, "M0 0V30"), fill("leaf", "M0 14Q0 7 6 6Q6 13 0 14ZM0 10Q0 5-5 4Q-5 9 0 10Z"));

/**
 * Each tiara and head of hair is its right half.
 * @type {Record<string, { tiara: string, hair: string, waves: string, holds: () => SVGElement }>}
 */
const QUEENS = {
  H: {
    tiara: "M0-28Q6-25 5.5-19Q8-23.5 12-23Q13-19 11-16Q13.5-18 16-16.5L11-9L0-13Z",
    hair: "M0-16Q13-16 14-4Q18 1 15 6Q19 12 15 16Q16 22 9 21H0Z",
    waves: "M12-3Q15.4 1 12.6 6Q16.4 12 12.4 16M10.6 7Q13.4 12 9.6 17",
    holds: () =>
      group(
        stem(),
        dot("crimson", 0, -3, 5.4),
        line("wine", 0.6, "M0-3Q2-4 1.4-1.6Q-2.6-.4-2-4.4Q1-7.4 3.4-3.6Q3.6 1.4-2 .8Q-5.4-2-3.4-6"),
      ),
  },
  D: {
    tiara: "M0-29.5L4-22L8-26L9.4-19L15-21L13.4-14.5L18-13.5L11-8L0-13Z",
    hair: "M0-16Q13-16 14-4Q17 0 14.6 3.6Q17 8 13 10Q11 13 6 11H0Z",
    waves: "M11.6-4Q14.6 0 12.2 3.4Q14.6 7 10.6 8.6",
    holds: () =>
      group(
        fill("trim", "M0 20L-9.5 6Q0-2 9.5 6Z"),
        line("gold", 0.6, "M0 20L-9.5 6Q0-2 9.5 6L0 20L-5 3M0 2V20L5 3M-7.4 9Q0 3 7.4 9"),
      ),
  },
  C: {
    tiara: "M0-27Q4.6-27 5.4-22.6Q12-24.6 12.4-18Q17.6-16 14.6-11.4L11-9L0-13Z",
    hair: "M0-18Q13-18 15-8Q19.6-4 17 1Q19 7 13.6 9Q11 13 6 11H0Z",
    waves: "M13-6Q17-3 14 0M13 1Q16.6 5 12 7",
    holds: () =>
      group(
        stem(),
        mirrored(fill("brass", "M0 3Q7 1 7-7Q1-5 0 3Z")),
        fill("robe", "M0 3Q-5-5 0-12Q5-5 0 3Z"),
      ),
  },
};

/** @param {string} jewel */
const earrings = (jewel) =>
  mirrored(line("gold", 0.6, "M10 3V8"), pip("D", 10, 9.6, 5, "gold"), dot(jewel, 10, 9.6, 0.9));

function villain() {
  return group(
    mirrored(
      fill("crimson", "M0 24L0 0L13-9L22-14Q19.6-6 27-4Q21.6 1 27 7Q20 9 22 16Z"),
      line("wine", 0.9, "M5 20L22-14M5 20L27-4M5 20L27 7"),
      line("gold", 0.7, "M13-9L22-14Q19.6-6 27-4Q21.6 1 27 7Q20 9 22 16"),
      fill("violet", "M-.1 19H12L29 13Q27 22 32 27V44H-.1Z"),
      line("gold", 0.6, "M12 19L29 13Q27 22 32 27M25 18Q20 32 6 41M21 19Q17 30 3 39"),
      fill("ink", "M-.1-17Q13-17 13.6-3Q14.6 6 12.4 13L-.1 10Z"),
    ),
    neck(),
    mirrored(fill("ink", "M-.1 32L11 18.6L17 17.4Q14 30-.1 38Z"), line("gold", 0.7, "M0 32L11 18.6")),
    fill("ink", "M-4.5 16Q0 18.6 4.5 16L6 18Q0 21.4-6 18Z"),
    pip("S", 0, 23.4, 6.4),
    head(2.6),
    mirrored(
      fill("violet", "M2 .4Q3.6-3.8 9.4-3.8Q8 0 2 .4Z"),
      fill("ivory", "M2.2 .6Q5-1.4 8-1.4Q6.2 2.2 2.2 .6Z"),
      fill("blush", "M9.4 3Q7.6 7 4.8 7.2Q7 5.6 9.4 3Z"),
    ),
    ...[-5.8, 4.4].map((x) => group(dot("leaf", x, -0.2, 1.2), dot("ink", x, -0.2, 0.6))),
    mirrored(fill("ink", "M1.6 1Q4-2.2 7.6-2L9.8-3L8-.8Q4.6-1.2 1.6 1Z")),
    fill("ink", "M1.4-2.6L6.6-7.2L9.2-5.4L6.7-6.2ZM-1.4-2.4L-6.6-5.8L-9.2-4.8L-6.6-4.9Z"),
    moved("rotate(-7 0 9)", lips(), line("wine", 0.5, "M3 9.3L4.2 8.2")),
    dot("ink", -5, 7.6, 0.45),
    mirrored(
      fill("ink", "M-.1-15H11L12.6 3Q11.6 9 6.6 10.4Q10.6 4 9.6-5Q8-11.6 3.6-9.6L-.1-5.6Z"),
      line("steel", 0.5, "M11-7Q12.6 0 10.8 6"),
      fill("gold", "M-.1-10L4-13L11.6-9.6L17-25L10.4-17L9-28.6L5.6-18L-.1-16Z"),
      fill("brass", "M11.6-9.6L17-25L9.6-12.4L9-28.6L7-14Z"),
    ),
    pip("S", 0, -22, 15.5, "gold"),
    pip("S", 0, -22.1, 11.6),
    pip("D", 0, -13, 4.4, "crimson"),
    held(
      fill("silver", "M0-3Q3.4 6 2.2 15H-2.2Q-3.4 6 0-3Z"),
      fill("steel", "M0-3Q3.4 6 2.2 15H0Z"),
      line("gold", 1.8, "M0 15V29M-5 13Q-4 16 0 16T5 13"),
      dot("crimson", 0, 29.4, 1.6),
    ),
  );
}

/** @param {string} suit */
export function queen(suit) {
  if (suit === "S") return villain();
  const { tiara, hair, waves, holds } = QUEENS[suit];
  return group(
    mirrored(
      fill("hair", hair),
      line("strand", 0.6, waves),
      fill("robe", "M-.1 19H11Q26 19 30 32V44H-.1Z"),
      line("gold", 0.6, "M19 21Q17 34 3 40M22.6 23Q20 36 6 43"),
    ),
    neck(),
    mirrored(
      fill("trim", "M-.1 30Q8 28 10 18.6L15.6 19.4Q14 32-.1 37Z"),
      line("gold", 0.7, "M0 30Q8 28 10 18.6"),
      beads("gold", 1.3, 2.6, "M0 33.6Q11 30 12.8 20"),
      beads("brass", 1.5, 1.7, "M0 22.4Q5 21.6 5.6 16.6"),
    ),
    pip(suit, 0, 25.6, 4.6),
    head(3.6),
    mirrored(dot("blush", 5.8, 5, 2.1), line("ink", 0.5, "M2-3.8Q5.4-6.4 8.4-3.6M7.6-.6L9-1.6")),
    eyes(0.4),
    lips(),
    mirrored(
      fill("hair", "M-.1-15H10L12 2Q8.6 1 9.2-4Q5-5 4.4-8Q1-8.6-.1-11Z"),
      line("strand", 0.6, "M2-12Q5.6-11 6.2-8.4Q10.6-7.6 11-3"),
      fill("gold", tiara),
      line("brass", 0.6, tiara.replace("L0-13Z", "")),
      line("brass", 0.5, "M5-14L8-20M8.4-12.4L12.4-16"),
      line("trim", 2.4, "M0-13.4Q7-13.4 11.6-8.6"),
      beads("ivory", 1.3, 2.2, "M0-13.4Q7-13.4 11.6-8.6"),
    ),
    line("gold", 0.5, "M0-26V-15"),
    pip(suit, 0, -20, 7.6),
    earrings("robe"),
    held(holds()),
  );
}
