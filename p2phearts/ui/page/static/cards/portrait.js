// What the court figures have in common. The origin is between a figure's eyes, and a head is 20 wide.

import { dot, fill, group, line, mirrored, moved } from "./pen.js";

export const neck = () =>
  group(fill("skin", "M-4.4 8V16L-11 20L0 33L11 20L4.4 16V8Z"), fill("shade", "M-4.4 8V13Q0 18 4.4 17.5V8Z"));

/**
 * A face lit from the left, with the shadow's edge drawing the nose.
 * @param {number} jaw how far from the middle the chin turns
 */
export const head = (jaw) =>
  group(
    fill("skin", `M-10-13V-1C-10 7 ${-jaw} 14.5 0 14.5S10 7 10-1V-13Z`),
    fill(
      "shade",
      `M10-13V-1C10 7 ${jaw} 14.5 0 14.5C5 11.5 7.8 6 7.8-1V-13ZM1.2-3L2.4 5.6L0 6.6L-1.6 5.7L.9 5Z`,
    ),
  );

/** @param {number} glance how far to the side the eyes look */
export function eyes(glance) {
  return group(
    mirrored(fill("ivory", "M2.2 .2Q4.8-2.6 7.6-.2Q5 2 2.2 .2Z")),
    dot("ink", glance - 4.9, -0.3, 1.25),
    dot("ink", glance + 4.9, -0.3, 1.25),
    mirrored(fill("ink", "M1.9 .4Q4.6-3.8 8.4-.4L7.6 0Q4.8-2.2 1.9 .4Z")),
  );
}

export const lips = () =>
  group(
    fill("crimson", "M-3.2 9.2Q-1.2 7.2 0 8.3Q1.2 7.2 3.2 9.2Q0 12.8-3.2 9.2Z"),
    line("wine", 0.4, "M-3.2 9.2Q0 10 3.2 9.2"),
  );

/**
 * Something held upright beside the head, with the hand around it at y = 22.
 * @param {SVGElement[]} parts
 */
export const held = (...parts) =>
  moved(
    "translate(22 0)",
    ...parts,
    fill("gold", "M0 26L5 21L10 27L4 32Z"),
    fill("skin", "M-2 18.5H1.5Q5 19 5.4 23L2 27H-2Q-3.6 27-3.6 25V20.5Q-3.6 18.5-2 18.5Z"),
    line("shade", 0.5, "M-3.6 20.8H.6M-3.6 22.8H.8M-3.6 24.8H.6"),
  );

/** @param {number} top */
export const staff = (top) => group(line("brass", 1.8, `M0 ${top}V40`), line("gold", 0.8, `M-.4 ${top}V40`));

export const sword = () =>
  group(
    fill("silver", "M0-19L2.5-14V15H-2.5V-14Z"),
    fill("steel", "M0-19L2.5-14V15H0Z"),
    staff(15),
    fill("gold", "M-6.5 13Q0 15.5 6.5 13L5.5 17H-5.5Z"),
    dot("crimson", 0, 15.8, 1.2),
  );
