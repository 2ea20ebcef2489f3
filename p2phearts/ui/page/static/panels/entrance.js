// The way in: an invitation or a code, and a name, for a token.

import { h, part, update } from "../dom.js";
import { post } from "../link.js";
import { keep, recall } from "../memory.js";
import { form, poster, say } from "./parts.js";

/** A letter of another script. Several look just like those of a code. */
const FOREIGN = /[^\P{L}\p{Script=Latin}]/u;
const RETRY_MS = 1500;
/** As in server.py. Anything longer is a key. */
const LONGEST_CODE = 12;
const NAMING_MS = 15000;
const slot = location.pathname === "/watch" ? "screen" : "seat";
let typedCode = "";
let attempt = 0;

export function forgetToken() {
  keep(slot, "");
}

/** @type {(stage: string, ...content: Parameters<typeof poster>) => void} */
function show(stage, ...content) {
  document.body.dataset.stage = stage;
  update(part("stage"), poster(...content));
  const input = part("stage").querySelector("input");
  // A phone's keyboard would cover the welcome.
  if (input && !matchMedia("(pointer: coarse)").matches) input.focus();
}

/**
 * Any earlier call gives up.
 * @param {string} reason why the player is here again
 * @param {(token: string) => void} done
 */
export function comeIn(reason, done) {
  const mine = ++attempt;
  /** @param {string} why */
  const trouble = (why) => why && h("p.trouble", { role: "alert" }, why);

  /** @type {(body: object, patience?: number) => Promise<any>} */
  const enter = (body, patience) =>
    post("enter", body, "", patience).catch(({ message, status }) => ({ why: message, status }));

  /** @type {(key: string, typed: boolean) => Promise<void>} */
  async function tryKey(key, typed) {
    const token = typed ? "" : recall(slot);
    if (!key && !token) return askCode(reason);
    const reply = await enter({ key, token });
    if (mine !== attempt) return;
    if (!reply.why && typed) typedCode = key;
    if (reply.token) return arrive(reply);
    if (!reply.why) return askName(key, reply, reason);
    // A code that has been renewed since must not stand in the way of a good token.
    if (reply.status && key && token && key.length <= LONGEST_CODE) return tryKey("", false);
    if (typed || (reply.status && !(reply.status === 429 && token)))
      return askCode(typed ? reply.why : reason || (key && reply.why));
    const advice = "Still trying. Is the game running, and are you on the same Wi-Fi?";
    show("unreached", "Hearts", trouble(reply.why), say(".faint", advice), h("div.busy"));
    setTimeout(() => mine === attempt && tryKey(key, false), RETRY_MS);
  }

  /** @param {string} why */
  function askCode(why) {
    const box = {
      name: "code",
      id: "way",
      maxlength: LONGEST_CODE,
      autocapitalize: "characters",
      spellcheck: "false",
    };
    show(
      "code",
      "Hearts",
      h("label", { for: "way" }, "Type the code on the computer's screen"),
      form(box, h("button.button.main", {}, "Continue"), async (code) =>
        FOREIGN.test(code)
          ? askCode("Switch your keyboard to Latin letters for the code.")
          : tryKey(code, true),
      ),
      trouble(why),
      say(".faint", "Or point your camera at the QR code beside it."),
    );
  }

  /** @type {(key: string, place: {table: string, carrier: string}, why: string) => void} */
  function askName(key, place, why) {
    /** @param {string} name */
    async function join(name) {
      const reply = await enter({ key, name }, NAMING_MS);
      if (mine !== attempt) return;
      if (!reply.token) return reply.status === 401 ? askCode(reply.why) : askName(key, place, reply.why);
      keep("name", name);
      arrive(reply);
    }
    const box = { name: "name", id: "way", maxlength: 24, value: recall("name"), autocapitalize: "words" };
    const frankly = `You play through ${place.carrier}'s computer. It can see your cards, though its screen never shows them. So could someone who records the Wi-Fi.`;
    show(
      "welcome",
      place.table || "Hearts",
      h("label", { for: "way" }, "What should the others call you?"),
      form(box, h("button.button.main", {}, "Join"), join),
      trouble(why),
      say(".faint", frankly),
    );
  }

  /** @param {{token: string, kind: string}} reply */
  function arrive({ token, kind }) {
    const belongs = kind === "screen" ? "screen" : "seat";
    keep(belongs, token);
    if (belongs === slot) done(token);
    else location.replace((kind === "screen" ? "/watch" : "/") + (typedCode ? "" : location.hash));
  }

  if (!part("stage").firstChild) show("entering", "Hearts", h("div.busy"));
  tryKey(typedCode || location.hash.slice(1), false);
}

addEventListener("hashchange", () => {
  typedCode = "";
});
