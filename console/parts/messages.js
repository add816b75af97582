// The messages of a view, newest first, a page at a time.

/** @import { Message } from "../answer.d.ts" */
/** @import { Page } from "../page.js" */
/** @import { Route } from "../route.js" */
import { isWaiting } from "../page.js";
import { linkTo } from "../route.js";
import { redraw } from "../screen.js";
import { say, when } from "../texts.js";
import { html } from "../vendor/libraries.js";
import { badge } from "./figures.js";
import { card, none } from "./notices.js";

const PAGE = 25;

/** @param {Page} page */
export function messageList({ read, route }) {
  let last = read("worklist", { limit: PAGE });
  const pages = [last];
  /** @param {number} offset */
  const readOn = (offset) => {
    if (isWaiting(last)) return;
    last = read("worklist", { limit: PAGE, offset });
    pages.push(last);
    redraw();
  };
  return () =>
    card(say("messages"), pages[0], ({ count }, answer) => {
      if (!count) return none("no-messages", answer);
      const messages = pages.flatMap((each) => each.answer?.data.messages ?? []);
      const next = pages.findLast((each) => each.answer)?.answer?.nextOffset;
      const more =
        next && html`<button aria-disabled=${isWaiting(last)} @click=${() => readOn(next)}>${say("more")}</button>`;
      return html`
        <ol class="rows">${messages.map((message) => row(message, route))}</ol>
        <p class="foot paging">
          <span role="status">${say("shown", { shown: messages.length, count })}</span>${more}
        </p>`;
    });
}

/**
 * @param {Message} message
 * @param {Route} route
 */
function row({ messageGuid, processDate, logMessage, interfaceName, status, keys }, route) {
  const details = [interfaceName, ...Object.entries(keys).map((key) => key.join(" "))];
  return html`
    <li class="row message">
      <time datetime=${processDate}>${when(processDate)}</time>
      <div>
        <a class="row-link" href=${linkTo({ ...route, message: messageGuid })}>${logMessage || messageGuid}</a>
        <p class="meta">${details.join(" · ")}</p>
      </div>
      <div>${badge(`status-${status}`)}</div>
    </li>`;
}
