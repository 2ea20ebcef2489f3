// The deck: a card's face, its back, a suit's sign for a line of text, and a card's name in words.

import { bust, court } from "./courts.js";
import { index, outline, pip } from "./marks.js";
import { ace, pattern } from "./ornaments.js";
import { element, group, moved, paint, stamp } from "./pen.js";

/** @type {Record<string, string>} */
const SUITS = { C: "clubs", D: "diamonds", S: "spades", H: "hearts" };
const RANKS = "23456789TJQKA";
const RANK_NAMES = "two three four five six seven eight nine ten jack queen king ace".split(" ");

/**
 * The heights of a number card's pips: in the two side columns, and in the middle one.
 * @type {Record<string, [number[], number[]]>}
 */
const LAYOUTS = {
  2: [[], [34, 106]],
  3: [[], [30, 70, 110]],
  4: [[30, 110], []],
  5: [[30, 110], [70]],
  6: [[28, 70, 112], []],
  7: [[28, 70, 112], [49]],
  8: [
    [28, 70, 112],
    [49, 91],
  ],
  9: [[24, 54, 86, 116], [70]],
  T: [
    [24, 55, 85, 116],
    [39.5, 100.5],
  ],
};

/** @type {(rank: string, suit: string) => SVGElement} */
function pips(rank, suit) {
  const [sides, middle] = LAYOUTS[rank];
  const size = sides.length === 0 ? 26 : 19;
  /** @type {(x: number, y: number) => SVGElement} */
  const at = (x, y) =>
    y > 70 ? moved(`rotate(180 ${x} ${y})`, pip(suit, x, y, size)) : pip(suit, x, y, size);
  return group(...sides.map((y) => group(at(36, y), at(64, y))), ...middle.map((y) => at(50, y)));
}

/** @type {(classes: string, ...drawings: SVGElement[]) => SVGSVGElement} */
function card(classes, ...drawings) {
  const ground = element("rect", {
    x: 0.4,
    y: 0.4,
    width: 99.2,
    height: 139.2,
    rx: 8,
    fill: paint("ivory"),
    stroke: paint("edge"),
    "stroke-width": 0.8,
  });
  return picture(classes, "0 0 100 140", [ground, ...drawings]);
}

/** @type {(classes: string, viewBox: string, parts: SVGElement[]) => SVGSVGElement} */
const picture = (classes, viewBox, parts) =>
  /** @type {SVGSVGElement} */ (element("svg", { class: classes, viewBox, "aria-hidden": "true" }, parts));

/** @param {string} code */
function read(code) {
  if (!/^[2-9TJQKA][CDSH]$/.test(code)) throw new RangeError(`"${code}" is not a card, such as QS or TH`);
  return [code[0], code[1]];
}

/** @param {string} code a rank and a suit, such as "QS", "TH" or "2C" */
export function face(code) {
  const [rank, suit] = read(code);
  const corner = () => element("g", { class: "deck-index" }, [index(rank, suit)]);
  const royal = "JQK".includes(rank);
  const middle = royal ? court(rank, suit) : rank === "A" ? ace(suit) : pips(rank, suit);
  // cards.css shows one of these two, by the card's size.
  const full = [middle, moved("rotate(180 50 70)", corner())];
  const brief = royal ? [bust(rank, suit), pip(suit, 65, 112, 40)] : [pip(suit, 61, 101, 56)];
  return card(
    `face deck-${SUITS[suit]}`,
    element("g", { class: "deck-full" }, full),
    element("g", { class: "deck-brief" }, brief),
    corner(),
  );
}

/** A court's first drawing is slow, so each is made beforehand, one at a time. */
export function prepare() {
  const courts = ["J", "Q", "K"].map((rank) => Object.keys(SUITS).map((letter) => rank + letter));
  /** @type {string[]} */ ([]).concat(...courts).forEach((code, count) => {
    setTimeout(() => face(code), 1000 + 150 * count);
  });
}

export function back() {
  return card("face", stamp("back", pattern));
}

/** @param {string} letter "C", "D", "S" or "H" */
export function suit(letter) {
  if (!/^[CDSH]$/.test(letter)) throw new RangeError(`"${letter}" is not a suit: C, D, S or H`);
  return picture(`pip deck-${SUITS[letter]}`, "-11 -11 22 22", [element("path", { d: outline(letter) })]);
}

/** @param {string} code */
export function spoken(code) {
  const [rank, suit] = read(code);
  return `${RANK_NAMES[RANKS.indexOf(rank)]} of ${SUITS[suit]}`;
}
