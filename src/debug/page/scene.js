// One unit at one moment: what its tree shows, and the runs that explain it.

import { Account } from './trace.js';

/** @import { TreeNode } from './brain.js' */
/** @import { Outcome } from './trace.js' */
/** @import { Unit } from './unit.js' */

export class Scene {
  /** @type {Map<TreeNode, Outcome>} */ outcomes = new Map();

  /**
   * @param {Unit} unit
   * @param {number} moment
   * @param {Scene} [previous] whose accounts need not be read again
   */
  constructor(unit, moment, previous) {
    this.unit = unit;
    this.moment = moment;
    this.brain = unit.brainAt(moment);
    this.status = unit.statuses.at(moment);
    this.activity = unit.activities.at(moment);

    // An event leaves most of the main tree as the last tick did, so both are shown.
    const run = unit.runs.at(moment);
    /** @type {Account[]} oldest first */
    this.accounts = (run?.brain === this.brain ? [run.tick, run.interruption, run] : [])
      .filter(shown => shown !== undefined)
      .map(shown => previous?.accounts.find(account => account.run === shown) ?? new Account(shown));
    this.latest = this.accounts.at(-1);
    this.tick = this.accounts.find(account => account.run.cause === 'tick');

    for (const index of unit.running.at(moment) ?? []) this.outcomes.set(this.brain.nodes[index], 'running');
    for (const account of this.accounts) {
      for (const [node, outcome] of account.outcomes) this.outcomes.set(node, outcome);
    }
  }

  /**
   * The run that has most to say about a node: the latest that touched it, or else its tree.
   * @param {TreeNode} node
   */
  accountOf(node) {
    return this.accounts.findLast(account => account.outcomes.has(node))
      ?? this.accounts.findLast(account => account.roots.some(root => root.node.parent === node.top));
  }
}
