// Reading the trace of one run.

/** @import { Fault, Probe, Trace, Value } from './format.js' */
/** @import { TreeNode } from './brain.js' */
/** @import { Run } from './unit.js' */

/**
 * @typedef {'failure' | 'success' | 'running' | 'skipped' | 'halted' | 'aborted'} Outcome
 * @typedef {{ probe: Probe, value: Value }} Reading What a probe showed. For a test or a guard it is a boolean.
 */

export const Code = Object.freeze({
  FAILURE: 0, SUCCESS: 1, RUNNING: 2, SKIPPED: 3, TICKED: 4, HALTED: 5,
  FALSE: 6, TRUE: 7, VALUE: 8, REMARK: 9, FAULT: 10, TIME: 11,
});

/**
 * By the code of a mark whose argument is a node. A node that is ticked stays aborted unless it gives a result.
 * @type {Outcome[]}
 */
export const OUTCOMES = ['failure', 'success', 'running', 'skipped', 'aborted', 'halted'];

/**
 * Calls `take` with each mark's code, its argument, and its place in the trace.
 * @param {Trace} trace
 * @param {(code: number, argument: number, place: number) => void} take
 */
export function eachMark(trace, take) {
  const numbers = /** @type {number[]} */ (trace);
  for (let i = 0; i < numbers.length; i += numbers[i] === Code.VALUE ? 3 : 2) take(numbers[i], numbers[i + 1], i);
}

/** One tick of one node. */
export class Visit {
  /** @type {Outcome} */ outcome = 'aborted';
  /** @type {Visit[]} */ children = [];
  /** @type {Reading[]} */ readings = [];
  /** @type {Fault[]} */ faults = [];
  /** @type {number | undefined} */ nanoseconds;

  /**
   * @param {TreeNode} node
   * @param {Visit | undefined} parent
   * @param {boolean} resumed whether it was running already
   */
  constructor(node, parent, resumed) {
    this.node = node;
    this.parent = parent;
    this.resumed = resumed;
  }
}

/** A run's trace as a tree of visits. */
export class Account {
  /** @type {Visit[]} */ roots = [];
  /** @type {Map<TreeNode, Visit[]>} */ visits = new Map();
  /** @type {Map<TreeNode, Outcome>} the last of each node */ outcomes = new Map();
  /** @type {Map<TreeNode, Visit | undefined>} each with the visit during which it was halted */ halts = new Map();
  /** @type {Reading[]} */ fields = [];
  /** @type {Reading[]} */ answers = [];
  /** @type {{ fault: Fault, node: TreeNode | undefined }[]} */ faults = [];

  /** @type {Visit | undefined} */ #open;
  /** @type {Visit | undefined} */ #ended;

  /** @param {Run} run */
  constructor(run) {
    this.run = run;
    const { nodes, probes } = run.brain, running = new Set(run.runningBefore);
    eachMark(run.trace, (code, argument, place) => {
      if (code <= Code.HALTED) this.#follow(code, nodes[argument], running);
      else if (code === Code.VALUE) this.#read(probes[argument], /** @type {Value} */ (run.trace[place + 2]));
      else if (code <= Code.REMARK) this.#read(probes[argument], code === Code.TRUE);
      else if (code === Code.FAULT) this.#fault(/** @type {Fault} */ (run.trace[place + 1]));
      else if (code === Code.TIME && this.#ended) this.#ended.nanoseconds = argument;
    });
  }

  /** @param {TreeNode} node */
  lastVisit(node) {
    return this.visits.get(node)?.at(-1);
  }

  /**
   * @param {number} code
   * @param {TreeNode} node
   * @param {Set<number>} running
   */
  #follow(code, node, running) {
    this.outcomes.set(node, OUTCOMES[code]);
    if (code === Code.TICKED) {
      this.#begin(node, running.has(node.index));
      return;
    }
    if (code === Code.RUNNING) running.add(node.index);
    else running.delete(node.index);
    if (code === Code.HALTED) this.halts.set(node, this.#open);
    else this.#end(node, OUTCOMES[code]);
  }

  /**
   * @param {TreeNode} node
   * @param {boolean} resumed
   */
  #begin(node, resumed) {
    const parent = node.parent ? this.lastVisit(node.parent) : undefined;
    const visit = this.#open = new Visit(node, parent, resumed);
    (parent?.children ?? this.roots).push(visit);
    if (!this.visits.get(node)?.push(visit)) this.visits.set(node, [visit]);
  }

  /**
   * @param {TreeNode} node
   * @param {Outcome} outcome
   */
  #end(node, outcome) {
    const visit = this.#ended = this.lastVisit(node);
    if (visit) visit.outcome = outcome;
    this.#open = visit?.parent;
  }

  /**
   * @param {Probe} probe
   * @param {Value} value
   */
  #read(probe, value) {
    if (probe.kind === 'field') this.fields.push({ probe, value });
    else if (probe.kind === 'answer') this.answers.push({ probe, value });
    else (this.lastVisit(this.run.brain.nodes[probe.node]) ?? this.#open)?.readings.push({ probe, value });
  }

  /** @param {Fault} fault */
  #fault(fault) {
    this.#open?.faults.push(fault);
    this.faults.push({ fault, node: this.#open?.node });
  }
}
