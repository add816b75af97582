// The console on the demo's sample night.

/** @import { Page } from "playwright-core" */
/** @import { Answer, Data } from "../../console/answer.d.ts" */
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { after, test } from "node:test";
import { FluentResource } from "@fluent/bundle";
import { assertAccessible, openTab, startAgent, startBrowser, view } from "./stage.js";

const [agent, browser] = await Promise.all([startAgent(["demo"]), startBrowser()]);
after(() => Promise.all([agent.stop(), browser.close()]));

/** @type {(page: Page, name: string) => import("playwright-core").Locator} */
const card = (page, name) => page.getByRole("region", { name, exact: true });

/** @type {(page: Page, name: string) => Promise<void>} */
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/**
 * What the agent itself answers, to compare the page with.
 * @param {string} text
 * @returns {Promise<Answer<any>>}
 */
async function answerTo(text) {
  const message = { kind: "message", role: "user", messageId: "1", parts: [{ kind: "text", text }] };
  const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "message/send", params: { message } });
  const response = await fetch(agent.url, { method: "POST", headers: { "Content-Type": "application/json" }, body });
  return (await response.json()).result.artifacts[0].parts[1].data;
}

test("it opens on last night, in the agent's zone, and loads nothing from elsewhere", async (t) => {
  const page = await openTab(t, browser);
  const origins = new Set();
  page.on("request", (request) => origins.add(new URL(request.url()).origin));
  await page.goto(agent.url);
  await view(page, "Last night");
  assert.match(await page.innerText(".subtitle"), /13 Jan, 18:00 to 14 Jan 2027, 08:00 \(UTC\+01:00\)/);
  await page.getByText("This is sample data").waitFor();

  /** @type {Data["diagnosis"] & Data["investigation"]} */
  const { findings, causes, failed } = {
    ...(await answerTo("Which interfaces failed overnight and why?")).data,
    ...(await answerTo("Was anything unusual last night?")).data,
  };
  assert(findings.length > 1 && causes.length > 1);
  /** @param {string} name */
  const titles = (name) => card(page, name).locator(".row-link").allInnerTexts();
  assert.deepEqual(
    await titles("Needs attention"),
    findings.map((finding) => finding.summary),
  );
  assert.deepEqual(
    await titles("Causes and fixes"),
    causes.map((cause) => cause.messageText),
  );
  const cells = await page.locator(".heat-map td a").allTextContents();
  assert.equal(
    cells.reduce((sum, cell) => sum + Number(cell), 0),
    failed,
  );
  assert.equal(await page.locator(".heat-map thead th").count(), 14 + 2);
  assert.deepEqual([...origins], [agent.url]);
});

for (const [colorScheme, width] of /** @type {const} */ ([
  ["light", 1440],
  ["dark", 360],
])) {
  test(`a click leads from interface to cause to message: ${colorScheme}, ${width} wide`, async (t) => {
    const page = await openTab(t, browser, { colorScheme, viewport: { width, height: 800 } });
    await page.goto(agent.url);
    await view(page, "Last night");
    await assertAccessible(page);

    await card(page, "Failures by hour").getByRole("link", { name: "AC_DOC", exact: true }).click();
    await view(page, "AC_DOC");
    assert.deepEqual(await page.getByRole("alert").allInnerTexts(), []);
    await assertAccessible(page);

    await card(page, "Causes and fixes").getByRole("link").first().click();
    await view(page, "Posting period");
    assert.match(await card(page, "How to fix it").innerText(), /OB52/);
    await press(page, "Show more");
    await page.getByText(/^50 of \d+/).waitFor();
    const links = await card(page, "Messages")
      .getByRole("link")
      .evaluateAll((all) => all.map(String));
    assert.equal(new Set(links).size, 50);
    await assertAccessible(page);

    await card(page, "Messages").getByRole("link").first().click();
    await card(page, "Log").getByText("F5/201").waitFor();
    await card(page, "Payload").getByText("BUKRS").waitFor();
    await view(page, "Posting period");
    await assertAccessible(page);

    const shared = await openTab(t, browser);
    await shared.goto(page.url());
    await view(shared, "Posting period");
    assert.equal(await shared.textContent(".content"), await page.textContent(".content"));

    await page.goBack();
    await card(page, "Messages").waitFor();
  });
}

test("the keyboard walks the lists and the heat map, whose cell opens exactly its hour", async (t) => {
  const page = await openTab(t, browser);
  await page.goto(agent.url);
  await view(page, "Last night");
  for (const key of "jjjk") await page.keyboard.press(key);
  assert.equal(await page.innerText(":focus"), await page.locator(".row-link").nth(1).innerText());
  await page.keyboard.press("/");
  assert.equal(await page.getAttribute(":focus", "id"), "question");

  await page.locator(".heat-map").getByRole("link", { name: "AC_DOC", exact: true }).focus();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  const count = await page.innerText(":focus");
  await page.keyboard.press("Enter");
  await view(page, "AC_DOC");
  assert.match(await page.innerText(".subtitle"), /14 Jan, 00:00 to 14 Jan 2027, 01:00/);
  await page.getByText(`${count} of ${count}, newest first`).waitFor();
});

