// What is shown is all in the URL's fragment, which no server logs.

/** @import { Advice, InterfaceKey, Query } from "./answer.d.ts" */

const TIME = /** @type {const} */ (["period", "first", "last", "from", "to"]);
const PLACE = /** @type {const} */ (["interface", "status", "cause", "text", "message"]);

/** @typedef {Partial<Record<(typeof TIME | typeof PLACE)[number], string>>} Route */

/** @returns {Route} */
export function currentRoute() {
  return only(Object.fromEntries(new URLSearchParams(location.hash.slice(1))), [...TIME, ...PLACE]);
}

/** @type {(route: Route, names: readonly (keyof Route)[]) => Record<string, string>} */
const only = (route, names) => Object.fromEntries(names.flatMap((name) => (route[name] ? [[name, route[name]]] : [])));

/** @param {Route} route */
export const timeOf = (route) => only(route, TIME);

/** @param {Route} route */
export const placeOf = (route) => only(route, PLACE);

/** @param {Route} route */
export function href(route) {
  const parameters = String(new URLSearchParams(only(route, [...TIME, ...PLACE])));
  return `#${parameters.replaceAll("%2F", "/").replaceAll("%3A", ":")}`;
}

/**
 * A link to another place, in the same period.
 * @param {Route} place
 */
export const linkTo = (place) => href({ ...timeOf(currentRoute()), ...place });

/**
 * @param {Route} route
 * @returns {Partial<Query>}
 */
export function filters(route) {
  const interfaces = route.interface ? [route.interface] : undefined;
  if (route.message) return { interfaces, messageGuids: [route.message] };
  return {
    interfaces,
    statuses: route.status,
    causes: route.cause ? [route.cause] : undefined,
    text: route.text,
  };
}

/**
 * A message may have been stuck since before any period that one would pick.
 * @param {Route} route
 */
export const hasPeriod = (route) => !route.message && route.status !== "I";

/** @param {InterfaceKey} key */
export const selector = (key) => `${key.namespace}/${key.interfaceName}/${key.interfaceVersion}`;

/** @param {string} selector */
export const interfaceName = (selector) => selector.match(/\/([^/]+)\/[^/]*$/)?.[1] ?? selector;

/** @param {Pick<Advice, "msgId" | "msgNo">} line */
export const code = ({ msgId, msgNo }) => (msgId ? `${msgId}/${msgNo}` : "");

/** The agent takes 300 bytes, and a character may have four. */
const LONGEST_TEXT = 75;

/**
 * A cause from an export may have a text and no code.
 * @param {Advice} cause
 * @returns {Route}
 */
export const causePlace = (cause) =>
  cause.msgId ? { cause: code(cause) } : { cause: "/", text: [...cause.messageText].slice(0, LONGEST_TEXT).join("") };
