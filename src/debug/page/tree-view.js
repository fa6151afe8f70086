// The tree, drawn from left to right so that reading downwards is the order in which it runs.

import { TreeNode } from './brain.js';
import { Camera } from './camera.js';
import { byId, setAttributes } from './dom.js';
import { Folding } from './folding.js';
import { BOX_HEIGHT, NodeBox } from './node-box.js';

/** @import { ClusterLayout } from 'd3-hierarchy' */
/** @import { Brain } from './brain.js' */
/** @import { HeatMap } from './heat-map.js' */
/** @import { Live } from './live.js' */
/** @import { Search } from './search.js' */
/** @import { Session } from './session.js' */

const ROW = BOX_HEIGHT + 6, COLUMN_GAP = 24, OVERSCAN = 12 * ROW;
/** Below the first scale text is hard to read, and below the second it is not worth drawing. */
const READABLE = 0.72, ILLEGIBLE = 0.3;

/**
 * How far down each visible node goes, in pre-order. Each leaf has a row to itself, so a box can be as wide as its text
 * and start right after its parent.
 * @param {Folding} folding
 */
function rowsOf(folding) {
  /** @typedef {{ children: TreeNode[], top?: TreeNode }} Item a node, or what holds the tops */
  const forest = d3.hierarchy(/** @type {Item} */ ({ children: folding.tops }),
    item => item instanceof TreeNode && !folding.isOpen(item) ? [] : item.children);
  const layout = /** @type {ClusterLayout<Item>} */ (d3.cluster())
    .nodeSize([ROW, 1])
    .separation((a, b) => a.parent === b.parent ? 1 : a.data.top === b.data.top ? 1.15 : 1.8);
  const root = layout(forest), firstRow = root.leaves()[0].x;
  /** @type {Map<TreeNode, number>} */
  const rows = new Map();
  root.eachBefore(({ data, x }) => data instanceof TreeNode && rows.set(data, Math.round(x - firstRow)));
  return rows;
}

export class TreeView {
  #picture = byId('tree', SVGSVGElement);
  #world = byId('world', SVGGElement);
  #links = byId('links', SVGGElement);
  #nodes = byId('nodes', SVGGElement);
  #follows = byId('follow', HTMLInputElement);
  #camera = new Camera(this.#picture, [0.005, 3], () => this.#moved());

  /** @type {WeakMap<Brain, Folding>} */ #foldings = new WeakMap();
  /** @type {WeakMap<TreeNode, NodeBox>} */ #boxes = new WeakMap();
  /** @type {Folding | undefined} */ #folding;
  /** @type {TreeNode[]} those that are not folded away */ #visible = [];
  /** @type {Set<NodeBox>} */ #mounted = new Set();
  /** @type {TreeNode | undefined} stays where it is on the screen in the next layout */ #anchor;
  /** @type {TreeNode | undefined} */ #followed;
  #selectionsSeen = 0;
  #mustFit = false;

