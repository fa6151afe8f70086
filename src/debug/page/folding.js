// Which nodes of a brain show their children.

/** @import { Brain, TreeNode } from './brain.js' */

/** A brain opens with about this many rows, which fit on a screen and can still be read. */
const FIRST_ROWS = 24;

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

  /** Opens the main tree level by level while there is room, and then the others. Subtrees come last. */
  reset() {
    const { main, tops, nodes } = this.brain;
    this.#open.clear();
    this.#closed.clear();
    let rows = main ? 1 : tops.length;
    const calls = /** @type {TreeNode[]} */ ([]);
    const open = (/** @type {TreeNode[]} */ queue, /** @type {TreeNode[]} */ later) => {
      for (const node of queue) {
        const added = Math.max(node.children.length - 1, 0), isRoot = node.top === main && !node.parent?.parent;
        if (rows + added > FIRST_ROWS && !isRoot) continue;
        rows += added;
        this.#open.add(node);
        for (const child of node.children) (child.role === 'call' ? later : queue).push(child);
      }
    };
    open(main ? [main] : [...tops], calls);
    open(calls, calls);
    if (nodes.filter(node => !node.children.length).length <= FIRST_ROWS) this.openAll();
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
    // Opening goes on through only children, or it would take a click for each decorator.
    for (let next = node; next; next = next.children[0]) {
      this.#keepOpen(next);
      if (next.children.length !== 1) break;
    }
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
