// The whole page is one function of the state. Whoever changes the state calls `redraw`.

import { render } from "./vendor/libraries.js";

/** @type {() => unknown} */
let draw;

/** @param {() => unknown} page */
export function show(page) {
  draw = page;
  redraw();
}

export function redraw() {
  render(draw(), document.body);
}

/** @param {string} selector */
export function focus(selector) {
  const element = document.querySelector(selector);
  if (element instanceof HTMLElement) element.focus({ preventScroll: true });
}
