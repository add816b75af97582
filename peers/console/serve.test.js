// The console under `serve`: signed in at a real OpenID server, over an export and over a SAP that is down.

/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { after, test } from "node:test";
import { assertAccessible, freePort, openTab, start, startAgent, startBrowser, view } from "./stage.js";

const MARKUP = "<img src=x onerror=alert(1)> **bold** [link](http://127.0.0.1/) `code` &amp; <b>tag</b>";
const GUID = "A".repeat(32);
const folder = mkdtempSync(`${tmpdir()}/console-`);
writeFileSync(
  `${folder}/export.csv`,
  `MSGGUID,NS,IFNAME,IFVER,STATUS,CREATE_DATE,CREATE_TIME,LIFNR,MSGTY,MSGID,MSGNO,TEXT
${GUID},ZX,ORDERS,1,E,2027-01-13,22:10:00,<i>7</i>,E,ZX,001,${MARKUP}
${"B".repeat(32)},ZX,ORDERS,1,E,2027-01-13,23:10:00,8,E,,,A text without a code
${"C".repeat(32)},ZX,ORDERS,1,S,2027-01-10,09:00:00,9,S,ZX,002,Posted
${"D".repeat(32)},ZX,ORDERS,1,S,2027-01-14,08:20:00,9,S,ZX,002,Posted
`,
);

const sap = createServer((_, response) => response.writeHead(500).end()).listen(0, "127.0.0.1");
await once(sap, "listening");
const sapUrl = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (sap.address()).port}`;
const ports = [await freePort(), await freePort()];
const homes = ports.flatMap((port) => ["--redirect-uri", `http://127.0.0.1:${port}/`]);
const issuer = await start(`${import.meta.dirname}/../issuer/start`, homes);
const tokens = { AIF_OIDC_ISSUER: issuer.url, AIF_OIDC_AUDIENCE: "aif-agent" };
const settings = { ...tokens, AIF_CONSOLE_CLIENT_ID: "console" };
const [agent, blind, unprepared, browser] = await Promise.all([
  startAgent(["serve", "--file", `${folder}/export.csv`], { ...settings, PORT: ports[0] }),
  startAgent(["serve"], { ...settings, PORT: ports[1], AIF_URL: sapUrl }),
  startAgent(["serve", "--demo"], tokens),
  startBrowser(),
]);
after(async () => {
  for (const server of [agent, blind, unprepared, issuer]) server.stop();
  sap.close();
  rmSync(folder, { recursive: true });
  await browser.close();
});

/** @type {(page: Page, url: string) => Promise<void>} */
async function signIn(page, url) {
  await page.goto(url);
  await page.getByLabel("Name").fill("operator");
  await page.getByRole("button", { name: "Sign in" }).click();
}

test("the sign-in uses PKCE, returns to the shared view and stores no token", async (t) => {
  const page = await openTab(t, browser);
  const link = `${agent.url}/#period=yesterday&interface=ZX/ORDERS/1`;
  const [authorization] = await Promise.all([page.waitForRequest(`${issuer.url}/auth?*`), signIn(page, link)]);
  assert.equal(new URL(authorization.url()).searchParams.get("code_challenge_method"), "S256");
  await view(page, "ORDERS");
  assert.equal(page.url(), link);
  assert.equal(await page.getByRole("region", { name: "Messages" }).getByRole("link").count(), 2);
  assert.equal(await page.evaluate(() => localStorage.length + sessionStorage.length), 0);
  assert.equal(await page.getByText("sample data").count(), 0);
});

test("a token that is no longer accepted leads back to the same view", async (t) => {
  const page = await openTab(t, browser, { expected: /status of 401/ });
  await signIn(page, `${agent.url}/#message=${GUID}`);
  await view(page, MARKUP);
  await page.route(`${agent.url}/`, (route) =>
    route.continue({ headers: { ...route.request().headers(), authorization: "Bearer worn-out" } }),
  );
  await page.getByRole("button", { name: "Refresh" }).click();
  await view(page, "Message");
  await page.unrouteAll();
  await page.getByRole("button", { name: "Sign in again" }).click();
  await view(page, MARKUP);
});

test("a reply with another state is not redeemed", async (t) => {
  const page = await openTab(t, browser);
  await page.goto(agent.url);
  await page.getByLabel("Name").waitFor();
  await page.goto(`${agent.url}/?code=some&state=other`);
  await page.getByText("This sign-in was not started in this tab.").waitFor();
  assert.equal(page.url(), `${agent.url}/`);
  await assertAccessible(page);
});

test("without a client the page names the setting", async (t) => {
  const page = await openTab(t, browser, { expected: /status of 503/ });
  await page.goto(unprepared.url);
  await page.getByRole("alert").filter({ hasText: "AIF_CONSOLE_CLIENT_ID" }).waitFor();
});

test("markup in a SAP text stays text, in the views and in the chat", async (t) => {
  const page = await openTab(t, browser);
  const assertPlain = async () =>
    assert.equal(await page.locator(".columns :is(img, b, i), .answer :is(a, code)").count(), 0);
  await signIn(page, agent.url);
  await page.getByRole("region", { name: "Causes and fixes" }).getByRole("link", { name: MARKUP }).click();
  await view(page, MARKUP);
  await assertPlain();
  await page.getByRole("region", { name: "Messages" }).getByRole("link").click();
  await page.getByRole("cell", { name: MARKUP }).waitFor();
  await page.getByRole("cell", { name: "<i>7</i>" }).waitFor();
  await page.getByRole("button", { name: "Which interfaces failed overnight and why?" }).click();
  assert((await page.innerText(".answer")).includes(MARKUP));
  await assertPlain();
});

test("a cause without a code opens too", async (t) => {
  const page = await openTab(t, browser);
  await signIn(page, agent.url);
  await page.getByRole("region", { name: "Causes and fixes" }).getByRole("link", { name: "without a code" }).click();
  await view(page, "A text without a code");
  await page.getByText("1 of 1, newest first").waitFor();
});

test("none failed, read in part and could not look are three different pages", async (t) => {
  const page = await openTab(t, browser);
  await signIn(page, `${agent.url}/#first=2027-01-12&last=2027-01-12`);
  await page.getByText("No message failed in this period.").waitFor();
  await assertAccessible(page);

  await page.goto(`${agent.url}/#first=2027-01-05&last=2027-01-12`);
  await page.getByText("5 Jan, 00:00").first().waitFor();
  await view(page, "Overview");
  assert.match(await page.innerText(".strip.critical"), /Not everything could be read.*export/is);
  assert.equal(await page.locator(".positive").count(), 0);
  await assertAccessible(page);

  await page.goto(blind.url);
  await view(page, "Last night");
  assert.match(await page.getByRole("alert").innerText(), /SAP/);
  assert.deepEqual(await page.locator(".tile dd").allInnerTexts(), ["–", "–", "–", "–"]);
  assert.equal(await page.locator(".positive").count(), 0);
  await assertAccessible(page);
});
