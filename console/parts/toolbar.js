// The period picker, the downloads and the link to share.

/** @import { Page } from "../page.js" */
import { isWaiting, refresh } from "../page.js";
import { forgetPeriod, PERIODS, periodName } from "../periods.js";
import { hasPeriod, href, placeOf } from "../route.js";
import { redraw } from "../screen.js";
import { say } from "../texts.js";
import { html, live, nothing } from "../vendor/libraries.js";
import { icon, iconButton } from "./icons.js";

const FORMATS = /** @type {const} */ (["xlsx", "csv", "html"]);

/** @type {Page | undefined} The page on which days are being picked. */
let picking;
/** @type {{ page: Page, id: string } | undefined} */
let copied;

/** @param {Page} page */
export function toolbar(page) {
  return html`
    <div class="toolbar">
      ${hasPeriod(page.route) ? picker(page) : nothing}
      ${iconButton("refresh", say("refresh"), refresh)}
      <button class="quiet share" @click=${() => copyLink(page)}>
        ${icon("link")} <span aria-live="polite">${say(copied?.page === page ? copied.id : "copy-link")}</span>
      </button>
      ${page.route.message ? nothing : downloads(page)}
    </div>`;
}

/** @param {Page} page */
function picker(page) {
  const chosen = picking === page ? "days" : periodName(page.route);
  /** @param {Record<string, unknown>} time */
  const go = (time) => {
    forgetPeriod();
    location.hash = href({ ...time, ...placeOf(page.route) });
  };
  /** @param {Event} event */
  const choose = (event) => {
    const period = /** @type {HTMLSelectElement} */ (event.target).value;
    picking = period === "days" ? page : undefined;
    if (!picking && period !== periodName(page.route)) go({ period });
    else redraw();
  };
  /** @param {SubmitEvent} event */
  const submit = (event) => {
    event.preventDefault();
    const [first, last] = [...new FormData(/** @type {HTMLFormElement} */ (event.target)).values()].sort();
    go({ first, last });
  };
  const names = [...PERIODS, "days", ...(periodName(page.route) === "fixed" ? ["fixed"] : [])];
  const options = names.map(
    (name) => html`<option value=${name} .selected=${live(name === chosen)}>${say(`period-${name}`)}</option>`,
  );
  const days = html`
    <form @submit=${submit}>
      <input type="date" name="first" required aria-label=${say("first-day")} .value=${page.route.first ?? ""}>
      <input type="date" name="last" required aria-label=${say("last-day")} .value=${page.route.last ?? ""}>
      <button>${say("show")}</button>
    </form>`;
  return html`
    <select aria-label=${say("period")} @change=${choose}>${options}</select>
    ${chosen === "days" ? days : nothing}`;
}

/** @param {Page} page */
function downloads(page) {
  const isBusy = Boolean(page.download && isWaiting(page.download));
  // A morning report of all time would read all that SAP has.
  const formats = FORMATS.filter((format) => format !== "html" || hasPeriod(page.route));
  const buttons = formats.map(
    (format) => html`
      <button aria-disabled=${isBusy} @click=${() => isBusy || page.export(format)}>
        ${icon("download")} ${say(`download-${format}`)}
      </button>`,
  );
  return html`<div class="downloads" role="group" aria-label=${say("download")} aria-busy=${isBusy}>${buttons}</div>`;
}

/**
 * "Last night" is another night tomorrow, so the link names the instants.
 * @param {Page} page
 */
async function copyLink(page) {
  const { from, to } = page.answer?.scope ?? {};
  const link = new URL(
    href(hasPeriod(page.route) && to ? { from, to, ...placeOf(page.route) } : page.route),
    location.href,
  ).href;
  const id = await navigator.clipboard.writeText(link).then(
    () => "link-copied",
    () => {
      history.replaceState(null, "", link);
      return "link-in-address-bar";
    },
  );
  copied = { page, id };
  redraw();
}
