// Panels that open over the page, one on another, and asking before a grave offer is taken.

/** @import { Button, Tap } from "../view" */
/** @import { Panel } from "./view" */

import { h, part } from "../dom.js";
import { atTable, page } from "./page.js";
import { button, iconButton, say } from "./parts.js";

export const DOUBLE_TAP_MS = 600;

/** @type {{panel: Panel, from: Element | null, key: number}[]} */
let stack = [];
let opened = 0;

export const topPanel = () => (stack.length ? stack[stack.length - 1].panel : null);

/** @param {Panel} panel */
export function open(panel) {
  stack.push({ panel, from: document.activeElement, key: ++opened });
  page.redraw();
  focusPanel();
}

export function close() {
  const last = stack.pop();
  page.redraw();
  if (!last) return;
  if (last.from instanceof HTMLElement) last.from.focus();
  focusPanel();
  if (last.panel.closed) last.panel.closed();
}

export function closeAll() {
  stack = [];
}

/** @type {typeof stack} */
let putAway = [];

/** What is open waits, as it is, for the player to come back from a step aside. */
export function stepAside() {
  [putAway, stack] = [stack, []];
}

/** @param {boolean} toPanels */
export function comeBack(toPanels) {
  [putAway, stack] = [[], toPanels ? putAway : []];
}

export function focusPanel() {
  const box = /** @type {HTMLElement | null} */ (document.querySelector(".dialog"));
  if (box && !box.contains(document.activeElement)) box.focus();
}

/** Opens a panel on the reply to a tap. @type {(tap: Tap, make: (reply: any) => Panel) => Promise<void>} */
export async function openOn(tap, make) {
  const before = opened;
  const reply = await page.act(tap, 30000);
  if (reply && opened === before) open(make(reply));
}

export function drawDialog() {
  stack = stack.filter(({ panel }) => !(panel.over && panel.over()));
  if (!stack.length) return null;
  const { panel, key } = stack[stack.length - 1];
  const box = { role: "dialog", "aria-labelledby": "dialog-title", tabindex: -1 };
  return h(
    "div.veil",
    { onclick: (event) => event.target === event.currentTarget && close() },
    h(
      `div.dialog${panel.look || ""}`,
      { ...box, "data-key": key },
      h(
        "div.heading",
        {},
        h("h2", { id: "dialog-title" }, panel.title),
        panel.action && panel.action(),
        iconButton("close", "Close", close),
      ),
      h("div.roll", { tabindex: 0 }, panel.body()),
      panel.foot && h("div.footing", {}, panel.foot()),
    ),
  );
}

/** @param {KeyboardEvent} event while a panel is open */
export function pressInDialog(event) {
  const panel = topPanel();
  if (event.key === "Escape") return close();
  if (event.key !== "Tab") {
    const typing = event.target instanceof HTMLInputElement;
    const browsers = event.altKey || event.ctrlKey || event.metaKey;
    if (panel && panel.key && !typing && !browsers && panel.key(event.key)) event.preventDefault();
    return;
  }
  const stops = [...part("overlays").querySelectorAll("button:enabled, input, select, a, [tabindex='0']")];
  const at = stops.indexOf(/** @type {Element} */ (document.activeElement));
  if (event.shiftKey ? at > 0 : at < stops.length - 1 && part("overlays").contains(document.activeElement))
    return;
  event.preventDefault();
  /** @type {HTMLElement} */ (stops[event.shiftKey ? stops.length - 1 : 0]).focus();
}

/**
 * Its button may come up under the finger, so at first it takes no tap.
 * @param {string} title
 * @param {{word: string, label: string, cost: string}} what
 * @param {() => unknown} action
 * @param {() => boolean} [over]
 */
export function confirm(title, { word, label, cost }, action, over) {
  let disabled = true;
  setTimeout(() => {
    disabled = false;
    page.redraw();
  }, DOUBLE_TAP_MS);
  function onclick() {
    close();
    action();
  }
  open({
    title: `${title}?`,
    look: ".brief",
    body: () => [say("", cost)],
    foot: () => [
      button("Cancel", close),
      h("button.button.grave", { "data-word": word, disabled, onclick }, label),
    ],
    over,
  });
}

/** @type {Set<string>} */
const inFlight = new Set();

/** @param {Button} offer */
async function send(offer) {
  if (inFlight.has(offer.do)) return;
  inFlight.add(offer.do);
  await page.act({ do: offer.do });
  inFlight.delete(offer.do);
}

/** @param {Button} offer */
export function take(offer) {
  if (!offer.grave) return send(offer);
  confirm(
    offer.label,
    { ...offer, cost: offer.cost && `${offer.cost}.` },
    () => send(offer),
    () => {
      const view = atTable();
      return !view || !view.offers.some((each) => each.do === offer.do);
    },
  );
}

/** @type {(offer: Button, look?: string) => HTMLElement} */
export const offerButton = (offer, look = "") =>
  h(
    `button.button${look}`,
    { "data-word": offer.word, "data-key": offer.do, onclick: () => take(offer) },
    offer.label,
  );
