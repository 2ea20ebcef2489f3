// A court card: a figure under an arch, a sash, and the same figure for the player across the table.

import { jack } from "./jacks.js";
import { king } from "./kings.js";
import { pip } from "./marks.js";
import { beads, bothWays, clipped, dot, fill, group, line, rays, stamp } from "./pen.js";
import { queen } from "./queens.js";

/** The arch leans away from the index, so that the two halves make an S. */
const ARCH = "M30 62V38A31 31 0 0 1 92 38V58Q92 76 70 78Z";
const SASH = "M30 62L70 78";
const WINDOW = "M35 86V36A30 30 0 0 1 95 36V86Z";

/** @type {Record<string, (suit: string) => SVGElement>} */
const FIGURES = { J: jack, Q: queen, K: king };

/**
 * A figure against a sunburst, seen through an arch.
 * @type {(rank: string, suit: string, name: string, arch: string, place: string) => SVGElement}
 */
function niche(rank, suit, name, arch, place) {
  const villain = rank + suit === "QS";
  const draw = () => group(fill(villain ? "violet" : "ivory", rays(28, 0, 44, 0.4)), FIGURES[rank](suit));
  const figure = stamp(`figure-${rank}${suit}`, draw, { transform: place });
  return group(clipped(name, arch, fill(villain ? "night" : "pale", arch), figure), line("brass", 1, arch));
}

/**
 * One head only, for a small card.
 * @type {(rank: string, suit: string) => SVGElement}
 */
export const bust = (rank, suit) => niche(rank, suit, "window", WINDOW, "translate(64.5 43) scale(1.14)");

/** @type {(rank: string, suit: string) => SVGElement} */
export function court(rank, suit) {
  return group(
    bothWays(niche(rank, suit, "arch", ARCH, "translate(61 38.4)")),
    line("brass", 5.4, SASH),
    line("gold", 4.2, SASH),
    bothWays(beads("trim", 1.6, 3.4, "M50 70L31 62.4")),
    dot("brass", 50, 70, 5.6),
    dot("ivory", 50, 70, 4.8),
    pip(suit, 50, 70, 6.4),
  );
}
