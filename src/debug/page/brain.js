// A brain's nodes as a tree, and what to call them.

/** @import { BrainLine, NodeEntry } from './format.js' */

const SCRIPT_PORTS = new Set(['code', 'if', 'score']);

/**
 * Whether a port can do without its name: it is the node's script, or a key of the same name.
 * @param {string} name
 * @param {string} text
 */
function speaksForItself(name, text) {
  return SCRIPT_PORTS.has(name) || text === `{${name}}` || text === `{@${name}}`;
}

export class TreeNode {
  /** @type {TreeNode[]} */ children = [];

  /**
   * @param {Brain} brain
   * @param {number} index
   * @param {NodeEntry} entry
   */
  constructor(brain, index, entry) {
    this.brain = brain;
    this.index = index;
    this.entry = entry;
    this.role = entry.role;
    this.type = entry.type;
    this.ports = entry.ports ?? [];
    /** @type {TreeNode | null} */
    this.parent = entry.parent === null ? null : brain.nodes[entry.parent];
    /** @type {TreeNode} */
    this.top = this.parent?.top ?? this;
    /** The name that the designer gave it, if any. */
    this.label = (entry.label === entry.type ? '' : entry.label) || entry.tree;
    /** For a leaf that is nothing but a script, that script. */
    this.script = (entry.role === 'condition' || entry.role === 'action') && SCRIPT_PORTS.has(this.ports[0]?.[0])
      ? this.ports[0][1]
      : undefined;
    /** @type {string} */
    this.name = (this.parent || this.type === 'main' ? this.label : '') || this.script || this.type;
  }

  /** @param {string} name of a port or a hook */
  port(name) {
    return this.ports.find(([each]) => each === name)?.[1];
  }

  /** What its name leaves out, on one line. */
  get detail() {
    const settings = this.ports
      .filter(([name, text]) => name !== '_autoremap' && text !== this.name)
      .map(([name, text]) => speaksForItself(name, text) ? text : `${name}: ${text}`)
      .join(', ');
    const kinds = [this.name === this.script ? '' : this.type, this.entry.tree].filter(text => text !== this.name);
    return [...kinds, settings].filter(Boolean).join(' · ');
  }

  /**
   * A top never runs itself, so the root under it stands in.
   * @returns {TreeNode}
   */
  get runner() {
    return this.parent ? this : this.children[0] ?? this;
  }

  /** The nodes from its top down to itself. */
  get path() {
    /** @type {TreeNode[]} */
    const path = [this];
    for (let node = this.parent; node; node = node.parent) path.push(node);
    return path.reverse();
  }

  /**
   * The labelled nodes above it, and then itself. A subtree's name counts only where there is no better.
   * @returns {TreeNode[]}
   */
  get landmarks() {
    const named = this.path.slice(1, -1).filter(node => node.label), labelled = named.filter(node => node.entry.label);
    return [...labelled.length ? labelled : named, this];
  }

  /** Such as `Chase › MoveTo`. */
  get whereabouts() {
    return this.landmarks.slice(-2).map(node => node.name).join(' › ');
  }
}

export class Brain {
  /** @type {TreeNode[]} */ nodes = [];
  /** @type {TreeNode[]} */ tops = [];

  /** @param {BrainLine} line */
  constructor(line) {
    this.number = line.brain;
    this.name = line.name;
    this.file = line.file;
    this.keys = line.keys ?? [];
    this.probes = line.probes ?? [];
    for (const entry of line.nodes) {
      const node = new TreeNode(this, this.nodes.length, entry);
      this.nodes.push(node);
      (node.parent?.children ?? this.tops).push(node);
    }
    this.size = this.nodes.length - this.tops.length;
    this.main = this.tops.find(top => top.type === 'main');
    /** Loaded `untraced`, a brain has no roles, and then even its leaves are given as choices. */
    this.isUntraced = this.nodes.at(-1)?.role === 'choice';
  }

  /**
   * This brain's node in the place of one from another version, so that a selection outlasts a reload.
   * @param {TreeNode} node
   * @returns {TreeNode | undefined}
   */
  counterpart(node) {
    if (node.brain === this) return node;
    const alike = (/** @type {TreeNode} */ other) => other.type === node.type && other.label === node.label;
    const theirs = node.parent?.children ?? node.brain.tops;
    const ours = node.parent ? this.counterpart(node.parent)?.children : this.tops;
    return ours?.filter(alike)[theirs.filter(alike).indexOf(node)];
  }
}
