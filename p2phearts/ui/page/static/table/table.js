// The felt.

/** @import { Act, View } from "../view" */

import { part } from "../dom.js";

/**
 * @param {View} view
 * @param {boolean} fresh nothing moves, since the last view may be long past
 * @param {Act} act
 */
export function drawTable(view, fresh, act) {
  part("felt").hidden = !("table" in view && view.table);
}
