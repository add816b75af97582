// Line icons on a grid of 16.

import { html } from "../vendor/libraries.js";

const CIRCLE = "M8 1.5a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13";
const PATHS = {
  chat: "M3 2.5h10a1 1 0 0 1 1 1v7a1 1 0 0 1-1 1H7.5L4.5 14v-2.5H3a1 1 0 0 1-1-1v-7a1 1 0 0 1 1-1",
  close: "M3.5 3.5l9 9m0-9-9 9",
  critical: "M8 2l6.5 11.5h-13zM8 6.5v3m0 2v.1",
  download: "M8 2v8M4.5 7 8 10.5 11.5 7M2.5 13.5h11",
  information: `${CIRCLE}M8 7.5V11m0-6v.1`,
  link: "M6.5 9.5l3-3M7 4.5l1-1a3.2 3.2 0 0 1 4.5 4.5l-1 1M9 11.5l-1 1A3.2 3.2 0 0 1 3.5 8l1-1",
  negative: `${CIRCLE}M5.8 5.8l4.4 4.4m0-4.4-4.4 4.4`,
  positive: `${CIRCLE}M5 8.2l2 2 4-4.2`,
  refresh: "M13.3 9.5a5.5 5.5 0 1 1-.7-4.5M13 1.8v3.5H9.5",
  send: "M8 13.5v-11M3.5 7 8 2.5 12.5 7",
  theme: "M13.5 9.7A6 6 0 1 1 6.3 2.5a5.2 5.2 0 0 0 7.2 7.2",
};

/** @param {keyof typeof PATHS} name */
export const icon = (name) =>
  html`<svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d=${PATHS[name]}/></svg>`;

/**
 * @param {keyof typeof PATHS} name
 * @param {string} label
 * @param {() => void} press
 */
export const iconButton = (name, label, press) =>
  html`<button class="quiet" aria-label=${label} title=${label} @click=${press}>${icon(name)}</button>`;
