// The agent behind a real OpenID server: its tokens get in, and the agent's log shows none of them.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createHash, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";

const REDIRECT_URI = "http://127.0.0.1:8080/";
const QUESTION = "Which interfaces failed overnight and why?";

/** @type {import("node:child_process").ChildProcess[]} */
const children = [];
let issuer = "";
let agent = "";
/** @type {string[]} */
let log = [];

/** Resolves at the program's first line of output. The list then goes on growing.
 * @type {(command: string, args: string[], env: NodeJS.ProcessEnv) => Promise<string[]>} */
async function start(command, args, env) {
  const child = spawn(command, args, { env, stdio: ["ignore", "pipe", "inherit"] });
  children.push(child);
  /** @type {string[]} */
  const lines = [];
  const output = createInterface(child.stdout).on("line", (line) => lines.push(line));
  await once(output, "line", { signal: AbortSignal.timeout(30_000) });
  return lines;
}

/** @type {(response: Promise<Response>) => Promise<any>} */
const json = async (response) => (await response).json();

/** From the endpoint that the agent's card names.
 * @type {(form: Record<string, string>) => Promise<string>} */
async function token(form) {
  const card = await json(fetch(`${agent}.well-known/agent-card.json`));
  const { tokenUrl } = Object.values(card.securitySchemes)[0].flows.clientCredentials;
  const reply = await json(fetch(tokenUrl, { method: "POST", body: new URLSearchParams(form) }));
  assert.ok(reply.access_token, JSON.stringify(reply));
  return reply.access_token;
}

/** @type {(client: string, scope: string) => Promise<string>} */
const programToken = (client, scope) =>
  token({ grant_type: "client_credentials", client_id: client, client_secret: `${client}-secret`, scope });

/** Signs in as a browser would.
 * @type {(login: string) => Promise<string>} */
async function personToken(login) {
  const verifier = randomUUID() + randomUUID();
  const client = { client_id: "console", redirect_uri: REDIRECT_URI };
  const challenge = createHash("sha256").update(verifier).digest("base64url");
  const request = { response_type: "code", scope: "openid Ask Act", code_challenge_method: "S256" };
  let location = `/auth?${new URLSearchParams({ ...client, ...request, code_challenge: challenge })}`;
  let cookie = "";
  for (const step of [{}, { method: "POST", body: new URLSearchParams({ login }) }, {}]) {
    const response = await fetch(new URL(location, issuer), { ...step, headers: { cookie }, redirect: "manual" });
    for (const line of response.headers.getSetCookie()) cookie += `${line.split(";")[0]}; `;
    location = response.headers.get("location") ?? "";
  }
  const code = new URL(location).searchParams.get("code") ?? "";
  return token({ ...client, grant_type: "authorization_code", code, code_verifier: verifier });
}

/** @type {(bearer: string, method: string, params: object) => Promise<Response>} */
const call = (bearer, method, params) =>
  fetch(agent, {
    method: "POST",
    headers: { authorization: `Bearer ${bearer}`, "content-type": "application/json" },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }),
  });

/** @type {(bearer: string) => Promise<Response>} */
const ask = (bearer) =>
  call(bearer, "message/send", {
    message: { kind: "message", role: "user", messageId: randomUUID(), parts: [{ kind: "text", text: QUESTION }] },
  });

before(async () => {
  [issuer] = await start("./start", ["--redirect-uri", REDIRECT_URI], process.env);
  const settings = { HOST: "127.0.0.1", PORT: "0", AIF_OIDC_ISSUER: issuer, AIF_OIDC_AUDIENCE: "aif-agent" };
  log = await start(process.env.AIF_AGENT ?? "", ["serve", "--demo"], settings);
  agent = JSON.parse(log[0]).url;
});

after(() => {
  for (const child of children) child.kill();
});

test("a program with the scope Ask gets an answer", async () => {
  const { result } = await json(ask(await programToken("reader", "Ask")));
  assert.equal(result.artifacts[0].parts[1].data.intent, "diagnosis");
});

test("a token without a scope, or with another's signature, is refused", async () => {
  const [scopeless, good] = [await programToken("joule", ""), await programToken("joule", "Ask")];
  assert.equal((await ask(scopeless)).status, 403);
  assert.equal((await ask(good.replace(/[^.]+$/, scopeless.split(".")[2]))).status, 401);
});

test("a person's task is theirs alone", async () => {
  const { id } = (await json(ask(await personToken("ada")))).result;
  assert.equal((await json(call(await personToken("ada"), "tasks/get", { id }))).result.id, id);
  assert.equal((await json(call(await personToken("reader"), "tasks/get", { id }))).error.code, -32001);
});

test("SIGTERM ends the agent, and its log holds no token and no question", async () => {
  children[1].kill("SIGTERM");
  assert.deepEqual(await once(children[1], "close"), [0, null]);
  assert.ok(log.map((line) => JSON.parse(line)).some((line) => line.response_status === 401));
  assert.doesNotMatch(log.join("\n"), /eyJ|overnight/);
});
