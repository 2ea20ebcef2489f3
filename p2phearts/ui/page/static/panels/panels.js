// Drawing everything but the felt: the bar, the stage, and whatever lies over them.

/** @import { View } from "../view" */

import { h, part, update } from "../dom.js";
import { chatButton, followChat } from "./chat.js";
import { closeAll, drawDialog, pressInDialog, topPanel } from "./dialogs.js";
import { followInvitation } from "./invitation.js";
import { drawDoor, drawLobby } from "./lobby.js";
import { openMenu } from "./menu.js";
import { drawNotices, drawToasts, linkChanged, toastRemarks } from "./notices.js";
import { atTable, page } from "./page.js";
import { button, iconButton, poster, say } from "./parts.js";
import { drawSheet, openScores } from "./sheet.js";
import { drawStart } from "./start.js";

/** @param {View} view */
export function drawPanels(view) {
  const before = page.view;
  page.view = view;
  const table = atTable();
  if (before && before.stage !== view.stage && !(table && "company" in before)) closeAll();
  redraw();
  if (!table) return;
  toastRemarks(table.company.remarks);
  followChat();
  followInvitation();
}

export function clearPanels() {
  page.view = null;
  closeAll();
  linkChanged(true);
}

/** @param {View} view */
function stage(view) {
  if (view.kind === "screen") return [];
  if (view.stage === "message") {
    return [
      poster(view.title, say("", view.text), view.again && button("Join again", page.joinAgain, ".main")),
    ];
  }
  if ("start" in view) return drawStart(view);
  if (view.door) return drawDoor(view, view.door);
  if (view.lobby) return drawLobby(view, view.lobby);
  return view.sheet ? drawSheet(view, view.sheet) : [];
}

function redraw() {
  const view = atTable();
  const inside = view && view.stage !== "door" && view;
  update(
    part("bar"),
    inside && iconButton("menu", "Menu", openMenu),
    inside && (inside.lobby || inside.sheet) && h("h1", { dir: "auto" }, inside.company.title || "Hearts"),
    inside && inside.company.chat && chatButton(inside.company.unread),
  );
  if (page.view)
    update(
      part("stage"),
      stage(page.view).map((each) => keyed(each, page.view)),
    );
  const dialog = drawDialog();
  update(part("overlays"), dialog, h("div.tray", {}, drawNotices(), drawToasts()));
  const notices = /** @type {HTMLElement} */ (document.querySelector(".notices"));
  document.body.style.setProperty("--notices", `${notices.offsetHeight}px`);
  for (const behind of [part("bar"), part("felt"), part("stage")]) {
    if (dialog) behind.setAttribute("inert", "");
    else behind.removeAttribute("inert");
  }
}

/** Each stage starts unscrolled. @type {(element: HTMLElement, view: View | null) => HTMLElement} */
function keyed(element, view) {
  element.dataset.key = view ? view.stage : "";
  return element;
}

page.redraw = redraw;
addEventListener("resize", redraw);
document.addEventListener("open", () => openScores());
// Keys that are meant for a panel must not reach the cards beneath it.
addEventListener(
  "keydown",
  (event) => {
    if (topPanel()) {
      event.stopPropagation();
      pressInDialog(event);
    }
  },
  true,
);
addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !event.defaultPrevented && part("bar").firstChild) openMenu();
});
