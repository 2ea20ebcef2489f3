// What is wanted of the player: the prompt, a note on it, and the buttons.

/** @import { Choice } from "./choice.js" */
/** @import { Table } from "./view" */

import { spoken } from "../cards/cards.js";
import { h } from "../dom.js";
import { chip, mark, refill } from "./parts.js";

const prompt = h("p.t-prompt");
const note = h("p.t-note", { role: "status" });
const offers = h("span");
export const confirmButton = /** @type {HTMLButtonElement} */ (h("button.button.main", { id: "confirm" }));
export const controls = [h("div.t-say", {}, note, prompt), h("div.t-buttons", {}, offers, confirmButton)];

/** @type {(table: Table, choice: Choice, screen: boolean) => void} */
export function drawControls(table, choice, screen) {
  const { asked, picked, objection, complete } = choice;
  const words = choice.sent && table.asked ? "" : table.prompts[asked === "pass" ? picked.length : 0];
  refill(prompt, words, () => [words]);
  const aside = objection || (table.hint && !choice.sent ? table.hint.why : table.note);
  refill(note, aside, () => [aside]);
  note.className = `t-note${objection ? " t-objection" : table.hint ? " t-advice" : ""}`;

  const buttons = screen ? [] : table.buttons;
  refill(offers, buttons, () =>
    buttons.map((offer) => {
      const onclick = () => choice.take(offer);
      return h("button.button", { "data-word": offer.word, onclick }, offer.label);
    }),
  );
  const card = asked === "play" && complete && picked[0];
  confirmButton.hidden = asked !== "pass" && asked !== "play";
  confirmButton.disabled = !complete;
  mark(confirmButton, "aria-label", card && `Play the ${spoken(card)}`);
  refill(confirmButton, [asked, card], () => (asked === "pass" ? ["Pass"] : ["Play", card && chip(card)]));
}
