// What surrounds every view: the bar, the heading, the notices and the chat.

/** @import { Route } from "./route.js" */
import { chatPanel, isChatOpen, toggleChat } from "./chat.js";
import { page, refresh } from "./page.js";
import { icon, iconButton } from "./parts/icons.js";
import { notices, strip } from "./parts/notices.js";
import { toolbar } from "./parts/toolbar.js";
import { interfaceName, linkTo } from "./route.js";
import { focus, redraw } from "./screen.js";
import { language, loadTexts, say, span, when } from "./texts.js";
import { html, keyed, nothing } from "./vendor/libraries.js";

export function shell() {
  const { view, answer, route } = page;
  document.title = `${view.title()} – AIF Agent`;
  const subtitle = answer && [span(answer.scope), say("as-of", { time: when(answer.asOf) })].filter(Boolean);
  return html`
    ${bar(html`
      <button class="quiet" @click=${switchLanguage} aria-label=${say("other-language")}>
        ${say("other-language-short")}
      </button>
      ${iconButton("theme", say("theme"), switchTheme)}
      <button id="chat-toggle" class="quiet" aria-controls="chat" aria-expanded=${isChatOpen}
        @click=${() => toggleChat()}>
        ${icon("chat")} ${say("chat")}
      </button>`)}
    <div class="columns">
      <main aria-busy=${page.isBusy}>
        <div class="heading">
          ${breadcrumbs(route)}
          <h1 tabindex="-1">${view.title()}</h1>
          <p class="subtitle">${subtitle?.join(" · ")}</p>
          ${toolbar(page)}
        </div>
        <div class="content">${notices(page)} ${keyed(page, view.body())}</div>
      </main>
      ${chatPanel()}
    </div>`;
}

/**
 * The page before the sign-in, or after one that failed.
 * @param {Error} [problem]
 */
export function doorstep(problem) {
  const again = html`<button @click=${() => location.reload()}>${say("sign-in")}</button>`;
  return html`
    ${bar(nothing)}
    <main class="doorstep">
      ${problem ? html`<h1>${say("sign-in-failed")}</h1>${strip("negative", problem.message, again)}` : nothing}
    </main>`;
}

/** @param {unknown} buttons */
function bar(buttons) {
  return html`
    <header class="bar">
      <button class="skip" @click=${() => focus("h1")}>${say("skip")}</button>
      <a class="brand" href="#"><img src="console/logo.svg" alt="" width="28" height="28">AIF Agent</a>
      ${buttons}
    </header>`;
}

/** @param {Route} route */
function breadcrumbs({ interface: selector, status, cause, text, message }) {
  const trail = [
    { label: say("overview"), place: {} },
    selector && { label: interfaceName(selector), place: { interface: selector } },
    status && { label: say(`status-${status}`), place: { interface: selector, status } },
    cause && { label: text ? say("cause") : cause, place: { interface: selector, status, cause, text } },
    message && { label: say("message"), place: { interface: selector, status, cause, text, message } },
  ].filter((crumb) => typeof crumb === "object");
  if (trail.length === 1) return nothing;
  const crumbs = trail.map(({ label, place }, index) =>
    index < trail.length - 1
      ? html`<li><a href=${linkTo(place)}>${label}</a></li>`
      : html`<li aria-current="page">${label}</li>`,
  );
  return html`<nav class="breadcrumbs" aria-label=${say("breadcrumbs")}><ol>${crumbs}</ol></nav>`;
}

async function switchLanguage() {
  await loadTexts(language === "en" ? "de" : "en");
  localStorage.setItem("language", language);
  refresh();
}

export function applyTheme() {
  document.documentElement.dataset.theme = localStorage.getItem("theme") ?? "";
}

/** Switching back to the system's choice follows the system again. */
function switchTheme() {
  const opposite = matchMedia("(prefers-color-scheme: dark)").matches ? "light" : "dark";
  if (localStorage.getItem("theme") === opposite) localStorage.removeItem("theme");
  else localStorage.setItem("theme", opposite);
  applyTheme();
  redraw();
}
