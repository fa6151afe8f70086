// The selected unit's keys at the moment, and what has just changed them.

import { byId, html, matches, onClick, setAttributes, setText } from './dom.js';
import { formatType, formatValue, notationOf } from './values.js';

/** @import { Key, Value } from './format.js' */
/** @import { Brain } from './brain.js' */
/** @import { Child } from './dom.js' */
/** @import { Live } from './live.js' */
/** @import { Session } from './session.js' */
/** @import { Unit } from './unit.js' */

/** @typedef {{ key: Key, index: number, element: HTMLElement, value: HTMLElement, change: HTMLElement }} Row */

/**
 * A key's value, and its last change if that came since the run before the latest.
 * @param {Unit} unit
 * @param {Key} key
 * @param {number} moment
 */
function readKey(unit, key, moment) {
  const track = unit.writes.get(key), index = track?.indexAt(moment) ?? -1;
  if (!track || index < 0) return undefined;
  const { value, by } = track.values[index], earlierRun = unit.runs.moments[unit.runs.indexAt(moment) - 1] ?? -1;
  const isChange = by && index > 0 && track.moments[index] > earlierRun;
  return { value, change: isChange ? { by, old: track.values[index - 1].value } : undefined };
}

/**
 * @param {Row[]} rows
 * @param {Child} [heading]
 */
function group(rows, heading) {
  return html('tbody', {},
    heading && html('tr', { class: 'scope' }, html('th', { colspan: 2 }, heading)), ...rows.map(row => row.element));
}

export class Blackboard {
  #table = byId('keys');
  #filter = byId('key-filter', HTMLInputElement);
  #changedOnly = byId('changed-only', HTMLInputElement);
  /** @type {Brain | undefined} */ #brain;
  /** @type {Row[]} */ #rows = [];
  /** @type {string | undefined} stands for how the rows are arranged */ #order;

  /**
   * @param {Session} session
   * @param {Live | undefined} live
   */
  constructor(session, live) {
    this.session = session;
    this.live = live;
    for (const control of [this.#filter, this.#changedOnly]) control.addEventListener('input', () => session.redraw());
    onClick(this.#table, 'node', index => session.selectNode(Number(index)));
    onClick(this.#table, 'edit', index => this.#edit(Number(index)));
  }

  draw() {
    const { brain, unit, moment } = this.session, surroundings = this.session.surroundingsAt(moment);
    if (brain !== this.#brain) this.#build(brain);
    if (brain) this.#arrange(brain, unit);
    for (const row of this.#rows) {
      const { key } = row, { value, change } = (unit && readKey(unit, key, moment)) ?? {};
      const isWanted = matches(key.name, this.#filter.value) && (change || !this.#changedOnly.checked);
      setAttributes(row.element, { hidden: !isWanted, 'data-changed': change?.by, 'data-none': value === null });
      if (!isWanted) continue;
      const format = (/** @type {Value} */ shown) => formatValue(shown, key.type, surroundings);
      setText(row.value, !unit ? formatType(key.type) : value === undefined ? '–' : format(value));
      setText(row.change, change ? `set by the ${change.by}; was ${format(change.old)}` : '');
    }
  }

  /** @param {Brain | undefined} brain */
  #build(brain) {
    this.#brain = brain;
    this.#order = undefined;
    this.#table.replaceChildren();
    this.#rows = (brain?.keys ?? []).map((key, index) => {
      const value = this.live && notationOf(key.type)
        ? html('button', { class: 'value', 'data-edit': index, title: 'Set a new value' })
        : html('span', { class: 'value' });
      const change = html('span', { class: 'change' });
      const element = html('tr', { 'data-key': key.name },
        html('th', { scope: 'row', title: formatType(key.type) }, key.name), html('td', {}, value, change));
      return { key, index, element, value, change };
    });
    this.#rows.sort((a, b) => (a.key.node ?? -1) - (b.key.node ?? -1) || a.key.name.localeCompare(b.key.name));
  }

  /**
   * Keys that change come first, since most of a brain's are settings. Each call's own keys come last.
   * @param {Brain} brain
   * @param {Unit | undefined} unit
   */
  #arrange(brain, unit) {
    const shared = this.#rows.filter(({ key }) => key.node === null), local = this.#rows.slice(shared.length);
    const steady = shared.filter(({ key }) => unit?.writes.get(key)?.last?.by === undefined);
    const order = steady.map(({ index }) => index).join();
    if (order === this.#order || this.#table.querySelector('input')) return;
    this.#order = order;

    const changing = shared.filter(row => !steady.includes(row));
    const calls = [...new Set(local.map(({ key }) => brain.nodes[Number(key.node)]))];
    this.#table.replaceChildren(
      group(changing),
      group(steady, changing.length > 0 && 'never changed'),
      ...calls.map(call => group(local.filter(({ key }) => key.node === call.index),
        html('button', { 'data-node': call.index }, `in ${call.whereabouts}`))));
  }

  /** @param {number} index */
  #edit(index) {
    const { live, session } = this, { unit, brain } = session;
    const row = this.#rows.find(each => each.index === index), notation = row && notationOf(row.key.type);
    if (!live || !unit || !brain || !row || !notation) return;
    const now = () => live.status?.time ?? 0, old = readKey(unit, row.key, session.moment)?.value ?? null;
    const field = html('input', { list: 'choices', 'aria-label': row.key.name, placeholder: notation.hint });
    byId('choices').replaceChildren(...(notation.choices ?? []).map(choice => html('option', {}, choice)));
    // A browser offers only the choices that match what is in the field.
    if (old !== null && !notation.choices) field.value = notation.print?.(old, now()) ?? String(old);

    field.addEventListener('blur', () => field.replaceWith(row.value));
    field.addEventListener('input', () => field.setCustomValidity(''));
    field.addEventListener('keydown', ({ key }) => {
      if (key !== 'Enter') return;
      const value = field.value.trim() === 'none' ? null : notation.parse(field.value, now());
      if (value === undefined) {
        field.setCustomValidity(`Type ${notation.hint}, or none.`);
        field.reportValidity();
        return;
      }
      live.send({ do: 'set', unit: unit.id, brain: brain.number, key: index, value });
      session.follow();
      field.blur();
    });
    row.value.replaceWith(field);
    field.focus();
    field.select();
  }
}
