// One cause: its fix, when it struck, and its messages.

/** @import { Cause } from "../answer.d.ts" */
/** @import { Page, View } from "../page.js" */
import { actionButton } from "../parts/actions.js";
import { fix } from "../parts/causes.js";
import { heatMap } from "../parts/heat-map.js";
import { messageList } from "../parts/messages.js";
import { card, none } from "../parts/notices.js";
import { number, say, when } from "../texts.js";
import { html } from "../vendor/libraries.js";

/** @type {(page: Page) => View} */
export function causeView(page) {
  const { read, route } = page;
  const diagnosis = read("diagnosis", { byHour: true });
  const messages = messageList(page);
  return {
    title: () => diagnosis.answer?.data.causes[0]?.messageText || (route.text ?? route.cause ?? ""),
    body: () => html`
      ${card(say("fix"), diagnosis, ({ causes }, answer) =>
        causes.length ? causes.map((cause) => details(cause, page, causes.length > 1)) : none("no-messages", answer),
      )}
      ${heatMap(diagnosis, route)} ${diagnosis.answer?.data.failed === 0 ? undefined : messages()}`,
  };
}

/**
 * @param {Cause} cause
 * @param {Page} page
 * @param {boolean} hasSiblings An interface with a runbook of its own has a fix of its own, and its own restart.
 */
function details(cause, page, hasSiblings) {
  const own = hasSiblings ? { interfaces: cause.interfaces } : {};
  /** @type {Partial<Record<Cause["restartSafe"], unknown>>} */
  const restart = {
    yes: actionButton(page, "propose-restart", { ...own, action: "restart" }),
    after_fix: actionButton(page, "propose-restart-fixed", { ...own, action: "restart", causeFixed: true }),
  };
  return fix(
    cause,
    [
      ["owner", cause.owners?.join(", ")],
      ["messages", number(cause.count)],
      ["first-seen", when(cause.firstSeen)],
      ["last-seen", when(cause.lastSeen)],
      ["interfaces", cause.interfaces.join(", ")],
      ["values", cause.values.length > 1 && cause.values.join(", ")],
    ],
    restart[cause.restartSafe],
  );
}
