// The ways in for phones, for the player whose computer carries them.

/** @import { Button } from "../view" */
/** @import { Invitation, Panel, WayIn } from "./view" */

import { h } from "../dom.js";
import { close, open, topPanel } from "./dialogs.js";
import { offerItems } from "./menu.js";
import { atTable, page } from "./page.js";
import { say, svg } from "./parts.js";

/** @type {Invitation | null} With its QR codes, which not every view has. */
let full = null;
let fetched = "";
let showing = false;
let inLobby = false;

/** Black on white with its quiet zone, whatever is around it. @param {string[]} rows */
function qr(rows) {
  const d = rows.map((row, y) =>
    [...row].map((dark, x) => (dark === "1" ? `M${x} ${y}h1v1h-1z` : "")).join(""),
  );
  const side = rows.length + 8;
  return svg(
    "svg",
    { class: "scan", viewBox: `-4 -4 ${side} ${side}`, role: "img", "aria-label": "QR code" },
    svg("path", { d: d.join("") }),
  );
}

/** @type {(way: WayIn, address: string) => HTMLElement} */
const scanOrType = (way, address) =>
  h(
    "div.way",
    {},
    qr(way.qr),
    h("p", {}, "Scan this, or open", h("b", {}, address), "and type the code", h("b.cipher", {}, way.code)),
  );

/** @param {Invitation} invitation */
export const drawWayIn = (invitation) => [
  scanOrType(invitation, invitation.address),
  say(".told", invitation.guests),
  h("a.button", { href: invitation.watch_url, target: "_blank", rel: "noopener" }, "Open the shared screen"),
  say(".faint", `On a television, the code is ${invitation.watch_code}. ${invitation.frankly}`),
];

/** @type {Panel} */
const panel = {
  title: "Play from a phone",
  look: ".inviting",
  body: () =>
    full
      ? [
          ...drawWayIn(full),
          h(
            "div.items",
            {},
            offerItems("invitation", (action) => action),
          ),
        ]
      : [h("div.busy")],
  // It makes way for the cards.
  over: () => inLobby && !(page.view && page.view.stage === "lobby"),
  closed() {
    showing = false;
  },
};

/** @param {Invitation} invitation */
function openHandover({ handover, address }) {
  if (!handover) return;
  const warning = `It serves once, shows ${handover.name}'s cards, and shuts out the old browser.`;
  while (topPanel() && topPanel() !== panel) close();
  open({
    title: `A way in to ${handover.name}'s seat`,
    look: ".inviting",
    body: () => [scanOrType(handover, address), say(".trouble", warning)],
    over: () => !full || !full.handover || full.handover.url !== handover.url,
  });
}

export async function followInvitation() {
  const view = atTable();
  showing = showing && !!topPanel();
  const latest = showing && view && view.invitation ? JSON.stringify(view.invitation) : "";
  if (!latest || latest === fetched) return;
  fetched = latest;
  const reply = await page.act({ do: "invitation" });
  if (!reply || !reply.url || fetched !== latest) return;
  const before = full;
  full = reply;
  page.redraw();
  if (showing && before && JSON.stringify(before.handover) !== JSON.stringify(reply.handover))
    openHandover(reply);
}

/** @param {Button} offer the one that starts serving phones */
export function openInvitation(offer) {
  full = null;
  fetched = "";
  showing = true;
  inLobby = !!page.view && page.view.stage === "lobby";
  open(panel);
  page.act({ do: offer.do });
  followInvitation();
}
