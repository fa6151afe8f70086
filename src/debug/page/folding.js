// Which nodes of a brain show their children.

/** @import { Brain, TreeNode } from './brain.js' */

/** A brain opens with about this much, which fits on a screen and can still be read. */
const FIRST_ROWS = 22, FIRST_LEVELS = 6;

/**
 * A node and its line of only children. They open together, or it would take a click for each decorator.
 * @param {TreeNode} node
 * @returns {TreeNode[]}
 */
function chainFrom(node) {
  return node.children.length === 1 ? [node, ...chainFrom(node.children[0])] : [node];
}

export class Folding {
  /** @type {Set<TreeNode>} open at first, or by the user's wish */ #open = new Set();
  /** @type {Set<TreeNode>} closed by the user, which overrules the running path */ #closed = new Set();
  /** @type {Set<TreeNode>} open only while the running path leads through them */ #passing = new Set();

  /** @param {Brain} brain */
  constructor(brain) {
    this.brain = brain;
    /** With the main tree first. */
    this.tops = brain.tops.toSorted((a, b) => Number(b === brain.main) - Number(a === brain.main));
    this.reset();
  }

  /** @param {TreeNode} node */
  isOpen(node) {
    return this.#open.has(node) || (this.#passing.has(node) && !this.#closed.has(node));
  }

  /** Opens a small brain whole, and of a larger one the main tree by levels while there is room, subtrees last. */
  reset() {
    const { main, tops, nodes } = this.brain;
    this.#open.clear();
    this.#closed.clear();
    if (nodes.filter(node => !node.children.length).length <= FIRST_ROWS) {
      this.openAll();
      return;
    }
    let rows = main ? 1 : tops.length;
    const open = (/** @type {TreeNode[]} */ queue, /** @type {TreeNode[]} */ calls) => {
      for (const node of queue) {
        const chain = chainFrom(node), { children, path } = chain[chain.length - 1];
        const added = Math.max(children.length - 1, 0);
        if (node !== main && children.length && (rows + added > FIRST_ROWS || path.length >= FIRST_LEVELS)) continue;
        rows += added;
        for (const link of chain) this.#open.add(link);
        for (const child of children) (child.role === 'call' ? calls : queue).push(child);
      }
    };
    const calls = /** @type {TreeNode[]} */ ([]);
    open(main ? [main] : [...tops], calls);
    open(calls, calls);
  }

  openAll() {
    this.#open = new Set(this.brain.nodes);
    this.#closed.clear();
  }

  /** @param {TreeNode} node */
  toggle(node) {
    if (this.isOpen(node)) {
      this.#open.delete(node);
      this.#closed.add(node);
      return;
    }
    for (const link of chainFrom(node)) this.#keepOpen(link);
  }

  /** @param {TreeNode} node */
  reveal(node) {
    for (const ancestor of node.path.slice(0, -1)) this.#keepOpen(ancestor);
  }

  /** @param {TreeNode[]} nodes to show for now, in place of those of the last call */
  pass(nodes) {
    this.#passing = new Set(nodes.flatMap(node => node.path));
  }

  /** The nodes that can be seen, in pre-order. */
  visibleNodes() {
    /** @type {(node: TreeNode) => TreeNode[]} */
    const from = node => this.isOpen(node) ? [node, ...node.children.flatMap(from)] : [node];
    return this.tops.flatMap(from);
  }

  /** @param {TreeNode} node */
  #keepOpen(node) {
    this.#open.add(node);
    this.#closed.delete(node);
  }
}
