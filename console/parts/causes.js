// Causes with their fixes: as a list, and one in full.

/** @import { Advice, Cause, Data, Reading } from "../answer.d.ts" */
/** @import { Route } from "../route.js" */
import { causePlace, code, linkTo } from "../route.js";
import { number, say, when } from "../texts.js";
import { html, nothing } from "../vendor/libraries.js";
import { badge, facts } from "./figures.js";
import { card, none } from "./notices.js";

const MOST_CAUSES = 100;
const MOST_NAMES = 3;

/**
 * @param {Reading<Data["diagnosis"]>} reading
 * @param {Route} route
 */
export function causes(reading, route) {
  return card(say("causes"), reading, ({ causes, failed, undiagnosed }, answer) => {
    if (!failed) return none("no-failures", answer);
    const hidden = causes.length - MOST_CAUSES;
    return html`
      <ol class="rows">${causes.slice(0, MOST_CAUSES).map((cause) => row(cause, route))}</ol>
      ${hidden > 0 ? html`<p class="foot">${say("more-causes", { count: hidden })}</p>` : nothing}
      ${undiagnosed ? html`<p class="foot">${say("undiagnosed", { count: undiagnosed })}</p>` : nothing}`;
  });
}

/**
 * @param {Cause} cause
 * @param {Route} route
 */
function row(cause, route) {
  const others = cause.interfaces.length - MOST_NAMES;
  const names = cause.interfaces.slice(0, MOST_NAMES).join(", ") + (others > 0 ? ` +${others}` : "");
  return html`
    <li class="row">
      <div>
        <a class="row-link" href=${linkTo({ ...route, ...causePlace(cause) })}>${cause.messageText || code(cause)}</a>
        <p>${cause.resolutionSteps[0] ?? say("no-fix")}</p>
        <p class="meta">
          ${badge(`restart-${cause.restartSafe}`)}
          <span>${[code(cause), names, cause.owners?.join(", ")].filter(Boolean).join(" · ")}</span>
        </p>
      </div>
      <div class="count">
        <strong>${number(cause.count)}</strong>
        <span>${say("last", { time: when(cause.lastSeen) })}</span>
      </div>
    </li>`;
}

/**
 * @param {Advice} advice
 * @param {[id: string, value: unknown][]} more Further facts.
 * @param {unknown} [buttons]
 */
export function fix(advice, more, buttons) {
  const { rootCause, resolutionSteps, transactions, sourceText, modelSuggestion } = advice;
  const steps = resolutionSteps.map((step) => html`<li>${step}</li>`);
  return html`
    <div class="fix">
      <div>
        ${rootCause && html`<p><strong>${rootCause}</strong></p>`}
        ${steps.length ? html`<ol>${steps}</ol>` : html`<p>${say("no-fix")}</p>`}
        ${modelSuggestion && html`<blockquote>${say("model-suggestion", { text: modelSuggestion })}</blockquote>`}
        ${sourceText && html`<p class="meta">${say("source", { text: sourceText })}</p>`}
        ${buttons}
      </div>
      ${facts([
        ["restart", badge(`restart-${advice.restartSafe}`)],
        ["code", code(advice)],
        ["transactions", transactions.join(", ")],
        ...more,
      ])}
    </div>`;
}
