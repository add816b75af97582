// The chat, on a demo of its own, as it restarts messages.

/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { assertAccessible, openTab, startAgent, startBrowser, view } from "./stage.js";

const [agent, browser] = await Promise.all([startAgent(["demo"]), startBrowser()]);
after(() => Promise.all([agent.stop(), browser.close()]));

/** @type {(page: Page, turn: number) => Promise<string>} */
const answer = (page, turn) => page.locator(".answer").nth(turn).innerText();

/** @type {(page: Page, question: string) => Promise<void>} */
async function ask(page, question) {
  await page.getByLabel("Your question").fill(question);
  await page.keyboard.press("Enter");
}

test("a conversation shows progress, follows a suggestion and offers a file", async (t) => {
  const page = await openTab(t, browser);
  await page.goto(agent.url);
  await view(page, "Last night");
  const progress = await page.evaluateHandle(() => {
    const seen = new Set();
    const chat = /** @type {Element} */ (document.querySelector("#chat"));
    // Each step is drawn at once, but the next may follow before an observer runs.
    new MutationObserver((changes) => {
      for (const { addedNodes } of changes) for (const node of addedNodes) seen.add(node.textContent);
    }).observe(chat, { subtree: true, childList: true });
    return seen;
  });
  await ask(page, "Was anything unusual last night?");
  assert.match(await answer(page, 0), /need attention/);
  assert.match(await progress.evaluate((seen) => [...seen].join()), /Looking for/);

  await page.getByRole("button", { name: /^How do I fix/ }).click();
  assert.match(await answer(page, 1), /SM59/);
  await ask(page, "Show the statistics");
  await page.locator(".answer table").waitFor();
  await assertAccessible(page);

  await ask(page, "Export the failed messages as Excel");
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: ".xlsx" }).click(),
  ]);
  assert.match(file.suggestedFilename(), /\.xlsx$/);
});

for (const locale of ["en", "de"]) {
  test(`each first question gets an answer: ${locale}`, async (t) => {
    const page = await openTab(t, browser, { locale });
    await page.goto(agent.url);
    for (const [at, intent] of ["diagnosis", "investigation", "worklist", "action"].entries()) {
      await page.locator(".suggestions button").nth(at).click();
      await page.locator(`.answer[lang=${locale}][data-intent=${intent}]`).waitFor();
      await page.locator(".chat-head button").first().click();
    }
  });
}

test("a restart happens only after Approve", async (t) => {
  const page = await openTab(t, browser, { colorScheme: "dark" });
  await page.goto(`${agent.url}/#cause=V1/042`);
  await view(page, "currently being processed");
  const failed = page.getByRole("region", { name: "Messages" }).getByRole("link");
  const count = await failed.count();
  const propose = async () => {
    await page.getByRole("button", { name: "Restart…" }).click();
    await page.getByRole("group", { name: `Restart ${count} messages in SAP?` }).waitFor();
  };

  await propose();
  await assertAccessible(page);
  await page.getByRole("button", { name: "Decline" }).click();
  await answer(page, 1);
  assert.equal(await page.getByRole("button", { name: "Approve" }).count(), 0);
  await page.getByRole("button", { name: "Refresh" }).click();
  await view(page, "currently being processed");
  assert.equal(await failed.count(), count);

  await propose();
  await page.getByRole("button", { name: "Approve" }).click();
  assert.match(await answer(page, 3), new RegExp(`\\b${count}\\b`));
  await page.getByText("There is no such message.").waitFor();
});

test("a restart that could pay twice says so beside Approve", async (t) => {
  const page = await openTab(t, browser);
  await page.goto(`${agent.url}/#cause=SR/053`);
  await view(page, "Communication error");
  assert.equal(
    await page
      .locator("main")
      .getByRole("button", { name: /restart/i })
      .count(),
    0,
  );
  await page.getByRole("region", { name: "Messages" }).getByRole("link").first().click();
  await page.getByRole("button", { name: "Restart…" }).click();
  await page.getByRole("group", { name: "Restart one message in SAP?" }).getByText("may post twice").waitFor();
});

test("on a narrow screen the chat takes the view's place", async (t) => {
  const page = await openTab(t, browser, { viewport: { width: 360, height: 700 } });
  await page.goto(agent.url);
  await view(page, "Last night");
  await page.getByRole("button", { name: "Chat" }).click();
  await ask(page, "List the failed messages");
  await answer(page, 0);
  assert(await page.locator("main").isHidden());
  await assertAccessible(page);
  await page.keyboard.press("Escape");
  await view(page, "Last night");
});
