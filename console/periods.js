// Only the agent knows its zone, its clock and the ends of its night. So a period is asked for in words,
// and the answer's scope is what the typed queries use.

/** @import { Period } from "./answer.d.ts" */
/** @import { Options } from "./agent.js" */
/** @import { Route } from "./route.js" */
import { demand } from "./agent.js";
import { say } from "./texts.js";

export const PERIODS = ["night", "today", "yesterday", "hour", "day", "week", "month"];

/** While one clicks through a period it stands still, so that the counts of the views agree. */
const KEEP_MS = 5 * 60_000;

/** @type {{ words: string, period: Period, until: number } | undefined} */
let known;

export function forgetPeriod() {
  known = undefined;
}

/**
 * The entry of the picker that a route stands for.
 * @param {Route} route
 */
export function periodName(route) {
  if (route.from || route.to) return "fixed";
  return route.first || route.last ? "days" : (route.period ?? "night");
}

/**
 * @param {Route} route
 * @param {Options} options
 * @returns {Promise<Period>}
 */
export async function resolvePeriod(route, options) {
  const name = periodName(route);
  const { from, to } = route;
  if (name === "fixed" && [from, to].every((time) => !time || Date.parse(time))) return { from, to };
  const [first, last] = [day(route.first), day(route.last)];
  if (name === "days" ? !first || !last : !PERIODS.includes(name)) throw new Error(say("period-unknown"));
  const words = say("period-question", { period: name, first, last });
  if (known?.words !== words || known.until < Date.now()) {
    const { answer } = await demand({ text: words }, options);
    known = { words, period: { from: answer.scope.from, to: answer.scope.to }, until: Date.now() + KEEP_MS };
  }
  return known.period;
}

/**
 * Nothing but a date gets from a link into the question.
 * @param {string} [text]
 */
function day(text = "") {
  return /^\d{4}-\d\d-\d\d$/.test(text) ? text.split("-").reverse().join(".") : "";
}
