// Colouring the tree by where it spends its ticks or its time.

import { byId, setText } from './dom.js';
import { Heat } from './history.js';
import { formatDuration } from './values.js';

/** @import { TreeNode } from './brain.js' */
/** @import { Measure } from './history.js' */
/** @import { Session } from './session.js' */
/** @import { Unit } from './unit.js' */

/** @type {Record<Measure, (total: number) => string>} */
const FORMATS = {
  visits: total => `${total.toLocaleString('en')}×`,
  running: formatDuration,
  processor: total => formatDuration(total / 1e3),
};

export class HeatMap {
  #measure = byId('heat', HTMLSelectElement);
  #everyUnit = byId('heat-all', HTMLInputElement);
  /** @type {Heat | undefined} */ #heat;
  /** @type {Unit | undefined} the unit that it counts, or none for all */ #subject;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    for (const control of [this.#measure, this.#everyUnit]) control.addEventListener('change', () => session.redraw());
  }

  draw() {
    const measure = this.#chosen(), totals = measure && this.#totals(measure);
    byId('heat-key').hidden = !totals;
    byId('result-key').hidden = Boolean(totals);
    if (totals) setText(byId('heat-most'), FORMATS[measure](largest(totals)));
    if (this.session.unit?.isTimed) byId('heat-processor', HTMLOptionElement).disabled = false;
  }

  /** While the heat map is on, a function that gives each node's heat. */
  reader() {
    const measure = this.#chosen(), totals = measure && this.#totals(measure);
    if (!totals) return undefined;
    const most = largest(totals);
    // The square root keeps the cooler nodes apart, as the root always has the most by far.
    return (/** @type {TreeNode} */ { index }) => totals[index]
      ? { percent: Math.round(100 * Math.sqrt(totals[index] / most)), text: FORMATS[measure](totals[index]) }
      : undefined;
  }

  #chosen() {
    return /** @type {Measure | ''} */ (this.#measure.value) || undefined;
  }

  /** @param {Measure} measure */
  #totals(measure) {
    const { brain, unit, recording } = this.session;
    if (!brain || !unit) return undefined;
    const subject = this.#everyUnit.checked ? undefined : unit;
    if (this.#heat?.brain !== brain || this.#subject !== subject) this.#heat = new Heat(brain);
    this.#subject = subject;
    for (const each of subject ? [subject] : recording.units.values()) this.#heat.catchUp(each);
    return this.#heat.totals[measure];
  }
}

/** @param {Float64Array} totals */
function largest(totals) {
  return totals.reduce((most, total) => Math.max(most, total), 0);
}
