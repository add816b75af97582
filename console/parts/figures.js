// Numbers and states that are read at a glance.

import { number, say } from "../texts.js";
import { html } from "../vendor/libraries.js";

/** @type {Record<string, string>} */
const TONES = {
  "status-E": "negative",
  "status-A": "negative",
  "status-W": "critical",
  "status-I": "information",
  "status-S": "positive",
  "line-E": "negative",
  "line-A": "negative",
  "line-X": "negative",
  "line-W": "critical",
  "line-S": "positive",
  "restart-yes": "positive",
  "restart-after_fix": "information",
  "restart-check_first": "critical",
  "restart-no": "negative",
  "finding-surge": "negative",
  "finding-upstream": "negative",
  "finding-stuck": "critical",
  "finding-silent": "critical",
};

/** @param {string} id The id of its text. */
export const badge = (id) => html`<span class="badge ${TONES[id] ?? ""}">${say(id)}</span>`;

/**
 * A count that was read in part is a lower bound, and one that was not read is no zero.
 * @param {string} id
 * @param {number | undefined} count
 * @param {{ complete: boolean } | undefined} answer
 * @param {string} [tone]
 */
export function tile(id, count, answer, tone = "") {
  const figure = count === undefined ? "–" : answer?.complete ? number(count) : count ? `≥ ${number(count)}` : "?";
  return html`<div class="tile"><dt>${say(id)}</dt><dd class=${count ? tone : ""}>${figure}</dd></div>`;
}

/** @param {[id: string, value: unknown][]} entries Those without a value are left out. */
export function facts(entries) {
  const pairs = entries.map(([id, value]) => value && html`<div><dt>${say(id)}</dt><dd>${value}</dd></div>`);
  return html`<dl class="facts">${pairs.filter(Boolean)}</dl>`;
}
