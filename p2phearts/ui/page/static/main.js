// Getting in, and then handing each view to the parts of the page.

/** @import { Act } from "./view" */

import { fill, h, part } from "./dom.js";
import { Link, post } from "./link.js";
import { keep, recall } from "./memory.js";
import { drawTable } from "./table/table.js";

const slot = location.pathname === "/watch" ? "screen" : "seat";

async function start() {
  const key = location.hash.slice(1);
  let reply = await post("enter", { key, token: recall(slot) });
  if (!reply.token) reply = await post("enter", { key, name: "Guest" });
  keep(slot, reply.token);
  /** @type {Act} */
  const act = (tap, patience) => link.tap(tap, patience).catch(() => null);
  const link = new Link(reply.token, {
    view(view, fresh) {
      drawTable(view, fresh, act);
      const offers = "offers" in view && view.stage !== "hand" && view.stage !== "moon" ? view.offers : [];
      const buttons = offers.filter((offer) => offer.places.includes("button"));
      fill(part("stage"), buttons.map((offer) => h("button.button.main", { onclick: () => act({ do: offer.do }) }, offer.label)));
    },
    link() {},
    shutOut() {},
  });
}

start();
