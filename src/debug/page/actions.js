// Everything that a button or a key can do, declared once for the buttons, the keyboard and the help.

import { byId, html } from './dom.js';

/**
 * @typedef {object} Action
 * @property {string} text
 * @property {() => void} run
 * @property {string} [button] the id of its button
 * @property {string} key as `KeyboardEvent.key` has it, after `Shift+` for a key that Shift does not change
 */

/** @type {Record<string, string>} */
const KEY_NAMES = { ' ': 'Space', ArrowLeft: '←', ArrowRight: '→', ArrowUp: '↑', ArrowDown: '↓', Escape: 'Esc' };

/** @param {string} key */
function nameOfKey(key) {
  return key.replace(/Arrow\w+|Escape|^ $/, name => KEY_NAMES[name]);
}

/**
 * Whether the element that has the focus needs this key for itself.
 * @param {KeyboardEvent} event
 */
function isForTarget({ target, key }) {
  if (!(target instanceof Element)) return false;
  if (target.closest('dialog, select, input:not([type=checkbox])')) return true;
  return (key === ' ' || key === 'Enter') && target.matches('button, a, input');
}

/** @param {Record<string, Action[]>} groups by their headings in the help */
export function bindActions(groups) {
  const actions = Object.values(groups).flat();
  for (const { text, run, button, key } of actions) {
    if (!button) continue;
    byId(button).title = `${text} (${nameOfKey(key)})`;
    byId(button).addEventListener('click', run);
  }

  addEventListener('keydown', event => {
    const { key, shiftKey, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (isForTarget(event)) {
      if (key !== 'Escape' || !(target instanceof HTMLElement) || target.closest('dialog')) return;
      event.preventDefault(); // or a search field would be emptied
      target.blur();
      return;
    }
    const action = actions.find(each => each.key === (shiftKey && key.length > 1 ? `Shift+${key}` : key));
    if (!action) return;
    event.preventDefault();
    action.run();
  });

  // What the mouse has used gives the focus up, so that Space and the arrows go on working.
  addEventListener('click', ({ target, detail }) => {
    const control = target instanceof Element ? target.closest('button, a, [type=checkbox]') : null;
    if (detail && control instanceof HTMLElement) control.blur();
  });
  addEventListener('change', ({ target }) => {
    if (target instanceof HTMLSelectElement && target.matches(':hover')) target.blur();
  });

  for (const [heading, group] of Object.entries(groups)) {
    const rows = group.flatMap(({ key, text }) =>
      [html('dt', {}, html('kbd', {}, nameOfKey(key))), html('dd', {}, text)]);
    if (rows.length) byId('shortcuts').append(html('section', {}, html('h3', {}, heading), html('dl', {}, ...rows)));
  }
}
