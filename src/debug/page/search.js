// Finding nodes by any of their text, and going to a brain's other trees.

import { byId, html, matches, setChildren, setText } from './dom.js';

/** @import { Brain, TreeNode } from './brain.js' */
/** @import { Session } from './session.js' */

/** @param {TreeNode} node */
function textOf({ entry, ports }) {
  return [entry.type, entry.label, entry.tree, entry.id, entry.description, ...ports.flat()].join('\n');
}

export class Search {
  /** @type {Set<TreeNode>} */ found = new Set();
  #field = byId('search', HTMLInputElement);
  #tops = byId('tops', HTMLSelectElement);
  /** @type {Brain | undefined} */ #brain;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.#field.addEventListener('input', () => {
      this.#find();
      const { node } = session;
      if (node && this.found.has(node)) session.redraw();
      else this.next(1);
    });
    this.#field.addEventListener('keydown', ({ key, shiftKey }) => {
      if (key === 'Enter') this.next(shiftKey ? -1 : 1);
    });
    this.#tops.addEventListener('change', () => {
      session.selectNode(session.brain?.nodes[Number(this.#tops.value)].runner);
      this.#tops.selectedIndex = 0;
      this.#tops.blur();
    });
  }

  begin() {
    this.#field.focus();
    this.#field.select();
  }

  /** @param {number} direction 1 or -1 */
  next(direction) {
    const found = [...this.found], from = this.session.node?.index ?? -1;
    const next = direction > 0
      ? found.find(node => node.index > from) ?? found[0]
      : found.findLast(node => node.index < from) ?? found.at(-1);
    if (next) this.session.selectNode(next);
    else this.session.redraw();
  }

  draw() {
    const { brain, node } = this.session;
    if (brain !== this.#brain) {
      this.#brain = brain;
      this.#find();
      const tops = brain?.tops ?? [];
      this.#tops.hidden = tops.length < 2;
      setChildren(this.#tops, [
        html('option', { hidden: true }, `${tops.length} trees`),
        ...tops.map(top => html('option', { value: top.index }, top.name)),
      ]);
    }
    const place = node && this.found.has(node) ? `${[...this.found].indexOf(node) + 1} of ` : '';
    setText(byId('found'), this.#field.value.trim() ? `${place}${this.found.size}` : '');
  }

  #find() {
    const query = this.#field.value.trim();
    this.found = new Set(query ? this.#brain?.nodes.filter(node => matches(textOf(node), query)) : []);
  }
}
