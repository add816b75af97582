// Times the demo's overview, from the start of the navigation to the frame that shows all its answers.
// Each visit has an empty browser cache. The first also finds the agent's caches empty.
//
//     AIF_AGENT=target/release/aif-agent node peers/console/benchmark.js

import { startAgent, startBrowser } from "./stage.js";

const VISITS = 11;

/** Runs in the page, before its own scripts. */
function watch() {
  const drawn = new Promise((resolve) => {
    new MutationObserver(() => {
      if (!document.querySelector('main[aria-busy="false"] .heat-map')) return;
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
    }).observe(document, { subtree: true, childList: true, attributes: true });
  });
  Object.assign(window, { drawn });
}

const [agent, browser] = await Promise.all([startAgent(["demo"]), startBrowser()]);
/** @type {number[]} */
const times = [];
for (let visit = 0; visit < VISITS; visit++) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.addInitScript(watch);
  await page.goto(agent.url);
  times.push(Math.round(await page.evaluate("drawn")));
  await page.close();
}
await browser.close();
agent.stop();

const sorted = times.toSorted((a, b) => a - b);
console.log(`Overview drawn: first ${times[0]} ms, median ${sorted[VISITS >> 1]} ms, slowest ${sorted.at(-1)} ms`);
