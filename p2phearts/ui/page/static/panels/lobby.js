// Before the first deal: the door, and then the four seats and the game to be played.

/** @import { VisitView } from "../view" */
/** @import { Door, Lobby } from "./view" */

import { h } from "../dom.js";
import { offerButton } from "./dialogs.js";
import { drawWayIn, openInvitation } from "./invitation.js";
import { offered, page } from "./page.js";
import { button, choices, form, icon, item, poster, rich, say, spread } from "./parts.js";
import { openHelp, openHouseRules } from "./reference.js";
import { openLessons } from "./study.js";

/** The seat that the dealer has picked up, to swap it with another. */
let lifted = -1;

/** @type {(view: VisitView, door: Door) => HTMLElement[]} */
export function drawDoor(view, door) {
  const box = { name: "passphrase", type: "password", maxlength: 200, "aria-label": "Passphrase" };
  const [out] = door.may_go ? offered("exit") : [];
  return [
    poster(
      "Hearts",
      h("p.lead", { role: "status" }, door.doing),
      view.company.alert && h("p.told", { role: "status" }, view.company.alert.text),
      door.passphrase
        ? form(box, h("button.button.main", {}, "Join"), (text) => page.act({ do: "passphrase", text }))
        : h("div.busy"),
      say(".faint", view.network),
      out && offerButton(out),
    ),
  ];
}

/** @type {(lobby: Lobby, seat: number) => HTMLElement} */
function chair(lobby, seat) {
  const { name, monogram, kind, level, note, carrier, absence } = lobby.seats[seat];
  const free = kind === "free";
  function onclick() {
    if (!lobby.deals) return page.act({ do: "sit", fields: { seat } });
    const other = lifted;
    lifted = other < 0 ? seat : -1;
    if (other >= 0 && other !== seat) page.act({ do: "swap", fields: { seat, other } });
    page.redraw();
  }
  const moves = lobby.deals ? lobby.swaps : free;
  const tappable = { onclick, "data-seat": seat, "aria-pressed": lobby.deals && String(lifted === seat) };
  /** @param {Event} event */
  const onchange = ({ target }) =>
    page.act({ do: "level", fields: { seat, level: /** @type {HTMLSelectElement} */ (target).value } });
  const sign = free ? "bot" : kind === "kept" ? "phone" : absence === "asleep" && "moon";
  return h(
    `div.chair.at-${seat}.is-${kind}${absence ? ".is-absent" : ""}`,
    {},
    h(
      moves ? "button.sitter" : "div.sitter",
      moves ? tappable : {},
      h("span.medal", { "aria-hidden": "true" }, sign ? icon(sign) : monogram),
      h("span.spoken", {}, `Seat ${seat + 1}: `),
      h("b", { dir: "auto" }, free && !lobby.deals ? "Sit here" : name),
      !(free && lobby.deals) &&
        h("small", {}, free ? `${level} bot` : [note, absence].filter(Boolean).join(", ")),
      carrier && h("small", {}, `via ${carrier}`),
    ),
    free &&
      lobby.deals &&
      h(
        "select",
        { onchange, "aria-label": `The bot in seat ${seat + 1}` },
        lobby.levels.map((value) => h("option", { value, selected: value === level }, `${value} bot`)),
      ),
  );
}

/** @param {Lobby} lobby */
function terms(lobby) {
  const questions = lobby.form.map(({ title, answers, given }) =>
    h(
      "div.question",
      {},
      h("h3", {}, title),
      choices(
        title,
        answers.map((answer) => [answer, answer]),
        given,
        (answer) => page.act({ do: "answer", fields: { question: title, answer } }),
      ),
    ),
  );
  return h(
    "section.pane",
    { "data-key": "terms" },
    h("h2", {}, lobby.deals ? "How shall we play?" : lobby.rules),
    questions,
    h(
      "ul.gist",
      {},
      [...lobby.gist, lobby.length && `Takes ${lobby.length}`].map((line) => line && h("li", {}, rich(line))),
    ),
    h(
      "div.answers",
      {},
      lobby.deals && button("House rules", openHouseRules),
      button("All the rules", openHelp),
    ),
  );
}

/** @type {(view: VisitView, lobby: Lobby) => HTMLElement[]} */
export function drawLobby(view, lobby) {
  if (!lobby.deals) lifted = -1;
  const dealt = view.table.practice ? view.table.practice.code : "";
  const buttons = offered("button").map((offer) => {
    if (offer.word !== "phones") return offerButton(offer, offer.word === "rotate" ? "" : ".main");
    return h(
      "button.button",
      { "data-word": "phones", onclick: () => openInvitation(offer) },
      view.invitation ? offer.label : "Invite phones",
    );
  });
  return [
    h(
      "div.roll",
      {},
      h(
        `div.columns${view.invitation ? ".three" : ""}`,
        {},
        view.invitation &&
          h("section.pane.inviting", {}, h("h2", {}, "Play from a phone"), drawWayIn(view.invitation)),
        h(
          "section.seating",
          { "aria-label": "The seats" },
          !lobby.deals &&
            view.company.lessons &&
            item("learn", "New to Hearts?", "Learn it while you wait", openLessons, {
              "data-word": "lessons",
            }),
          h(
            "div.ring",
            {},
            h("div.baize", {}, spread()),
            [0, 1, 2, 3].map((seat) => chair(lobby, seat)),
          ),
          say(".faint", lobby.swaps ? "Tap two seats to swap them." : ""),
          view.company.people.map((line) => say(".told", line)),
          say(".told", dealt && `The code for these cards: ${dealt}`),
          say(".faint", lobby.addresses),
          say(".told", view.network),
        ),
        terms(lobby),
      ),
    ),
    footing(lifted < 0 ? lobby.prompt : "Choose the seat to swap it with.", buttons.reverse()),
  ];
}

/** @type {(prompt: string, buttons: (HTMLElement | false)[]) => HTMLElement} */
export const footing = (prompt, buttons) =>
  h("div.footing", {}, h("p", { role: "status" }, rich(prompt)), h("div.answers", {}, buttons));
