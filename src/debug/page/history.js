// What is worked out from all of a unit's runs. It is done only when wanted, and then kept up with a live game.

import { Account, Code, eachMark, lastOutcome } from './trace.js';
import { Track } from './track.js';

/** @import { Brain, TreeNode } from './brain.js' */
/** @import { Outcome } from './trace.js' */
/** @import { Run, Unit } from './unit.js' */

/**
 * Whether a node that a run leaves running began its work in that run.
 * @param {Run} run
 * @param {TreeNode} node
 */
function beginsIn(run, node) {
  let ticks = 0, halts = 0;
  eachMark(run.trace, (code, argument) => {
    if (code === Code.TICKED && argument === node.index) ticks++;
    else if (code === Code.HALTED) halts++;
  });
  if (ticks > 1 || !run.runningBefore.includes(node.index)) return true;
  return halts > 0 && !new Account(run).lastVisit(node)?.resumed;
}

/** What became of one node, in each run that touched it. */
export class NodeHistory {
  /** @type {Track<Outcome>} */ outcomes = new Track();
  /** @type {Track<number>} the moments at which it began anew and ran on */ starts = new Track();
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
    const { runs } = this.unit;
    for (const run of runs.between(this.#readUntil, Infinity)) {
      this.#readUntil = run.moment;
      const outcome = lastOutcome(run, this.node);
      if (outcome) this.outcomes.add(run.moment, outcome);
      if (outcome === 'running' && beginsIn(run, this.node)) this.starts.add(run.moment, run.moment);
    }
    for (const track of [this.outcomes, this.starts]) track.forgetBefore(runs.moments[0]);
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