for (const locale of ["en", "de"]) {
  test(`each period of the picker is understood, and a copied link fixes it: ${locale}`, async (t) => {
    const page = await openTab(t, browser, { locale, permissions: ["clipboard-read", "clipboard-write"] });
    await page.goto(agent.url);
    /** @type {(fragment: string, from: string, to: string) => Promise<void>} */
    const assertPeriod = async (fragment, from, to) => {
      await page.waitForURL(`${agent.url}/#${fragment}`);
      await view(page, "");
      await page.locator(".share").click();
      await page.getByText(/Link (copied|kopiert)/).waitFor();
      const link = await page.evaluate(() => navigator.clipboard.readText());
      assert.equal(link, `${agent.url}/#from=${from}:00%2B01:00&to=${to}:00%2B01:00`);
    };
    for (const [period, from, to = "2027-01-14T08:30"] of [
      ["today", "2027-01-14T00:00"],
      ["night", "2027-01-13T18:00", "2027-01-14T08:00"],
      ["yesterday", "2027-01-13T00:00", "2027-01-14T00:00"],
      ["hour", "2027-01-14T07:30"],
      ["day", "2027-01-13T08:30"],
      ["week", "2027-01-07T08:30"],
      ["month", "2026-12-15T08:30"],
    ]) {
      await page.selectOption("select", period);
      await assertPeriod(`period=${period}`, from, to);
    }
    assert.equal(await page.locator(".heat-map thead th").count(), 31 + 2);

    await page.selectOption("select", "days");
    await page.fill("[name=first]", "2027-01-05");
    await page.fill("[name=last]", "2027-01-05");
    await page.click(".toolbar form button");
    await assertPeriod("first=2027-01-05&last=2027-01-05", "2027-01-05T00:00", "2027-01-06T00:00");
  });
}

test("a download holds every row of the view", async (t) => {
  const page = await openTab(t, browser);
  await page.goto(`${agent.url}/#interface=AC_DOC&cause=F5/201`);
  await view(page, "Posting period");
  const count = Number((await page.innerText(".paging")).match(/of (\d+)/)?.[1]);
  /** @type {(name: string, ending: string) => Promise<string>} */
  const download = async (name, ending) => {
    const [file] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
    assert(file.suggestedFilename().endsWith(ending));
    return readFileSync(await file.path(), "latin1");
  };
  assert.equal((await download("CSV", ".csv")).match(/\b[0-9A-F]{32}\b/g)?.length, count);
  assert.match(await download("Excel", ".xlsx"), /^PK.*xl\/workbook\.xml/s);
  assert.match(await download("Morning report", ".html"), /Posting period/);
});

test("a finding of stuck messages leads to them and to what blocks them", async (t) => {
  const page = await openTab(t, browser);
  await page.goto(agent.url);
  const finding = page.getByRole("listitem").filter({ hasText: "are stuck" });
  const count = await finding.locator(".count strong").innerText();
  await finding.getByRole("link", { name: "are stuck" }).click();
  await page.getByText(`${count} of ${count}, newest first`).waitFor();
  await assertAccessible(page);
  await Promise.all([page.waitForEvent("download"), press(page, "CSV")]);
  await page.goBack();
  await page.getByRole("link", { name: "Open the blocking message" }).click();
  await view(page, "is not released");
});

test("a link that leads nowhere says why", async (t) => {
  const page = await openTab(t, browser);
  const reasons = { "interface=NO_SUCH": "NO_SUCH", "period=soon": "no period", "cause=F5": "F5/201" };
  for (const [fragment, reason] of Object.entries(reasons)) {
    await page.goto(`${agent.url}/#${fragment}`);
    await page.getByRole("alert").filter({ hasText: reason }).first().waitFor();
    assert.equal(await page.locator(".positive").count(), 0);
  }
});

test("a view says so while it waits, and when the agent is gone", async (t) => {
  const page = await openTab(t, browser, { expected: /ERR_FAILED/ });
  await page.goto(agent.url);
  await view(page, "Last night");
  /** @type {Promise<import("playwright-core").Route>} */
  const held = new Promise((hold) => page.route(`${agent.url}/`, hold, { times: 1 }));
  await press(page, "Refresh");
  await card(page, "Needs attention").getByText("Reading…").waitFor();
  await assertAccessible(page);
  await (await held).abort();
  await page.getByRole("alert").filter({ hasText: "The agent cannot be reached." }).waitFor();
  assert.equal(await page.locator(".row").count(), 0);
  await press(page, "Try again");
  await page.locator(".heat-map").waitFor();
});

test("it speaks German, and remembers the choice of language and theme", async (t) => {
  const page = await openTab(t, browser, { locale: "de-AT" });
  await page.goto(agent.url);
  await view(page, "Letzte Nacht");
  const german = await card(page, "Handlungsbedarf").getByRole("link").first().innerText();
  assert.equal(german, (await answerTo("War letzte Nacht etwas ungewöhnlich?")).data.findings[0].summary);
  await press(page, "Hell oder dunkel");
  await press(page, "EN: in English");
  await view(page, "Last night");
  await page.reload();
  await view(page, "Last night");
  assert.equal(await page.evaluate(() => getComputedStyle(document.documentElement).colorScheme), "dark");
});

test("every language has every text", () => {
  const folder = `${import.meta.dirname}/../../console/locales`;
  /** @param {string} file */
  const ids = (file) => new FluentResource(readFileSync(`${folder}/${file}`, "utf8")).body.map((entry) => entry.id);
  for (const file of readdirSync(folder)) assert.deepEqual(ids(file), ids("en.ftl"));
});
