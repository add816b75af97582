// The console's own words, numbers and times, in the reader's language.

/** @import { Language, Period } from "./answer.d.ts" */
import { FluentBundle, FluentResource } from "./vendor/libraries.js";

const LOCALES = { en: "en-GB", de: "de-DE" };

/** @type {Language} */
export let language = (localStorage.getItem("language") ?? navigator.language).startsWith("de") ? "de" : "en";
let bundle = new FluentBundle([]);

/** @type {Map<string, Intl.DateTimeFormat>} */
const formats = new Map();

/** @param {Language} wanted */
export async function loadTexts(wanted) {
  const response = await fetch(new URL(`locales/${wanted}.ftl`, import.meta.url));
  const texts = new FluentResource(await response.text());
  language = wanted;
  bundle = new FluentBundle(LOCALES[language], { useIsolating: false });
  bundle.addResource(texts);
  formats.clear();
  document.documentElement.lang = language;
}

/**
 * A value that the agent knows and this page does not is shown by its id.
 * @param {string} id
 * @param {Record<string, string | number>} [values]
 */
export function say(id, values) {
  const pattern = bundle.getMessage(id)?.value;
  return pattern ? bundle.formatPattern(pattern, values) : id;
}

/** @param {number} count */
export const number = (count) => say("number", { count });

/**
 * Times are shown as the agent's clock read them, whatever the browser's zone. So the offset is dropped,
 * and the rest is treated as UTC.
 * @param {string} time RFC 3339, with the offset of the agent's zone.
 */
export const wallClock = (time) => new Date(`${time.slice(0, 19)}Z`);

/** @satisfies {Record<string, Intl.DateTimeFormatOptions>} */
const STYLES = {
  hour: { hour: "2-digit", minute: "2-digit" },
  day: { day: "numeric", month: "short" },
  month: { month: "short", year: "numeric" },
  minute: { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" },
  full: { day: "numeric", month: "short", year: "numeric", hour: "2-digit", minute: "2-digit" },
  second: { dateStyle: "medium", timeStyle: "medium" },
};

/**
 * @param {string | Date} time
 * @param {keyof typeof STYLES} [style]
 */
export function when(time, style = "minute") {
  const format = formats.get(style) ?? new Intl.DateTimeFormat(bundle.locales, { ...STYLES[style], timeZone: "UTC" });
  formats.set(style, format);
  return format.format(typeof time === "string" ? wallClock(time) : time);
}

/** @param {Period} period */
export function span({ from, to }) {
  if (!to) return "";
  const offsets = [from ?? to, to].map((time) => `UTC${time.match(/[+-]\d\d:\d\d$/)?.[0] ?? ""}`);
  // Two, where the clocks were changed in between.
  const offset = [...new Set(offsets)].join(", ");
  if (!from) return say("span-until", { to: when(to, "full"), offset });
  const start = when(from, from.slice(0, 4) === to.slice(0, 4) ? "minute" : "full");
  return say("span", { from: start, to: when(to, "full"), offset });
}
