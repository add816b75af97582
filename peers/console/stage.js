// Starts the servers and the browser for the tests and the benchmark.

/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */
import assert from "node:assert/strict";
import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { createInterface } from "node:readline";
import axe from "axe-core";
import { chromium } from "playwright-core";

const AGENT = process.env.AIF_AGENT ?? `${import.meta.dirname}/../../target/debug/aif-agent`;
const SETTINGS = { HOST: "127.0.0.1", PORT: "0", AIF_TIMEZONE: "Europe/Berlin", AIF_NOW: "2027-01-14T08:30:00+01:00" };

/** @typedef {{ url: string, stop: () => void }} Server */

/**
 * Runs a server until it has printed its URL.
 * @param {string} command
 * @param {string[]} words
 * @param {Record<string, string>} [settings]
 * @returns {Promise<Server>}
 */
export async function start(command, words, settings) {
  const child = spawn(command, words, { env: { ...process.env, ...settings }, stdio: ["ignore", "pipe", "pipe"] });
  const stop = () => void child.kill("SIGKILL");
  process.once("exit", stop);
  let complaints = "";
  child.stderr.on("data", (chunk) => {
    complaints += chunk;
  });
  for await (const line of createInterface(child.stdout)) {
    const url = line.match(/http:\/\/[\d.:]+/)?.[0];
    if (!url) continue;
    setImmediate(() => child.stdout.resume());
    return { url, stop };
  }
  throw new Error(`${command} did not start: ${complaints}`);
}

/** @type {(words: string[], settings?: Record<string, string>) => Promise<Server>} */
export const startAgent = (words, settings) => start(AGENT, words, { ...SETTINGS, ...settings });

/** The issuer must know the agent's address before the agent can be told the issuer's. */
export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  await once(server.close(), "close");
  return String(port);
}

export function startBrowser() {
  const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium", { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/**
 * A tab of its own, far from the agent's zone. The test fails on any error in the page, a broken policy included.
 * @param {import("node:test").TestContext} test
 * @param {Browser} browser
 * @param {BrowserContextOptions & { expected?: RegExp }} [options]
 */
export async function openTab(test, browser, { expected, ...options } = {}) {
  const usual = { viewport: { width: 1440, height: 900 }, locale: "en-US", timezoneId: "Pacific/Auckland" };
  const context = await browser.newContext({ ...usual, ...options });
  const page = await context.newPage();
  page.setDefaultTimeout(15_000);
  /** @type {string[]} */
  const errors = [];
  page.on("pageerror", (error) => errors.push(String(error)));
  page.on("console", (message) => {
    const isOurs = !message.location().url.endsWith("/favicon.ico");
    if (message.type() === "error" && isOurs && !expected?.test(message.text())) errors.push(message.text());
  });
  test.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  return page;
}

/**
 * Waits until the view with this heading has all its answers.
 * @param {Page} page
 * @param {string | RegExp} heading
 */
export function view(page, heading) {
  return page.locator('main[aria-busy="false"] h1').filter({ hasText: heading }).waitFor();
}

/**
 * No serious finding by axe, and nothing wider than the window.
 * @param {Page} page
 */
export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  /** @type {axe.AxeResults} */
  const { violations } = await page.evaluate(
    'axe.run({ preload: false, resultTypes: ["violations"], rules: { "target-size": { enabled: true } } })',
  );
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(
    serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`)),
    [],
  );
  assert(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), "the page scrolls sideways");
}
