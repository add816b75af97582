// Authorization code with PKCE. The token lives in this module alone, so a reload signs in again.

import { say } from "./texts.js";
import * as oauth from "./vendor/libraries.js";

/** @typedef {{ authorizationEndpoint: string, tokenEndpoint: string, clientId: string, scopes: string[] }} Issuer */

const ATTEMPT = "sign-in";
const TOKEN_WAIT_MS = 20_000;
const home = location.origin + location.pathname;

/** @type {Record<string, string>} */
export let credentials = {};

/** @returns {Promise<boolean>} False if the browser is on its way to the issuer. */
export async function signIn() {
  const response = await fetch(new URL("sign-in.json", import.meta.url));
  if (!response.ok) throw new Error(await response.text());
  /** @type {Issuer | null} */
  const issuer = await response.json();
  if (!issuer) return true;
  if (!isSecureContext) throw new Error(say("sign-in-insecure"));
  const reply = new URLSearchParams(location.search);
  const hasReturned = reply.has("code") || reply.has("error");
  await (hasReturned ? finish(issuer, reply) : leave(issuer));
  return hasReturned;
}

/** @param {Issuer} issuer */
async function leave(issuer) {
  const [state, verifier] = [oauth.generateRandomState(), oauth.generateRandomCodeVerifier()];
  sessionStorage.setItem(ATTEMPT, JSON.stringify({ state, verifier, view: location.hash }));
  const url = new URL(issuer.authorizationEndpoint);
  const parameters = {
    response_type: "code",
    client_id: issuer.clientId,
    redirect_uri: home,
    scope: issuer.scopes.join(" "),
    state,
    code_challenge: await oauth.calculatePKCECodeChallenge(verifier),
    code_challenge_method: "S256",
  };
  for (const [name, value] of Object.entries(parameters)) url.searchParams.set(name, value);
  location.replace(url);
}

/**
 * The page reads no token, not even the ID token: the agent checks who issued it on every call.
 * @param {Issuer} issuer
 * @param {URLSearchParams} reply
 */
async function finish(issuer, reply) {
  const attempt = JSON.parse(sessionStorage.getItem(ATTEMPT) ?? "null");
  sessionStorage.removeItem(ATTEMPT);
  history.replaceState(null, "", home + (attempt?.view ?? ""));
  if (!attempt || attempt.state !== reply.get("state")) throw new Error(say("sign-in-foreign"));
  if (reply.has("error")) throw new Error(reply.get("error_description") ?? String(reply.get("error")));

  // With one issuer there is none to mix it up with, so `iss` has nothing to tell.
  const server = { issuer: reply.get("iss") ?? issuer.tokenEndpoint, token_endpoint: issuer.tokenEndpoint };
  const client = { client_id: issuer.clientId };
  const code = oauth.validateAuthResponse(server, client, reply, attempt.state);
  const options = {
    [oauth.allowInsecureRequests]: ["127.0.0.1", "[::1]", "localhost"].includes(new URL(issuer.tokenEndpoint).hostname),
    signal: AbortSignal.timeout(TOKEN_WAIT_MS),
  };
  const response = await oauth
    .authorizationCodeGrantRequest(server, client, oauth.None(), code, home, attempt.verifier, options)
    .catch(() => Promise.reject(new Error(say("sign-in-unreachable", { origin: location.origin }))));
  const grant = await response.json().catch(() => ({}));
  if (!grant.access_token) throw new Error(grant.error_description ?? grant.error ?? `HTTP ${response.status}`);
  credentials = { Authorization: `Bearer ${grant.access_token}` };
}
