// All that the console takes from libraries. `vendor.js` bundles it.

export { FluentBundle, FluentResource } from "@fluent/bundle";
export { group, max, sum } from "d3-array";
export { scaleSqrt } from "d3-scale";
export { utcDay, utcHour, utcMonth } from "d3-time";
export { createParser } from "eventsource-parser";
export { html, nothing, render } from "lit-html";
export { keyed } from "lit-html/directives/keyed.js";
export { live } from "lit-html/directives/live.js";
export { unsafeHTML } from "lit-html/directives/unsafe-html.js";
export { default as MarkdownIt } from "markdown-it";
export {
  allowInsecureRequests,
  authorizationCodeGrantRequest,
  calculatePKCECodeChallenge,
  generateRandomCodeVerifier,
  generateRandomState,
  None,
  validateAuthResponse,
} from "oauth4webapi";
