// What needs attention, most urgent first.

/** @import { Data, Finding, Reading } from "../answer.d.ts" */
import { linkTo, selector } from "../route.js";
import { number, say } from "../texts.js";
import { html, nothing } from "../vendor/libraries.js";
import { badge } from "./figures.js";
import { card, none } from "./notices.js";

/** More would push the heat map and the causes out of reach. */
const MOST_UNFOLDED = 10;

/** @param {Reading<Data["investigation"]>} reading */
export function findings(reading) {
  return card(say("findings"), reading, ({ findings, steps }, answer) => {
    const checks = steps.map(
      (step) => html`<li class=${step.complete ? "" : "critical"}>${step.why}: <strong>${step.outcome}</strong></li>`,
    );
    const [first, rest] = [findings.slice(0, MOST_UNFOLDED), findings.slice(MOST_UNFOLDED)];
    const folded = html`
      <details>
        <summary class="foot">${say("more-findings", { count: rest.length })}</summary>
        <ol class="rows">${rest.map(row)}</ol>
      </details>`;
    return html`
      ${first.length ? html`<ol class="rows">${first.map(row)}</ol>` : none("no-findings", answer)}
      ${rest.length ? folded : nothing}
      <details class="foot"><summary>${say("checked")}</summary><ol>${checks}</ol></details>`;
  });
}

/** @param {Finding} finding */
function row(finding) {
  const { kind, summary, nextStep, evidence, opinions = [] } = finding;
  const blocker = kind === "stuck" && evidence.cause ? evidence.messageGuids[0] : undefined;
  return html`
    <li class="row finding">
      <div>${badge(`finding-${kind}`)}</div>
      <div>
        <a class="row-link" href=${destination(finding)}>${summary}</a>
        <p class="meta">${nextStep}</p>
        ${blocker && html`<a class="aside" href=${linkTo({ message: blocker })}>${say("open-blocker")}</a>`}
        ${opinions.map((opinion) => html`<blockquote>${say("opinion", opinion)}</blockquote>`)}
      </div>
      <div class="count">
        <strong>${number(evidence.count)}</strong>
        <span>${say("finding-unit", { kind })}</span>
      </div>
    </li>`;
}

/**
 * Where the work starts: of a chain of interfaces that is the first.
 * @param {Finding} finding
 */
function destination({ kind, evidence: { interfaces, cause } }) {
  const first = interfaces[0] && selector(interfaces[0]);
  if (kind === "stuck") return linkTo({ interface: first, status: "I" });
  const isWidespread = kind === "surge" && interfaces.length > 1;
  return linkTo({ interface: isWidespread ? undefined : first, cause: cause ?? undefined });
}
