// What is worked out from all of a unit's runs. It is done only when wanted, and then kept up with a live game.

import { Code, OUTCOMES, eachMark } from './trace.js';
import { Track } from './track.js';

/** @import { Brain, TreeNode } from './brain.js' */
/** @import { Outcome } from './trace.js' */
/** @import { Unit } from './unit.js' */

/** What became of one node, in each run that touched it. */
export class NodeHistory {
  /** @type {Track<Outcome>} */ outcomes = new Track();
  #readUntil = -1;

  /**
   * @param {Unit} unit
   * @param {TreeNode} node
   */
  constructor(unit, node) {
    this.unit = unit;
    this.node = node;
  }

  catchUp() {
    const { runs } = this.unit, { brain, index } = this.node;
    for (const run of runs.between(this.#readUntil, Infinity)) {
      this.#readUntil = run.moment;
      if (run.brain !== brain) continue;
      let last = -1;
      eachMark(run.trace, (code, node) => {
        if (node === index && code <= Code.HALTED) last = code;
      });
      if (last >= 0) this.outcomes.add(run.moment, OUTCOMES[last]);
    }
    this.outcomes.forgetBefore(runs.moments[0]);
    return this;
  }
}

/** @typedef {'visits' | 'running' | 'processor'} Measure */

/** Totals for each node of a brain: its ticks, the µs of game time that it ran for, and the ns that it took. */
export class Heat {
  /** @type {Map<Unit, { moment: number, time: number }>} */ #readUntil = new Map();

  /** @param {Brain} brain */
  constructor(brain) {
    const zeros = () => new Float64Array(brain.nodes.length);
    this.brain = brain;
    /** @type {Record<Measure, Float64Array>} */
    this.totals = { visits: zeros(), running: zeros(), processor: zeros() };
  }

  /** @param {Unit} unit */
  catchUp(unit) {
    const { visits, running, processor } = this.totals;
    let previous = this.#readUntil.get(unit), ended = 0;
    for (const run of unit.runs.between(previous?.moment ?? -1, Infinity)) {
      if (run.brain === this.brain) {
        const elapsed = previous ? Math.max(run.time - previous.time, 0) : 0;
        for (const node of run.runningBefore) running[node] += elapsed;
        eachMark(run.trace, (code, argument) => {
          if (code === Code.TICKED) visits[argument]++;
          else if (code <= Code.SKIPPED) ended = argument;
          else if (code === Code.TIME) processor[ended] += argument;
        });
      }
      previous = run;
    }
    if (previous) this.#readUntil.set(unit, previous);
  }
}
