// The panels that are read or filled in: help, the settings, and the house rules.

/** @import { Tap } from "../view" */
/** @import { Row, Value } from "./view" */

import { h } from "../dom.js";
import { keep, recall } from "../memory.js";
import { close, openOn } from "./dialogs.js";
import { atTable, page } from "./page.js";
import { button, choices, form, iconButton, say, setting } from "./parts.js";

/** @type {Row["options"]} */
const SWITCH = [
  ["off", "off"],
  ["on", "on"],
];

export const openHelp = () =>
  openOn(
    { do: "help" },
    (/** @type {{rules: string, topics: Record<string, string[][]>}} */ { rules, topics }) => {
      const names = Object.keys(topics);
      let topic = names[0];
      /** @param {Value} chosen */
      function turnTo(chosen) {
        topic = String(chosen);
        page.redraw();
        /** @type {Element} */ (document.querySelector(".dialog .roll")).scrollTop = 0;
      }
      return {
        title: "Help",
        look: ".prose",
        body: () => [
          topic === names[0] && say(".told", rules),
          ...topics[topic].map(([heading, text]) => h("div", {}, h("h3", {}, heading), say("", text))),
        ],
        foot: () => [
          choices(
            "Topic",
            names.map((name) => [name, name]),
            topic,
            turnTo,
          ),
        ],
      };
    },
  );

export const openSettings = () =>
  openOn({ do: "settings" }, (/** @type {{rows: Row[], name?: string, problem?: string}} */ settings) => {
    /** @param {Tap} tap */
    async function change(tap) {
      settings = (await page.act(tap)) || settings;
      page.redraw();
    }
    /** @param {Value} value */
    function setSound(value) {
      keep("sound", String(value));
      page.redraw();
    }
    const naming = () =>
      setting(
        "Your name",
        `The others call you ${settings.name}, from the next table that you sit at.`,
        form(
          { name: "name", value: settings.name, maxlength: 24, "aria-label": "Your name" },
          h("button.button", {}, "Keep"),
          (text) => change({ do: "name", text }),
        ),
      );
    return {
      title: "Settings",
      body: () => [
        say(".trouble", settings.problem),
        ...settings.rows.map(({ field, label, meaning, options, given }) =>
          setting(
            label,
            meaning,
            choices(label, options, given, (value) =>
              change({ do: "set", fields: { setting: field, value } }),
            ),
          ),
        ),
        setting(
          "Sound",
          "In this browser, for your turn, the cards and a knock.",
          choices("Sound", SWITCH, recall("sound") || "on", setSound),
        ),
        !!settings.name && naming(),
      ],
    };
  });

/** @typedef {{rows: Row[], preset: string, note: string, presets: Row["options"], steps: string[][], highest: number, longest: number}} Draft */

export const openHouseRules = () =>
  openOn({ do: "house" }, (/** @type {Draft} */ draft) => {
    /** Each change is made to the reply to the one before. */
    let changes = Promise.resolve(true);
    const fields = () => Object.assign({}, ...draft.rows.map(({ field, given }) => ({ [field]: given })));
    /** @type {(changed: Record<string, Value>, text?: string) => void} */
    function change(changed, text = "") {
      changes = changes.then(async () => {
        const reply = await page.act({ do: "house", fields: { ...fields(), ...changed }, text });
        draft = reply || draft;
        page.redraw();
        return !!reply;
      });
    }
    async function use() {
      const asked = changes;
      changes = asked.then(() => true);
      if ((await asked) && (await page.act({ do: "rules", fields: fields() }))) done = true;
      page.redraw();
    }
    let done = false;

    /** @param {Row} row */
    function other({ field, given }) {
      /** @param {Event} event */
      function onchange({ target }) {
        const input = /** @type {HTMLInputElement} */ (target);
        if (input.value) change({ to: input.value });
        input.value = "";
      }
      const limit = `Another limit, 1 to ${draft.highest}`;
      if (field === "to")
        return h("input", {
          inputmode: "numeric",
          maxlength: 4,
          placeholder: limit,
          "aria-label": limit,
          onchange,
        });
      if (field !== "passing") return null;
      const cycle = String(given).split(",");
      /** @param {string[]} steps */
      const become = (steps) => change({ passing: steps.join(",") });
      return h(
        "div.phrases",
        {},
        draft.steps.map(([words, step]) => button(`+ ${words}`, () => become([...cycle, step]))),
        iconButton("back", "Take off the last pass", () => become(cycle.slice(0, -1)), {
          disabled: cycle.length < 2,
        }),
      );
    }

    return {
      title: "House rules",
      look: ".stacked",
      body: () => [
        setting(
          "Start from",
          draft.note,
          choices("Start from", draft.presets, draft.preset, (name) => change({}, String(name))),
        ),
        ...draft.rows.map((row) =>
          setting(
            row.label,
            row.meaning,
            choices(row.label, row.options, row.given, (value) => change({ [row.field]: value })),
            other(row),
          ),
        ),
      ],
      foot: () => [button("Cancel", close), button("Use these rules", use, ".main")],
      over() {
        const view = atTable();
        return done || !view || !view.lobby;
      },
    };
  });
