// Failures by interface and hour. D3 lays out the columns and the shades; a table draws them, so that each cell
// is a link that a keyboard and a screen reader can use.

/** @import { Data, FailedInterface, HourCount, Period, Reading } from "../answer.d.ts" */
/** @import { Route } from "../route.js" */
import { href, linkTo, placeOf, selector } from "../route.js";
import { number, say, wallClock, when } from "../texts.js";
import { group, html, max, nothing, scaleSqrt, sum, utcDay, utcHour, utcMonth } from "../vendor/libraries.js";
import { card } from "./notices.js";

const MOST_ROWS = 50;
const MOST_COLUMNS = 49;
const MOST_LABELS = 7;
const SHADES = 5;
const HOUR_MS = 3_600_000;
const UNITS = /** @type {const} */ ([
  { name: "hour", interval: utcHour, long: "minute" },
  { name: "day", interval: utcDay, long: "day" },
  { name: "month", interval: utcMonth, long: "month" },
]);

/**
 * @param {Reading<Data["diagnosis"]>} reading
 * @param {Route} route
 */
export function heatMap(reading, route) {
  const { data, scope } = reading.answer ?? {};
  // The list of causes says why there is nothing.
  if (!data?.failed || !scope) return nothing;
  const interfaces = data.interfaces.slice(0, MOST_ROWS);
  const { unit, columns } = layOut(interfaces, scope);
  const rows = interfaces.map((each) => {
    const cells = group(each.byHour ?? [], ({ hour }) => +unit.interval.floor(wallClock(hour)));
    return { ...each, cells: columns.map((column) => cells.get(+column) ?? []) };
  });
  const most = max(rows, ({ cells }) => max(cells, failures)) ?? 1;
  const shade = scaleSqrt([1, Math.max(most, 2 * SHADES)], [1, SHADES]);
  const every = Math.ceil(columns.length / MOST_LABELS);
  const twins = group(interfaces, (each) => each.interfaceName);

  /** @param {(typeof rows)[number]} row */
  const drawRow = (row) => {
    const place = { ...placeOf(route), interface: selector(row) };
    const name = twins.get(row.interfaceName)?.length === 1 ? row.interfaceName : place.interface;
    const cells = row.cells.map((hours, at) => {
      const count = failures(hours);
      if (!count) return html`<td></td>`;
      const label = say("cell", { name, time: when(columns[at], unit.long), count });
      const link = href({ ...periodOf(hours, scope), ...place });
      return html`
        <td>
          <a class="shade-${Math.round(shade(count))}" href=${link} tabindex="-1" title=${label} aria-label=${label}>
            <span>${count < 1000 ? count : `${Math.round(count / 1000)}k`}</span>
          </a>
        </td>`;
    });
    return html`
      <tr>
        <th scope="row"><a href=${linkTo(place)}>${name}</a></th>
        ${cells}
        <td class="figure">${number(row.failed)}</td>
      </tr>`;
  };
  const heads = columns.map((column, at) => {
    const hasRoom = at % every === 0 && at + every <= columns.length;
    const style = unit.name === "hour" && column.getUTCHours() === 0 ? "day" : unit.name;
    return html`<th scope="col"><span class=${hasRoom ? "tick" : "unseen"}>${when(column, style)}</span></th>`;
  });
  const hidden = data.interfaces.length - MOST_ROWS;
  return card(
    say(`by-${unit.name}`),
    reading,
    () => html`
      <div class="heat-map">
        <table @keydown=${move}>
          <thead>
            <tr>
              <th scope="col"><span class="unseen">${say("interface")}</span></th>
              ${heads}
              <th scope="col" class="figure">${say("total")}</th>
            </tr>
          </thead>
          <tbody>${rows.map(drawRow)}</tbody>
        </table>
      </div>
      ${hidden > 0 ? html`<p class="foot">${say("more-interfaces", { count: hidden })}</p>` : nothing}`,
  );
}

/** @param {HourCount[]} hours */
const failures = (hours) => sum(hours, (hour) => hour.failed);

/**
 * The finest unit that fits. Columns follow the agent's wall clock, so the hour that repeats in autumn is one column.
 * @param {FailedInterface[]} interfaces
 * @param {Period} scope
 */
function layOut(interfaces, scope) {
  const hours = interfaces.flatMap((each) => each.byHour ?? []).map(({ hour }) => hour);
  hours.sort();
  const [first, last] = [hours[0], hours[hours.length - 1]];
  const start = new Date(Math.min(+wallClock(scope.from ?? first), +wallClock(first)));
  const end = new Date(Math.max(+wallClock(scope.to ?? last), +wallClock(last) + 1));
  const unit = UNITS.find(({ interval }) => interval.count(start, end) < MOST_COLUMNS) ?? UNITS[2];
  const from = unit.interval.count(start, end) < MOST_COLUMNS ? start : wallClock(first);
  return { unit, columns: unit.interval.range(unit.interval.floor(from), end) };
}

/**
 * The time that holds a cell's failures and no others.
 * @param {HourCount[]} hours
 * @param {Period} scope
 */
function periodOf(hours, { from, to }) {
  const starts = hours.map(({ hour }) => Date.parse(hour));
  const start = Math.max(Math.min(...starts), from ? Date.parse(from) : -Infinity);
  const end = Math.min(Math.max(...starts) + HOUR_MS, to ? Date.parse(to) : Infinity);
  return { from: new Date(start).toISOString(), to: new Date(end).toISOString() };
}

/**
 * Tab stops at each row's name. The arrows go on to the next cell that has failures.
 * @param {KeyboardEvent} event
 */
function move(event) {
  const [down, right] =
    { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key] ?? [];
  const start = /** @type {Element} */ (event.target).closest("td, th");
  if (down === undefined || event.altKey || event.metaKey || !(start instanceof HTMLTableCellElement)) return;
  event.preventDefault();
  const { rows } = /** @type {HTMLTableElement} */ (event.currentTarget);
  const { rowIndex } = /** @type {HTMLTableRowElement} */ (start.parentElement);
  for (let steps = 1; ; steps++) {
    const cell = rows[rowIndex + steps * down]?.cells[start.cellIndex + steps * right];
    const link = cell?.querySelector("a");
    if (!cell || link) return link?.focus();
  }
}
