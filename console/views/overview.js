// All interfaces in a period.

/** @import { Page, View } from "../page.js" */
import { causes } from "../parts/causes.js";
import { tile } from "../parts/figures.js";
import { findings } from "../parts/findings.js";
import { heatMap } from "../parts/heat-map.js";
import { periodName } from "../periods.js";
import { say } from "../texts.js";
import { html } from "../vendor/libraries.js";

/** @type {(page: Page) => View} */
export function overview({ read, route }) {
  const diagnosis = read("diagnosis", { byHour: true });
  const investigation = read("investigation");
  const period = periodName(route);
  return {
    title: () => say(["days", "fixed"].includes(period) ? "overview" : `period-${period}`),
    body() {
      const [failures, found] = [diagnosis.answer, investigation.answer];
      return html`
        <dl class="tiles">
          ${tile("findings", found?.data.findings.length, found, "critical")}
          ${tile("failed", failures?.data.failed, failures, "negative")}
          ${tile("interfaces-affected", failures?.data.interfaces.length, failures)}
          ${tile("cause-count", failures?.data.causes.length, failures)}
        </dl>
        ${findings(investigation)} ${heatMap(diagnosis, route)} ${causes(diagnosis, route)}`;
    },
  };
}
