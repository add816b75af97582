// What is still being read, what could not be, and what was read only in part.

/** @import { Answer, Progress, Reading } from "../answer.d.ts" */
/** @import { Page } from "../page.js" */
import { SignedOut, Unanswered } from "../agent.js";
import { refresh } from "../page.js";
import { say } from "../texts.js";
import { html, nothing } from "../vendor/libraries.js";
import { icon } from "./icons.js";
import { inlineMarkdown, markdown } from "./markdown.js";

/**
 * @param {"information" | "positive" | "critical" | "negative"} tone
 * @param {unknown} text
 * @param {unknown} [button]
 */
export function strip(tone, text, button) {
  return html`
    <div class="strip ${tone}" role=${tone === "negative" ? "alert" : "status"}>
      ${icon(tone)}<div>${text}</div>${button}
    </div>`;
}

/**
 * @param {Error} problem
 * @param {() => void} [retry]
 * @param {string} [remark]
 */
export function problemStrip(problem, retry, remark) {
  if (problem instanceof SignedOut) {
    return strip(
      "negative",
      problem.message,
      html`<button @click=${() => location.reload()}>${say("sign-in")}</button>`,
    );
  }
  const text = problem instanceof Unanswered ? markdown(problem.message) : html`${problem.message} ${remark}`;
  return strip("negative", text, retry && html`<button @click=${retry}>${say("retry")}</button>`);
}

/** @param {Progress} [progress] */
export function waiting(progress) {
  return html`
    <div class="waiting" role="status">
      <span>${progress ? inlineMarkdown(progress.text) : say("reading")}</span>
      <progress aria-hidden="true" max=${progress?.total ?? nothing} value=${progress?.done ?? nothing}></progress>
    </div>`;
}

/**
 * The queries of a view mostly fail for one reason, which is told once.
 * @param {Page} page
 */
export function notices({ readings, download, answer }) {
  const all = download ? [...readings, download] : readings;
  const problems = new Map(all.flatMap(({ problem }) => (problem ? [[problem.message, problem]] : [])));
  const partial = all.flatMap((each) => (each.answer && !each.answer.complete ? [each.answer] : []));
  const gaps = [...new Set(partial.flatMap((each) => each.gaps ?? []))];
  const missing = html`<strong>${say("partial")}</strong><ul>${gaps.map((gap) => html`<li>${gap}</li>`)}</ul>`;
  return html`
    ${[...problems.values()].map((problem) => problemStrip(problem, refresh))}
    ${partial.length ? strip("critical", missing) : nothing}
    ${answer?.sample ? strip("information", say("sample")) : nothing}`;
}

/**
 * A card that shows its content only once it has been read.
 * @template Data
 * @param {string} title
 * @param {Reading<Data>} reading
 * @param {(data: Data, answer: Answer<Data>) => unknown} draw
 */
export function card(title, { answer, problem, progress }, draw) {
  const unread = () => (problem ? html`<p class="empty">${say("unread")}</p>` : waiting(progress));
  const content = answer ? draw(answer.data, answer) : unread();
  return html`<section class="card" aria-label=${title}><h2>${title}</h2>${content}</section>`;
}

/**
 * "None" is good news only if everything was read.
 * @param {string} id
 * @param {{ complete: boolean }} answer
 */
export function none(id, { complete }) {
  return complete
    ? html`<p class="empty positive">${icon("positive")} ${say(id)}</p>`
    : html`<p class="empty critical">${icon("critical")} ${say("none-in-part")}</p>`;
}
