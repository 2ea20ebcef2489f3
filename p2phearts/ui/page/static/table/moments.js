// The events of a hand: hearts break, the queen is taken, the moon is shot. And the shooter's choice.

/** @import { Act } from "../view" */
/** @import { Table } from "./view" */

import { face } from "../cards/cards.js";
import { h } from "../dom.js";
import { rich } from "../panels/parts.js";
import { flash } from "./motion.js";
import { figure, icon, nameOf, refill } from "./parts.js";

export const moonChoice = h("div.t-night.t-choosing", { hidden: true });

function sky() {
  const stars = Array.from({ length: 44 }, (_, index) => {
    const star = h("i");
    star.style.left = `${(index * index * 7.3 + index * 31) % 100}%`;
    star.style.top = `${(index * 61.8) % 100}%`;
    star.style.transform = `scale(${0.5 + (index % 4) / 3})`;
    star.style.animationDelay = `${-index * 0.37}s`;
    return star;
  });
  return [
    h("div.t-stars", {}, stars),
    h(
      "div.t-orb",
      {},
      h(
        "div",
        {},
        ["TH", "KH", "QS", "AH", "JH"].map((code) => h("span", {}, face(code))),
      ),
    ),
  ];
}

/** @type {(table: Table, before: Table, board: HTMLElement) => void} */
export function markMoments(table, before, board) {
  // A lesson has its own words for these, and nothing may cover them.
  if (table.number !== before.number || table.lesson) return;
  const { trick, moon } = table;
  if (moon && !before.moon) {
    // On the body, since the score sheet may already have taken the felt's place.
    if (table.asked !== "moon")
      flash(
        document.body,
        h(
          "div.t-night.t-passing",
          { onclick: (event) => event.currentTarget.remove() },
          sky(),
          h("h2", {}, moon.title),
        ),
        3.6,
      );
  } else if (trick && trick.queen && !(before.trick && before.trick.queen)) {
    flash(board, h("div.t-omen"), 1.9);
    flash(board, h("div.t-moment.t-queen", {}, h("span", {}, face("QS")), h("b", {}, trick.queen)), 1.9);
  } else if (table.broken && !before.broken) {
    flash(board, h("div.t-moment.t-break", {}, icon("left", "right"), h("b", {}, "Hearts are broken")), 1.7);
  }
}

/** @type {(table: Table, act: Act) => void} */
export function drawMoonChoice({ moon, asked, seats, hint, buttons, prompts, lesson }, act) {
  moonChoice.hidden = asked !== "moon" || !moon;
  if (moonChoice.hidden || !moon) return;
  refill(moonChoice, [moon, lesson], () => [
    sky(),
    h("h2", {}, moon.title),
    h("p", {}, rich(lesson ? lesson.text : `${prompts[0]} ${moon.note}`)),
    lesson && lesson.wrong && h("p.t-correction", { role: "status" }, rich(lesson.wrong)),
    h(
      "div.t-answers",
      {},
      moon.choices.map((choice) =>
        h(
          "button",
          { "data-word": choice.word, onclick: () => act({ do: choice.do }) },
          h("b", {}, choice.label),
          seats.map((seat, at) =>
            h(
              "span.t-sum",
              {},
              nameOf(seat),
              h("small", {}, `${figure(moon.before[at])} → `),
              h("b", {}, figure(choice.totals[at])),
            ),
          ),
          h("small", {}, choice.result),
        ),
      ),
    ),
    h("p.t-counsel", { role: "status" }),
  ]);
  for (const answer of moonChoice.querySelectorAll(".t-answers button")) {
    answer.classList.toggle("t-advised", Boolean(hint && answer.getAttribute("data-word") === hint.choice));
  }
  refill(/** @type {Element} */ (moonChoice.lastElementChild), [hint, buttons], () =>
    hint
      ? [hint.why]
      : buttons.map((offer) =>
          h("button.button", { "data-word": offer.word, onclick: () => act({ do: offer.do }) }, offer.label),
        ),
  );
}
