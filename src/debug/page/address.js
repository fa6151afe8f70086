// Keeps the selection in the address's fragment, so that a reload or a link comes back to it.

/** @import { Session } from './session.js' */

/** Browsers limit how often a page may change its address. */
const WRITE_MS = 350;

export class Address {
  #writeIsDue = false;

  /**
   * @param {Session} session
   * @param {boolean} isLive a live game's moments are counted anew by each page, so they are left out
   */
  constructor(session, isLive) {
    this.session = session;
    this.isLive = isLive;
    addEventListener('hashchange', () => this.read());
  }

  read() {
    const { session } = this, fields = new URLSearchParams(location.hash.slice(1)), unit = fields.get('unit');
    const number = (/** @type {string} */ name) =>
      /^\d+$/.test(fields.get(name) ?? '') ? Number(fields.get(name)) : undefined;
    if (unit && (this.isLive || session.recording.units.has(unit))) session.selectUnit(unit);
    if (!this.isLive) session.goTo(number('at'));
    session.brainNumber = number('brain');
    session.selectNode(number('node'));
  }

  draw() {
    if (!this.#writeIsDue) setTimeout(() => this.#write(), WRITE_MS);
    this.#writeIsDue = true;
  }

  #write() {
    this.#writeIsDue = false;
    const { unitId, unit, moment, node, brainNumber } = this.session;
    const at = unit && !this.isLive ? moment : undefined;
    const fields = { brain: brainNumber, unit: unitId, at, node: node?.index };
    const given = Object.entries(fields).flatMap(([name, value]) => value === undefined ? [] : [[name, String(value)]]);
    const fragment = new URLSearchParams(given).toString();
    if (fragment !== location.hash.slice(1)) history.replaceState(null, '', `#${fragment}`);
  }
}
