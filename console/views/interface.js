// One interface: its volumes, its causes and its messages.

/** @import { Tally } from "../answer.d.ts" */
/** @import { Page, View } from "../page.js" */
import { causes } from "../parts/causes.js";
import { facts, tile } from "../parts/figures.js";
import { findings } from "../parts/findings.js";
import { heatMap } from "../parts/heat-map.js";
import { messageList } from "../parts/messages.js";
import { interfaceName, selector } from "../route.js";
import { say } from "../texts.js";
import { html, sum } from "../vendor/libraries.js";

/** @type {(page: Page) => View} */
export function interfaceView(page) {
  const { read, route } = page;
  const name = route.interface && interfaceName(route.interface);
  const messages = messageList(page);
  if (route.status) {
    return { title: () => [name, say(`status-${route.status}`)].filter(Boolean).join(": "), body: messages };
  }
  const diagnosis = read("diagnosis", { byHour: true });
  const statistics = read("statistics");
  const investigation = read("investigation");
  const catalogue = read("interface_list", { period: undefined });
  return {
    title: () => name ?? "",
    body() {
      const { answer } = statistics;
      const rows = answer?.data.interfaces;
      /** @type {(id: string, counts: (keyof Tally)[], tone?: string) => unknown} */
      const total = (id, counts, tone) =>
        tile(id, rows && sum(rows, (row) => sum(counts, (name) => row[name])), answer, tone);
      const known = catalogue.answer?.data.interfaces;
      const only = known?.length === 1 ? known[0] : undefined;
      const about =
        only &&
        facts([
          ["interface", selector(only)],
          ["about", only.about],
          ["owner", only.owner],
        ]);
      return html`
        ${about && html`<div class="card summary">${about}</div>`}
        <dl class="tiles">
          ${total("messages", ["total"])}
          ${total("failed", ["errors", "aborted"], "negative")}
          ${total("status-I", ["inProcess"], "critical")}
          ${total("status-S", ["success"])}
        </dl>
        ${findings(investigation)} ${heatMap(diagnosis, route)} ${causes(diagnosis, route)}
        ${diagnosis.answer?.data.failed === 0 ? undefined : messages()}`;
    },
  };
}