  /**
   * @param {Session} session
   * @param {Search} search
   * @param {HeatMap} heat
   * @param {Live | undefined} live
   */
  constructor(session, search, heat, live) {
    this.session = session;
    this.search = search;
    this.heat = heat;
    this.live = live;
    this.#picture.addEventListener('click', event => this.#clicked(event));
    this.#follows.addEventListener('change', () => session.redraw());
    new ResizeObserver(() => session.redraw()).observe(this.#picture);
  }

  draw() {
    const { brain, node: selected, selections } = this.session;
    if (brain !== this.#folding?.brain) this.#turnTo(brain);
    const folding = this.#folding;
    if (!folding) return;

    const isNewSelection = selections !== this.#selectionsSeen;
    this.#selectionsSeen = selections;
    if (selected && (isNewSelection || this.#mustFit)) folding.reveal(selected);
    const active = this.#follows.checked ? this.#activeNodes() : [];
    folding.pass(active);
    this.#layOut(folding, this.#anchor ?? selected);
    this.#anchor = undefined;

    if (this.#mustFit) this.#camera.fit(this.#bounds(this.#visible), READABLE, 1.15);
    const hasMovedOn = !selected && active.at(-1) !== this.#followed;
    this.#followed = active.at(-1);
    const target = selected ?? this.#followed;
    if (target && (this.#mustFit || hasMovedOn || (selected && isNewSelection))) this.#bringIntoView(target);
    this.#mustFit = false;
    this.#paint();
  }

  fit() {
    if (this.#visible.length) this.#camera.fit(this.#bounds(this.#visible), 0.005, 1.15);
  }

  /** @param {number} factor */
  zoomBy(factor) {
    this.#camera.zoomBy(factor);
  }

  /** @param {TreeNode | undefined} node */
  toggle(node) {
    if (!node?.children.length) return;
    this.#folding?.toggle(node);
    this.#anchor = node;
    this.session.redraw();
  }

  /** @param {boolean} all or else only as much as at first */
  unfold(all) {
    if (all) this.#folding?.openAll();
    else this.#folding?.reset();
    this.#mustFit = true;
    this.session.redraw();
  }

  /** @param {number} direction 1 or -1 */
  selectNeighbour(direction) {
    const { node } = this.session;
    this.session.selectNode(node ? this.#visible[this.#visible.indexOf(node) + direction] ?? node : this.#visible[0]);
  }

  /** @param {Brain | undefined} brain */
  #turnTo(brain) {
    if (brain && !this.#foldings.has(brain)) this.#foldings.set(brain, new Folding(brain));
    this.#folding = brain && this.#foldings.get(brain);
    this.#visible = [];
    this.#mustFit = true;
    this.#mount();
  }

  /** Where the main tree is, and then the handler or answer that has just run. Events flash by too fast during play. */
  #activeNodes() {
    const { scene, playing, following } = this.session, { latest, tick, activity } = scene ?? {};
    const nodes = activity?.nodes.filter(node => node.brain === scene?.brain).toReversed() ?? [];
    const isShown = latest && latest !== tick && (!tick || !(playing || following));
    return isShown ? [...nodes, ...[...latest.visits.keys()].slice(-1)] : nodes;
  }

  /** @param {TreeNode} node */
  #boxOf(node) {
    const box = this.#boxes.get(node) ?? new NodeBox(node);
    this.#boxes.set(node, box);
    return box;
  }

  /**
   * @param {Folding} folding
   * @param {TreeNode | undefined} anchor
   */
  #layOut(folding, anchor) {
    const visible = folding.visibleNodes(), before = new Set(this.#visible);
    if (visible.length === before.size && visible.every(node => before.has(node))) return;
    const held = anchor && before.has(anchor) ? this.#boxOf(anchor) : undefined, heldY = held?.y ?? 0;

    for (const [node, row] of rowsOf(folding)) {
      const parent = node.parent ? this.#boxOf(node.parent) : undefined;
      this.#boxOf(node).place(parent ? parent.x + parent.width + COLUMN_GAP : 0, row, parent, folding.isOpen(node));
    }
    this.#visible = visible;
    if (held) this.#camera.panBy(0, heldY - held.y);
  }

  /** Only the boxes in or near the view are in the document, since the browser goes through all that are to repaint. */
  #mount() {
    const { top, bottom } = this.#camera.verticalRange(), near = new Set();
    for (const node of this.#visible) {
      const box = this.#boxOf(node), from = node.parent ? this.#boxOf(node.parent).y : box.y;
      if (Math.max(from, box.y) < top - OVERSCAN || Math.min(from, box.y) > bottom + OVERSCAN) continue;
      near.add(box);
      if (this.#mounted.delete(box)) continue;
      this.#links.prepend(box.link);
      this.#nodes.append(box.element);
    }
    for (const { link, element } of this.#mounted) {
      link.remove();
      element.remove();
    }
    this.#mounted = near;
  }

  #paint() {
    this.#mount();
    const { scene, node: selected } = this.session, heatOf = this.heat.reader();
    const active = new Set(scene?.activity?.nodes.flatMap(node => node.path));
    const faulted = new Set(scene?.accounts.flatMap(account => account.faults.map(({ node }) => node)));
    setAttributes(this.#picture, { 'data-mode': heatOf ? 'heat' : scene ? 'results' : 'plain' });
    for (const box of this.#mounted) {
      const { node } = box, { runner } = node;
      box.show({
        outcome: scene?.outcomes.get(runner),
        active: active.has(node),
        selected: node === selected,
        found: this.search.found.has(node),
        breakpoint: Boolean(this.live?.breakpointsAt(node).length),
        faulted: faulted.has(node),
        heat: heatOf?.(runner),
      });
    }
    // Siblings' links overlap, and the active ones must be on top.
    this.#links.append(...this.#links.querySelectorAll('[data-active]:has(~ :not([data-active]))'));
  }

  /** @param {TreeNode[]} nodes */
  #bounds(nodes) {
    let left = Infinity, right = -Infinity, top = Infinity, bottom = -Infinity;
    for (const { x, y, width } of nodes.map(node => this.#boxOf(node))) {
      left = Math.min(left, x - 10);
      right = Math.max(right, x + width + 30);
      top = Math.min(top, y - ROW / 2);
      bottom = Math.max(bottom, y + ROW / 2);
    }
    return { x: left, y: top, width: right - left, height: bottom - top };
  }

  /** @param {TreeNode} node or, if it is folded away, what it is folded into */
  #bringIntoView(node) {
    this.#camera.bringIntoView(this.#bounds([node.path.find(step => !this.#folding?.isOpen(step)) ?? node]));
  }

  #moved() {
    const { transform } = this.#camera;
    setAttributes(this.#world, { transform: transform.toString(), class: transform.k < ILLEGIBLE && 'far' });
    this.session.redraw();
  }

  /** @param {MouseEvent} event */
  #clicked({ target, detail }) {
    if (!(target instanceof Element)) return;
    const index = target.closest('[data-index]')?.getAttribute('data-index');
    const node = index ? this.session.brain?.nodes[Number(index)] : undefined;
    if (target.closest('.fold') || detail === 2) this.toggle(node);
    else this.session.selectNode(node);
  }
}
