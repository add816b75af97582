// Shortcuts. Everything can also be reached with Tab, or from the heat map's row headers with the arrows.

import { toggleChat } from "./chat.js";

/** @type {Record<string, () => void>} */
const SHORTCUTS = { "/": () => toggleChat(true), j: () => step(1), k: () => step(-1) };

export function listenToKeys() {
  addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    if (event.key === "Escape" && target.closest("#chat")) return toggleChat(false);
    if (event.ctrlKey || event.metaKey || event.altKey || target.matches("input, select")) return;
    if (!Object.hasOwn(SHORTCUTS, event.key)) return;
    event.preventDefault();
    SHORTCUTS[event.key]();
  });
}

/** @param {number} by */
function step(by) {
  const links = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".row-link"))].filter((link) =>
    link.checkVisibility(),
  );
  links[links.indexOf(/** @type {HTMLElement} */ (document.activeElement)) + by]?.focus();
}
