// The conversation beside the views.

/** @import { ActionReport, Answer, FilePart, Part, Query, Reading } from "./answer.d.ts" */
import { save, send } from "./agent.js";
import { refresh } from "./page.js";
import { badge } from "./parts/figures.js";
import { icon, iconButton } from "./parts/icons.js";
import { markdown } from "./parts/markdown.js";
import { problemStrip, waiting } from "./parts/notices.js";
import { linkTo } from "./route.js";
import { focus, redraw } from "./screen.js";
import { say } from "./texts.js";
import { html, nothing } from "./vendor/libraries.js";

/** @typedef {Reading & { question: string, file?: FilePart, isDecision: boolean }} Turn */

const MOST_TURNS = 50;
const LONGEST_QUESTION = 2000;
const STARTERS = ["starter-failed", "starter-unusual", "starter-stuck", "starter-restart"];
/** As in chat.css. */
const narrow = matchMedia("(width < 70rem)");

export let isChatOpen = !narrow.matches;
/** @type {Turn[]} */
let turns = [];
/** @type {string | undefined} */
let contextId;
let isBusy = false;

export function toggleChat(open = !isChatOpen) {
  isChatOpen = open;
  redraw();
  focus(open ? "#question" : "#chat-toggle");
}

/**
 * Brings a view's restart or cancellation into the chat, where it is approved.
 * @param {string} label
 * @param {Promise<Query>} query
 */
export async function propose(label, query) {
  toggleChat(true);
  await ask(label, { data: await query });
}

/**
 * @param {string} question
 * @param {Part} part
 */
async function ask(question, part = { text: question }) {
  if (isBusy) return;
  /** @type {Turn} */
  const turn = { question, isDecision: "data" in part && "decision" in part.data };
  /** @param {Partial<Turn>} news */
  const update = (news) => {
    Object.assign(turn, news);
    isBusy = !turn.answer && !turn.problem;
    redraw();
    const [log, last] = [document.querySelector(".turns"), document.querySelector(".turn:last-child")];
    if (last instanceof HTMLElement) log?.scrollTo({ top: last.offsetTop });
  };
  turns = [...turns, turn].slice(-MOST_TURNS);
  update({});
  // The button that was pressed is gone by now.
  if (document.activeElement === document.body) focus(".turns");
  try {
    const reply = await send(part, { contextId, onProgress: (progress) => update({ progress }) });
    contextId = reply.contextId;
    update({ answer: reply.answer, file: reply.file });
    if (actionOf(reply.answer)?.state === "done") refresh();
  } catch (problem) {
    update({ problem: /** @type {Error} */ (problem) });
  }
}

/** @param {Answer} answer */
const actionOf = (answer) => (answer.intent === "action" ? /** @type {ActionReport} */ (answer.data) : undefined);

/** @param {SubmitEvent} event */
function submit(event) {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  const question = String(new FormData(form).get("question")).trim();
  if (!question || isBusy) return;
  form.reset();
  ask(question);
}

function startOver() {
  [turns, contextId] = [[], undefined];
  toggleChat(true);
}

export function chatPanel() {
  const anew = html`<button class="quiet" ?disabled=${isBusy} @click=${startOver}>${say("chat-new")}</button>`;
  return html`
    <aside id="chat" aria-labelledby="chat-title" ?hidden=${!isChatOpen}>
      <div class="chat-head">
        <h2 id="chat-title">${say("chat-title")}</h2>
        ${turns.length ? anew : nothing} ${iconButton("close", say("chat-close"), () => toggleChat(false))}
      </div>
      <div class="turns" role="log" aria-labelledby="chat-title" tabindex="0">
        ${turns.length ? turns.map(drawTurn) : welcome()}
      </div>
      <form @submit=${submit}>
        <input id="question" name="question" autocomplete="off" maxlength=${LONGEST_QUESTION}
          aria-label=${say("chat-question")} placeholder=${say("chat-placeholder")}>
        <button class="primary" ?disabled=${isBusy} aria-label=${say("chat-send")}>${icon("send")}</button>
      </form>
    </aside>`;
}

function welcome() {
  return html`<p class="muted">${say("chat-welcome")}</p>${suggestions(STARTERS.map((id) => say(id)))}`;
}

/** @param {Turn} turn */
function drawTurn(turn) {
  const { question, answer, problem, progress, isDecision } = turn;
  const doubt = isDecision ? say("decision-in-doubt") : undefined;
  const unanswered = () => (problem ? problemStrip(problem, undefined, doubt) : waiting(progress));
  return html`
    <div class="turn">
      <p class="question">${question}</p>
      ${answer ? drawAnswer(answer, turn) : unanswered()}
    </div>`;
}

/**
 * @param {Answer} answer
 * @param {Turn} turn
 */
function drawAnswer(answer, turn) {
  const { file } = turn;
  const tone = answer.intent === "error" ? "negative" : answer.complete ? "" : "critical";
  const { messageGuid } = /** @type {{ messageGuid?: string }} */ (answer.data);
  const leaveChat = () => narrow.matches && toggleChat(false);
  return html`
    <div class="answer ${tone}" lang=${answer.language} data-intent=${answer.intent}>${markdown(answer.message)}</div>
    ${file && html`<button @click=${() => save(file)}>${icon("download")} ${file.filename}</button>`}
    ${messageGuid && html`<a href=${linkTo({ message: messageGuid })} @click=${leaveChat}>${say("open-message")}</a>`}
    ${turn === turns.at(-1) ? (approval(answer) ?? suggestions(answer.suggestions)) : nothing}`;
}

/** @param {string[]} questions */
function suggestions(questions) {
  const buttons = questions.map((question) => html`<button @click=${() => ask(question)}>${question}</button>`);
  return html`<div class="suggestions">${buttons}</div>`;
}

/**
 * Any later turn uses a proposal up, so only the last one has these buttons.
 * @param {Answer} answer
 */
function approval(answer) {
  const { proposalId, action, state, messages } = actionOf(answer) ?? {};
  if (state !== "proposed" || !proposalId || !messages) return undefined;
  /** @type {(id: string, approved: boolean) => () => void} */
  const decide = (id, approved) => () => ask(say(id), { data: { decision: { proposalId, approved } } });
  // The answer's own warning may have scrolled out of sight.
  const verdicts = new Set(action === "restart" ? messages.map((each) => each.restartSafe ?? "unknown") : []);
  return html`
    <div class="approval" role="group" aria-labelledby="approval-title">
      <strong id="approval-title">${say(`approval-${action}`, { count: messages.length })}</strong>
      <p class="meta">${[...verdicts].map((verdict) => badge(`restart-${verdict}`))}</p>
      <details>
        <summary>${say("approval-list")}</summary>
        <ul class="listed" tabindex="0">
          ${messages.map((each) => html`<li>${each.interfaceName} <code>${each.messageGuid}</code></li>`)}
        </ul>
      </details>
      <div class="buttons">
        <button class="primary" @click=${decide("approve", true)}>${say("approve")}</button>
        <button @click=${decide("decline", false)}>${say("decline")}</button>
      </div>
    </div>`;
}
