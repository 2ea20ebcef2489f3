// The felt: it puts the parts together, and hands each view to them.

/** @import { Act, View } from "../view" */
/** @import { Layout } from "./layout.js" */
/** @import { Table } from "./view" */

import { prepare } from "../cards/cards.js";
import { h, part } from "../dom.js";
import { Choice } from "./choice.js";
import { confirmButton, controls, drawControls } from "./controls.js";
import { drawHand, hand, pressKey } from "./hand.js";
import { drawHeading, heading, showRecap } from "./heading.js";
import { layout } from "./layout.js";
import { drawMoonChoice, markMoments, moonChoice } from "./moments.js";
import { holdStill } from "./motion.js";
import { icon, refill } from "./parts.js";
import { drawScreen, screenParts } from "./screen.js";
import { drawSeats, seats } from "./seats.js";
import { hush, playCues, signalTurn } from "./signals.js";
import { drawFaceUp, drawLesson, faceUp, lesson } from "./study.js";
import { drawTrick, flyBacks, trick } from "./trick.js";

const LENGTHS = /** @type {const} */ ([
  "em",
  "x",
  "y",
  "reach",
  "span",
  "north",
  "south",
  "prompt",
  "column",
]);

/** The width of a card on the trick, in pixels. */
const SMALLEST_PLAYED = 40;

const felt = part("felt");
const ring = h("div.t-ring", {}, icon("heart"));
const board = h("div.t-board", {}, ring, heading, seats, faceUp, trick, lesson, controls, hand);
const told = h("p.spoken", { "aria-live": "polite" });
felt.append(h("div.t-glow"), board, moonChoice, told, ...screenParts);

const choice = new Choice(() => draw(false));
/** @type {Table | null} the latest, in any stage */
let latest = null;
/** @type {Table | null} the latest, while the cards are to be seen */
let shown = null;
let screen = false;

prepare();
confirmButton.addEventListener("click", () => choice.press());
document.addEventListener("keydown", (event) => shown && !screen && pressKey(event, choice));
addEventListener("resize", () => draw(true));

/** @param {boolean} still */
function measure(still) {
  const has = {
    screen,
    seated: Boolean(shown && shown.seated),
    tracker: Boolean(shown && shown.out) && !screen,
    faceUp: Boolean(shown && shown.shown),
    lesson: shown && shown.lesson ? 1 : 0,
  };
  const { clientWidth, clientHeight } = board.hidden ? felt : board;
  holdStill(still);
  hush(still || document.hidden);
  const plan = apply(layout(clientWidth, clientHeight, has), still);
  // How tall a lesson's words are is known only once they have their width.
  if (!has.lesson) return plan;
  const around = () => layout(clientWidth, clientHeight, { ...has, lesson: lesson.offsetHeight || 1 });
  // Where there is no room for both, why a card was wrong takes the text's place until another is chosen.
  lesson.classList.remove("t-cramped");
  lesson.classList.toggle("t-cramped", choice.asked === "play" && around().played < SMALLEST_PLAYED);
  return apply(around(), still);
}

/** @type {(plan: Layout, still: boolean) => Layout} */
function apply(plan, still) {
  felt.className = `t-${plan.shape} ${screen ? "t-screen" : "t-own"}`;
  felt.classList.toggle("t-still", still);
  felt.classList.toggle("t-small", plan.card < 95);
  felt.classList.toggle("t-stacked", plan.shape !== "low" || plan.column > 0);
  for (const name of LENGTHS) felt.style.setProperty(`--${name}`, `${plan[name]}px`);
  return plan;
}

/** @param {boolean} still */
function draw(still) {
  if (shown) drawLesson(shown, choice);
  const plan = measure(still);
  signalTurn(shown ? choice.asked : "");
  if (!shown) return plan;
  const early = choice.sent && choice.sent.do === "play" ? choice.sent.cards[0] : "";
  drawHeading(shown, screen);
  drawSeats(shown, plan);
  drawFaceUp(shown);
  drawTrick(shown, plan, early, drawHand(shown, plan, choice));
  drawControls(shown.asked === "moon" ? { ...shown, buttons: [] } : shown, choice, screen);
  drawMoonChoice(shown, choice.act);
  // Styles are worked out here, so that the next view's transitions do not start from before this one.
  if (still) felt.getBoundingClientRect();
  return plan;
}

/**
 * @param {View} view
 * @param {boolean} first nothing moves, since the last view may be long past
 * @param {Act} act
 */
export function drawTable(view, first, act) {
  const [before, seen] = [latest, shown];
  const table = "table" in view ? view.table : null;
  // After an undo, or at another table, this view does not follow from the last either.
  const retold = Boolean(table && before && table.telling !== before.telling);
  const fresh = first || retold;
  latest = table;
  shown = view.stage === "hand" || view.stage === "moon" ? table : null;
  screen = view.kind === "screen";
  felt.hidden = !shown && !screen;
  board.hidden = !shown;
  board.classList.toggle("t-practice", Boolean(table && table.practice));
  board.classList.toggle("t-learning", Boolean(table && table.lesson));
  board.classList.toggle("t-covered", view.stage === "moon");
  moonChoice.hidden = view.stage !== "moon";
  if (table && "question" in view) {
    document.body.classList.toggle("four", table.four);
    choice.follow(table, view.question, fresh, act);
  }
  if (screen) drawScreen(view);
  // Last hand's cards must not pass for this hand's.
  if (shown && (retold || !(seen && seen.number === shown.number))) {
    showRecap(false);
    drawHand({ ...shown, cards: [], pass: null }, measure(true), choice);
    drawTrick({ ...shown, trick: null, last: null }, measure(true), "", new Map());
  }
  const plan = draw(fresh);
  if (table && before && !fresh) {
    markMoments(table, before, board);
    playCues(table.cues, before.cues);
  }
  if (!shown) return;
  const { begun, number, pass, told: sentence } = shown;
  refill(told, sentence, () => [sentence]);
  if (retold) return;
  if (!begun && number && !(seen && seen.number === number)) flyBacks(shown, plan, false);
  else if (seen && seen.pass && seen.pass.due && pass && !pass.due) flyBacks(shown, plan, true);
}
