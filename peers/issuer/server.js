// `oidc-provider`, set up to issue JWT access tokens with the audience `aif-agent`.
//
// | Client  | Secret        | Grant                        | Scopes   |
// | joule   | joule-secret  | client credentials           | Ask, Act |
// | reader  | reader-secret | client credentials           | Ask      |
// | console | none          | authorization code with PKCE | Ask, Act |
//
// Any name signs in, with any password. The person `reader` gets no Act.

import { generateKeyPairSync, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { parseArgs } from "node:util";

// Standard output is for the URL alone, and the library writes its notices there.
console.info = console.warn;
const { default: Provider } = await import("oidc-provider");

const RESOURCE = "urn:aif-agent";
const HOUR = 3600;
const LOGIN_PAGE = `<!doctype html><html lang="en"><title>Sign in</title><form method="post">
<label>Name <input name="login" required></label>
<label>Password <input name="password" type="password"></label>
<button type="submit">Sign in</button></form></html>`;

const { values: options } = parseArgs({
  options: {
    port: { type: "string", default: "0" },
    "redirect-uri": { type: "string", multiple: true, default: ["http://127.0.0.1:8080/"] },
  },
});
const redirectUris = options["redirect-uri"];

/** @type {(name: string, scope: string) => import("oidc-provider").ClientMetadata} */
const program = (name, scope) => ({
  client_id: name,
  client_secret: `${name}-secret`,
  grant_types: ["client_credentials"],
  response_types: [],
  scope,
});

const server = createServer().listen(Number(options.port), "127.0.0.1");
await once(server, "listening");
const url = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}`;

const provider = new Provider(url, {
  clients: [
    program("joule", "Ask Act"),
    program("reader", "Ask"),
    { client_id: "console", token_endpoint_auth_method: "none", redirect_uris: redirectUris },
  ],
  scopes: ["openid", "Ask", "Act"],
  jwks: { keys: [generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({ format: "jwk" })] },
  cookies: { keys: [randomUUID()] },
  ttl: { AccessToken: HOUR, ClientCredentials: HOUR, Grant: HOUR, IdToken: HOUR, Interaction: HOUR, Session: HOUR },
  clientBasedCORS: (_, origin) => redirectUris.some((uri) => new URL(uri).origin === origin),
  findAccount: (_, accountId) => ({ accountId, claims: () => ({ sub: accountId }) }),
  extraTokenClaims: (_, token) => ("accountId" in token ? { email: `${token.accountId}@example.com` } : undefined),
  features: {
    clientCredentials: { enabled: true },
    // The library's own pages load fonts from elsewhere.
    devInteractions: { enabled: false },
    resourceIndicators: {
      enabled: true,
      defaultResource: () => RESOURCE,
      useGrantedResource: () => true,
      getResourceServerInfo: () => ({ audience: "aif-agent", scope: "Ask Act", accessTokenFormat: "jwt" }),
    },
  },
});

provider.use(async (context, next) => {
  if (!context.path.startsWith("/interaction/")) return next();
  if (context.method === "GET") {
    context.body = LOGIN_PAGE;
    return;
  }
  const accountId = new URLSearchParams(await text(context.req)).get("login") ?? "";
  const grant = new provider.Grant({ accountId, clientId: "console" });
  grant.addOIDCScope("openid Ask Act");
  grant.addResourceScope(RESOURCE, "Ask Act");
  if (accountId === "reader") grant.rejectResourceScope(RESOURCE, "Act");
  const result = { login: { accountId }, consent: { grantId: await grant.save() } };
  context.status = 303;
  context.redirect(await provider.interactionResult(context.req, context.res, result));
});

server.on("request", provider.callback());
console.log(url);
