// How one node looks in the tree.

import { FONT, fitText } from './canvas.js';
import { setAttributes, setText, svg } from './dom.js';

/** @import { TreeNode } from './brain.js' */
/** @import { Outcome } from './trace.js' */

/**
 * @typedef {object} Look
 * @property {Outcome | undefined} outcome
 * @property {boolean} active whether it is on the path to where the main tree is
 * @property {boolean} selected
 * @property {boolean} found
 * @property {boolean} breakpoint
 * @property {boolean} faulted
 * @property {{ percent: number, text: string } | undefined} heat
 */

export const BOX_HEIGHT = 32;
const TEXT_LEFT = 27, TEXT_RIGHT = 10, WIDEST_BRANCH = 170, WIDEST_LEAF = 250;
const CODE_FONT = 'ui-monospace, Menlo, Consolas, monospace';

// These must match the style sheet.
const FONTS = {
  name: `600 12px ${FONT}`,
  script: `11.5px ${CODE_FONT}`,
  type: `10.5px ${FONT}`,
  detail: `10px ${FONT}`,
};

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement('canvas').getContext('2d'));

/**
 * @param {TreeNode} node
 * @returns {number}
 */
const descendants = node => node.children.reduce((count, child) => count + 1 + descendants(child), 0);

export class NodeBox {
  x = 0;
  y = 0;
  /** @type {Look | undefined} */ #look;
  /** @type {SVGElement[]} */ #extras = [];
  #foldCount = svg('text', { class: 'count', x: 10, y: 3.5 });

  /** @param {TreeNode} node */
  constructor(node) {
    this.node = node;
    const { detail } = node, rounding = node.role === 'condition' ? BOX_HEIGHT / 2 : 5;
    const lines = this.#lines();
    this.width = Math.ceil(Math.max(...lines.map(line => line.width))) + TEXT_LEFT + TEXT_RIGHT;

    const symbol = node.entry.reactive ? `reactive-${node.role}` : node.role;
    this.link = svg('path', { class: 'link' });
    this.element = svg('g', { class: `node ${node.role}`, 'data-index': node.index, role: 'treeitem' },
      svg('title', {}, [node.name, detail, node.entry.description].filter(Boolean).join('\n')),
      svg('rect', { class: 'box', y: -BOX_HEIGHT / 2, width: this.width, height: BOX_HEIGHT, rx: rounding }),
      svg('use', { class: 'role', href: `#icon-${symbol}`, x: 9, y: -7, width: 14, height: 14 }),
      ...lines.map(line => line.element),
      node.children.length > 0 && svg('g', { class: 'fold', transform: `translate(${this.width})` },
        svg('circle', { class: 'reach', r: 12 }),
        svg('circle', { r: 6 }),
        svg('path', { d: 'M-3 0h6' }),
        svg('path', { class: 'plus', d: 'M0 -3v6' }),
        this.#foldCount));
  }

  /**
   * @param {number} x of its left side
   * @param {number} y of its middle
   * @param {NodeBox | undefined} parent which has been placed
   * @param {boolean} isOpen
   */
  place(x, y, parent, isOpen) {
    Object.assign(this, { x, y });
    const isBranch = this.node.children.length > 0;
    setAttributes(this.element, { transform: `translate(${x} ${y})`, 'aria-expanded': isBranch && String(isOpen) });
    if (isBranch && !isOpen) setText(this.#foldCount, String(descendants(this.node)));
    if (!parent) return;
    const start = parent.x + parent.width, middle = (start + x) / 2, drop = y - parent.y;
    const radius = Math.min(Math.abs(drop) / 2, 6), turn = Math.sign(drop) * radius;
    const outOfParent = `M${start} ${parent.y}H${middle - radius}q${radius} 0 ${radius} ${turn}`;
    setAttributes(this.link, { d: `${outOfParent}V${y - turn}q0 ${turn} ${radius} ${turn}H${x}` });
  }

  /** @param {Look} look */
  show(look) {
    const old = this.#look, { outcome, active, selected, found, breakpoint, faulted, heat } = look;
    const isSame = old && old.outcome === outcome && old.active === active && old.selected === selected
      && old.found === found && old.breakpoint === breakpoint && old.faulted === faulted
      && old.heat?.text === heat?.text && old.heat?.percent === heat?.percent;
    if (isSame) return;
    this.#look = look;

    setAttributes(this.element, { 'data-outcome': outcome, 'data-found': found, 'aria-selected': String(selected) });
    setAttributes(this.link, { 'data-outcome': outcome, 'data-active': active });
    if (heat || old?.heat) this.element.style.setProperty('--heat', `${heat?.percent ?? 0}%`);
    const badge = (/** @type {string} */ name, /** @type {number} */ x, /** @type {number} */ y) =>
      svg('use', { class: 'badge', href: `#icon-${name}`, x: x - 7.5, y: y - 7.5, width: 15, height: 15 });
    for (const extra of this.#extras) extra.remove();
    this.#extras = [
      outcome && badge(outcome, 0, 0),
      breakpoint && badge('breakpoint', 16, -BOX_HEIGHT / 2),
      faulted && badge('aborted', 32, -BOX_HEIGHT / 2),
      heat && svg('text', { class: 'heat', x: this.width - 8, y: 3 - BOX_HEIGHT / 2 }, heat.text),
    ].filter(extra => typeof extra === 'object');
    this.element.append(...this.#extras);
  }

  #lines() {
    const { name, script, label, detail, children } = this.node, kind = name === script ? 'script' : 'name';
    if (detail) return [this.#line(kind, name, -2), this.#line('detail', detail, 10.5)];
    if (label || !children.length) return [this.#line(kind, name, 4)];
    // The nameless nodes along a path would take up most of its width, so theirs is small print on two lines.
    const words = name.split(/(?<=[a-z])(?=[A-Z])/), half = Math.ceil(words.length / 2);
    return words.length > 1
      ? [this.#line('type', words.slice(0, half).join(''), -2), this.#line('type', words.slice(half).join(''), 9.5)]
      : [this.#line('type', name, 3.5)];
  }

  /**
   * @param {keyof FONTS} kind
   * @param {string} whole
   * @param {number} y
   */
  #line(kind, whole, y) {
    ruler.font = FONTS[kind];
    const { text, width } = fitText(ruler, whole, this.node.children.length ? WIDEST_BRANCH : WIDEST_LEAF);
    return { width, element: svg('text', { class: kind, x: TEXT_LEFT, y }, text) };
  }
}
