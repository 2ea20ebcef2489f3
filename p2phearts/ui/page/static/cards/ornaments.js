// The aces and the back.

import { pip } from "./marks.js";
import { element, group, paint } from "./pen.js";

/** @param {string} suit */
export const ace = (suit) => pip(suit, 50, 70, 44);

export const pattern = () =>
  group(element("rect", { x: 4, y: 4, width: 92, height: 132, rx: 5, fill: paint("wine") }), pip("H", 50, 70, 30, "gold"));
