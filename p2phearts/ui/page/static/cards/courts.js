// The jacks, queens and kings.

import { pip } from "./marks.js";
import { bothWays } from "./pen.js";

/** @type {(rank: string, suit: string) => SVGElement} */
export const court = (_rank, suit) => bothWays(pip(suit, 60, 40, 40));
