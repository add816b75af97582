// One message: its log, its fix and its payload.

/** @import { Data } from "../answer.d.ts" */
/** @import { Page, View } from "../page.js" */
import { actionButton } from "../parts/actions.js";
import { fix } from "../parts/causes.js";
import { badge, facts } from "../parts/figures.js";
import { card } from "../parts/notices.js";
import { code, linkTo, selector } from "../route.js";
import { say, when } from "../texts.js";
import { html, nothing } from "../vendor/libraries.js";

/** The statuses in which SAP restarts or cancels a message. */
const OPEN = ["E", "A", "I"];

/** @type {(page: Page) => View} */
export function messageView(page) {
  const detail = page.read("message_detail");
  const resolution = page.read("resolution");
  const payload = page.read("payload");
  return {
    title: () => detail.answer?.data.logMessage || say("message"),
    body: () => html`
      ${detail.answer && summary(detail.answer.data, page)}
      ${card(say("log"), detail, log)}
      ${card(say("fix"), resolution, ({ errors, summary, owners }) =>
        errors.length
          ? errors.map((advice) => fix(advice, [["owner", owners?.join(", ")]]))
          : html`<p class="empty">${summary}</p>`,
      )}
      ${card(say("payload"), payload, fields)}`,
  };
}

/**
 * @param {Data["message_detail"]} message
 * @param {Page} page
 */
function summary(message, page) {
  const buttons = html`
    <div class="buttons">
      ${actionButton(page, "propose-restart", { action: "restart" })}
      ${actionButton(page, "propose-cancel", { action: "cancel" })}
    </div>`;
  return html`
    <div class="card summary">
      ${facts([
        ["status", badge(`status-${message.status}`)],
        ["interface", html`<a href=${linkTo({ interface: selector(message) })}>${message.interfaceName}</a>`],
        ["time", when(message.processDate, "second")],
        ["guid", html`<code>${message.messageGuid}</code>`],
      ])}
      ${OPEN.includes(message.status) ? buttons : nothing}
    </div>`;
}

/**
 * @param {Data["message_detail"]} message
 * @param {{ complete: boolean }} answer
 */
function log({ logEntries }, { complete }) {
  if (!logEntries.length) return html`<p class="empty">${say(complete ? "no-log" : "unread")}</p>`;
  return table(
    ["line-type", "text", "code"],
    logEntries.map((line) => [badge(`line-${line.msgType}`), line.text, html`<code>${code(line)}</code>`]),
  );
}

/** @param {Data["payload"]} payload */
function fields({ fields, keyFieldsOnly }) {
  const rows = fields.map(({ path, value }) => [html`<code>${path}</code>`, value]);
  return html`
    ${rows.length ? table(["field", "value"], rows) : html`<p class="empty">${say("no-fields")}</p>`}
    ${keyFieldsOnly ? html`<p class="foot">${say("keys-only")}</p>` : nothing}`;
}

/**
 * @param {string[]} heads The ids of their texts.
 * @param {unknown[][]} rows
 */
function table(heads, rows) {
  return html`
    <table class="table">
      <thead><tr>${heads.map((id) => html`<th scope="col">${say(id)}</th>`)}</tr></thead>
      <tbody>${rows.map((cells) => html`<tr>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`)}</tbody>
    </table>`;
}
