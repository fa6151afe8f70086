// The units to choose from; or, where there are none, the brains.

import { byId, html, icon, matches, onClick, setChildren, setText } from './dom.js';
import { counted } from './values.js';

/** @import { Live } from './live.js' */
/** @import { Session } from './session.js' */
/** @import { Unit } from './unit.js' */

/**
 * @typedef {object} Entry
 * @property {string} id
 * @property {string} name
 * @property {string} brain
 * @property {Unit | undefined} unit
 * @property {boolean} [watched] only for one that a live game lists
 * @property {boolean} [held]
 */

const MOST_ROWS = 200;

export class UnitList {
  #list = byId('units');
  #filter = byId('unit-filter', HTMLInputElement);
  /** @type {Entry[]} */ #entries = [];
  /** @type {string | undefined} */ #scrolledTo;

  /**
   * @param {Session} session
   * @param {Live | undefined} live
   */
  constructor(session, live) {
    this.session = session;
    this.live = live;
    onClick(this.#list, 'unit', id => this.pick(id));
    onClick(this.#list, 'brain', number => session.selectBrain(Number(number)));
    onClick(this.#list, 'unwatch', unit => live?.send({ do: 'watch', unit, on: false }));
    this.#filter.addEventListener('input', () => {
      live?.find(this.#filter.value.trim());
      session.redraw();
    });
  }

  /** @param {string} id */
  canPick(id) {
    return Boolean(this.live) || this.session.recording.units.has(id);
  }

  /** @param {string} id */
  pick(id) {
    this.live?.send({ do: 'watch', unit: id, on: true });
    this.session.selectUnit(id);
  }

  /** @param {number} direction 1 or -1 */
  pickNeighbour(direction) {
    const next = this.#entries[this.#entries.findIndex(({ id }) => id === this.session.unitId) + direction];
    if (next) this.pick(next.id);
  }

  draw() {
    const { recording, unitId } = this.session;
    byId('left').hidden = !this.live && recording.stage.isEmpty && (recording.units.size || recording.brains.size) < 2;
    if (!this.live && !recording.units.size) {
      this.#drawBrains();
      return;
    }
    this.#entries = this.#wanted();
    const place = this.#entries.findIndex(({ id }) => id === unitId);
    const start = place < MOST_ROWS ? 0 : place - MOST_ROWS / 2;
    const rows = this.#entries.slice(start, start + MOST_ROWS).map(entry => this.#row(entry));
    const total = this.live?.status?.unit_count ?? recording.units.size;
    setText(byId('unit-count'), `${rows.length < total ? `${rows.length} of ` : ''}${total.toLocaleString('en')}`);
    setChildren(this.#list, rows);
    if (unitId !== this.#scrolledTo) this.#list.querySelector('[aria-current]')?.scrollIntoView({ block: 'nearest' });
    this.#scrolledTo = unitId;
  }

  #drawBrains() {
    const { recording, brain: shown } = this.session;
    setText(byId('units-title'), 'Brains');
    const brains = [...recording.brains.values()].filter(({ name }) => matches(name, this.#filter.value));
    setChildren(this.#list, brains.map(brain => html('li', {},
      html('button', { 'data-brain': brain.number, 'aria-current': brain === shown && 'true' },
        html('b', {}, brain.name), html('span', {}, counted(brain.size, 'node'))))));
  }

  /** Those that the game lists, and then any others that have been recorded. */
  #wanted() {
    const { recording, moment } = this.session;
    /** @type {Map<string, Entry>} */
    const entries = new Map();
    for (const { unit: id, name, brain, watched, held } of this.live?.status?.units ?? []) {
      entries.set(id, { id, name: name || brain, brain, unit: recording.units.get(id), watched, held });
    }
    for (const unit of recording.units.values()) {
      if (entries.has(unit.id)) continue;
      const { id, name } = unit, brain = unit.brainAt(moment).name;
      if (matches(`${name} ${id} ${brain}`, this.#filter.value)) entries.set(id, { id, name, brain, unit });
    }
    return [...entries.values()];
  }

  /** @param {Entry} entry */
  #row({ id, name, brain, unit, watched, held }) {
    const { moment, unitId } = this.session, state = held ? 'held' : unit?.statuses.at(moment)?.state;
    const isThere = watched !== undefined || (state && state !== 'despawned' && state !== 'unrecorded');
    const doing = unit?.activities.at(moment)?.nodes[0]?.whereabouts;
    const note = watched === false ? brain : state === 'active' ? doing ?? brain : state ?? 'not there yet';
    return html('li', { class: !isThere && 'absent' },
      html('button', { 'data-unit': id, 'aria-current': id === unitId && 'true', title: `Brain: ${brain}` },
        html('b', {}, name), html('small', {}, id), html('span', { class: state === 'held' && 'held' }, note)),
      watched && html('button', { class: 'tool', 'data-unwatch': id, title: 'Stop watching' }, icon('eye')));
  }
}
