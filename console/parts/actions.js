// A view only asks for a proposal. The agent picks the messages, and the chat takes the approval.

/** @import { Query } from "../answer.d.ts" */
/** @import { Page } from "../page.js" */
import { propose } from "../chat.js";
import { say } from "../texts.js";
import { html } from "../vendor/libraries.js";

/**
 * @param {Page} page
 * @param {string} id The id of the button's text.
 * @param {Partial<Query>} action
 */
export function actionButton(page, id, action) {
  const subject = page.route.message ?? page.route.text ?? page.route.cause;
  const ask = () => propose(`${say(id)}: ${subject}`, page.within({ intent: "action", ...action }));
  return html`<button @click=${ask}>${say(id)}…</button>`;
}
