// Putting things in their places. Whatever moves is already where it ends, so motion delays nothing.

/** @import { Pose } from "./view" */

import { h } from "../dom.js";

const calm = matchMedia("(prefers-reduced-motion: reduce)");
const EASE = "cubic-bezier(.2, .7, .2, 1)";
let held = false;

/** @param {boolean} still nothing is to move until this is called again */
export function holdStill(still) {
  held = still;
}

export const moving = () => !held && !calm.matches && !document.hidden;

/** @type {(pose: Pose, width: number) => string} */
const transform = (pose, width) =>
  `translate(${pose.x}px, ${pose.y}px) rotate(${pose.r}deg) scale(${pose.w / width})`;

/** @type {WeakMap<HTMLElement, Pose>} */
const poses = new WeakMap();

/** @param {HTMLElement} card one that has been put */
export const poseOf = (card) => /** @type {Pose} */ (poses.get(card));

/** @type {(card: HTMLElement, pose: Pose) => HTMLElement} */
export function put(card, pose) {
  poses.set(card, pose);
  card.style.setProperty("--w", `${pose.w}px`);
  card.style.transform = transform(pose, pose.w);
  return card;
}

/** @type {(card: HTMLElement, from: Pose, options?: { delay?: number, solid?: boolean }) => void} */
export function arrive(card, from, { delay = 0, solid = false } = {}) {
  if (!moving()) return;
  const to = poseOf(card);
  const start = { transform: transform(from, to.w), opacity: solid ? 1 : 0 };
  card.animate([start, { opacity: 1, offset: 0.25 }, { transform: transform(to, to.w), opacity: 1 }], {
    duration: 420,
    delay,
    easing: EASE,
    fill: "backwards",
  });
}

/**
 * Takes a card off the board. What flies is a husk, which nobody can tap or hear.
 * @type {(card: HTMLElement, path: Pose[], delay?: number) => void}
 */
export function depart(card, path, delay = 0) {
  const from = poseOf(card);
  if (moving() && path.length) {
    const husk = put(h("div.t-card.t-husk", { "aria-hidden": "true" }, card.firstChild), from);
    card.before(husk);
    const frames = [from, ...path].map((pose) => ({
      transform: transform(pose, from.w),
      easing: "ease-in-out",
    }));
    const timing = { duration: 200 + 220 * path.length, delay };
    husk.animate(frames, { ...timing, fill: "both" }).onfinish = () => husk.remove();
    husk.animate([{ opacity: 1 }, { opacity: 1, offset: 0.85 }, { opacity: 0 }], { ...timing, fill: "both" });
  }
  card.remove();
}

/**
 * Shows something whose style sheet fades it in and out.
 * @type {(parent: Element, element: HTMLElement, seconds: number) => void}
 */
export function flash(parent, element, seconds) {
  if (held || document.hidden) return;
  element.setAttribute("aria-hidden", "true");
  element.style.setProperty("--time", `${seconds}s`);
  parent.append(element);
  setTimeout(() => element.remove(), seconds * 1000);
}
