// The chat, with the table's own remarks among it.

/** @import { Entry, Panel } from "./view" */

import { h } from "../dom.js";
import { DOUBLE_TAP_MS, open, topPanel } from "./dialogs.js";
import { atTable, page } from "./page.js";
import { button, form, iconButton, say } from "./parts.js";

const PHRASES = ["Good luck!", "Well played", "Ouch!", "Sorry!", "One moment", "Good game"];

/** @type {Entry[]} */
let log = [];
let fetched = "";
let phraseAt = 0;

/** @param {string} text */
function sayPhrase(text) {
  if (Date.now() - phraseAt < DOUBLE_TAP_MS) return;
  phraseAt = Date.now();
  page.act({ do: "say", text });
}

/** @type {Panel} */
const panel = {
  title: "Chat",
  look: ".talk",
  body: () => [
    !log.length && say(".faint", "Nothing has been said yet."),
    h(
      "div.lines",
      { role: "log" },
      log.map(({ id, tone, text, name }) =>
        h(
          `p.said.${tone}`,
          { "data-key": id },
          tone === "chat" && h("b", { dir: "auto" }, name),
          h("bdi", {}, text),
        ),
      ),
    ),
  ],
  foot: () => [
    h(
      "div.phrases",
      {},
      PHRASES.map((text) => button(text, () => sayPhrase(text))),
    ),
    form(
      { name: "say", maxlength: 500, "aria-label": "Say something", placeholder: "Say something" },
      iconButton("send", "Send", () => {}),
      async (text, input) => {
        if ((await page.act({ do: "say", text })) && input.value.startsWith(text))
          input.value = input.value.slice(text.length);
      },
    ),
  ],
};

/** While the chat is open it is read as it comes. */
export async function followChat() {
  const view = atTable();
  const latest = view ? `${view.company.remarks.map(({ id }) => id)}.` : "";
  if (topPanel() !== panel || latest === fetched) return;
  fetched = latest;
  const reply = await page.act({ do: "log" });
  const roll = document.querySelector(".talk .roll");
  if (!reply || !roll || fetched !== latest) return;
  const atEnd = roll.scrollHeight - roll.scrollTop - roll.clientHeight < 60;
  log = reply.log;
  page.redraw();
  if (atEnd) roll.scrollTop = roll.scrollHeight;
}

function openChat() {
  log = [];
  fetched = "";
  open(panel);
  followChat();
}

/** @param {number} unread */
export function chatButton(unread) {
  const chat = iconButton("chat", unread ? `Chat, ${unread} unread` : "Chat", openChat);
  if (unread) chat.append(h("span.unread", {}, unread > 9 ? "9+" : unread));
  return chat;
}
