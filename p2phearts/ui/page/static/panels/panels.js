// Drawing everything but the felt: the bar, the stage, and whatever lies over them.

/** @import { View } from "../view" */

import { h, part, update } from "../dom.js";
import { chatButton, followChat } from "./chat.js";
import {
  closeAll,
  comeBack,
  drawDialog,
  focusPanel,
  pressInDialog,
  stepAside,
  take,
  topPanel,
} from "./dialogs.js";
import { followInvitation } from "./invitation.js";
import { drawDoor, drawLobby } from "./lobby.js";
import { openMenu } from "./menu.js";
import { drawNotices, drawToasts, forgetRemarks, linkChanged, toastRemarks } from "./notices.js";
import { atTable, page, wayBack } from "./page.js";
import { button, iconButton, poster, say } from "./parts.js";
import { drawSheet, openScores } from "./sheet.js";
import { drawStart } from "./start.js";

/** @param {View} view */
export function drawPanels(view) {
  const before = page.view;
  page.view = view;
  const table = atTable();
  const wasNeeded = Boolean(before && "company" in before && before.company.needed);
  const [away, wasAway] = [Boolean(view.aside), Boolean(before && before.aside)];
  if (away && !wasAway) stepAside();
  else if (wasAway && !away) comeBack(!wasNeeded && view.stage !== "message");
  else if (before && before.stage !== view.stage && !(table && "company" in before)) closeAll();
  if (away !== wasAway) forgetRemarks();
  redraw();
  if (wasAway && !away) focusPanel();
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
    const again = view.again && button("Join again", page.joinAgain, ".main");
    const back = view.back && button(view.back, () => page.act({ do: "back" }), ".main");
    return [poster(view.title, say("", view.text), again, back)];
  }
  if ("start" in view) return drawStart(view);
  if (view.door) return drawDoor(view, view.door);
  if (view.lobby) return drawLobby(view, view.lobby);
  return view.sheet ? drawSheet(view, view.sheet) : [];
}

function redraw() {
  const view = atTable();
  const inside = view && view.stage !== "door" && view;
  const back = wayBack();
  update(
    part("bar"),
    inside && iconButton("menu", "Menu", openMenu),
    inside && (inside.lobby || inside.sheet) && h("h1", { dir: "auto" }, inside.company.title || "Hearts"),
    inside && inside.company.chat && chatButton(inside.company.unread),
    inside &&
      back &&
      h(
        "button.back",
        { "aria-label": back.label, "data-word": back.word, onclick: () => take(back) },
        back.brief,
      ),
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
    // Esc cancels what an input method is composing, and nothing more. Safari tells of that only by 229.
    if (event.isComposing || event.keyCode === 229) event.stopPropagation();
    else if (topPanel()) {
      event.stopPropagation();
      pressInDialog(event);
    }
  },
  true,
);
addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !event.defaultPrevented && part("bar").firstChild) openMenu();
});
