// The view that the URL names, and the answers that it waits for.

/** @import { Query, Read, Reading } from "./answer.d.ts" */
/** @import { Route } from "./route.js" */
import { demand, save } from "./agent.js";
import { forgetPeriod, resolvePeriod } from "./periods.js";
import { currentRoute, filters, hasPeriod } from "./route.js";
import { redraw } from "./screen.js";
import { language } from "./texts.js";
import { causeView } from "./views/cause.js";
import { interfaceView } from "./views/interface.js";
import { messageView } from "./views/message.js";
import { overview } from "./views/overview.js";

/** @typedef {{ title: () => string, body: () => unknown }} View */

export class Page {
  route = currentRoute();
  /** @type {Reading[]} */
  readings = [];
  /** @type {Reading | undefined} */
  download;
  #left = new AbortController();

  constructor() {
    this.period = hasPeriod(this.route) ? resolvePeriod(this.route, { signal: this.#left.signal }) : undefined;
    this.view = viewOf(this.route)(this);
  }

  leave() {
    this.#left.abort();
  }

  /** @type {Read} */
  read = (intent, more) => {
    const reading = this.#start({ intent, ...more });
    this.readings.push(reading);
    return reading;
  };

  /** @param {Query["format"]} format */
  export(format) {
    this.download = this.#start({ intent: "worklist", format });
    redraw();
  }

  /**
   * @param {Query} query
   * @returns {Promise<Query>}
   */
  async within(query) {
    return { language, period: await this.period, ...filters(this.route), ...query };
  }

  get isBusy() {
    return this.readings.some(isWaiting);
  }

  /** The first answer that is there, for what all of them say alike. */
  get answer() {
    return this.readings.find((reading) => reading.answer)?.answer;
  }

  /** @param {Query} query */
  #start(query) {
    /** @type {Reading<any>} */
    const reading = {};
    /** @param {Reading} news */
    const update = (news) => {
      Object.assign(reading, news);
      redraw();
    };
    // A file that was asked for is still saved after a click on a link.
    const signal = query.format ? undefined : this.#left.signal;
    this.within(query)
      .then((data) => demand({ data }, { signal, onProgress: (progress) => update({ progress }) }))
      .then(({ answer, file }) => {
        if (file) save(file);
        return { answer };
      })
      .then(update, (problem) => update({ problem }));
    return reading;
  }
}

/** @param {Reading} reading */
export const isWaiting = (reading) => !reading.answer && !reading.problem;

/** @param {Route} route */
function viewOf(route) {
  if (route.message) return messageView;
  if (route.cause) return causeView;
  return route.interface || route.status ? interfaceView : overview;
}

/** @type {Page} */
export let page;

export function open() {
  const before = page;
  before?.leave();
  page = new Page();
  if (before?.download && isWaiting(before.download)) page.download = before.download;
}

export function refresh() {
  forgetPeriod();
  open();
  redraw();
}
