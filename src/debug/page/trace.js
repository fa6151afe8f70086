// Reading the trace of one run.

/** @import { Fault, Probe, Trace, Value } from './format.js' */
/** @import { TreeNode } from './brain.js' */
/** @import { Run } from './unit.js' */

/**
 * @typedef {'failure' | 'success' | 'running' | 'skipped' | 'halted' | 'aborted'} Outcome
 * @typedef {{ probe: Probe, value: Value, place: number }} Reading What a probe showed, and where in the trace. For a
 *   test or a guard it is a boolean.
 * @typedef {{ during: Visit | undefined, place: number }} Halt
 */

export const Code = Object.freeze({
  FAILURE: 0, SUCCESS: 1, RUNNING: 2, SKIPPED: 3, TICKED: 4, HALTED: 5,
  FALSE: 6, TRUE: 7, VALUE: 8, REMARK: 9, FAULT: 10, TIME: 11,
});

/**
 * By the code of a mark whose argument is a node. A node that is ticked stays aborted unless it gives a result.
 * @type {Outcome[]}
 */
const OUTCOMES = ['failure', 'success', 'running', 'skipped', 'aborted', 'halted'];

/**
 * Calls `take` with each mark's code, its argument, and its place in the trace.
 * @param {Trace} trace
 * @param {(code: number, argument: number, place: number) => void} take
 */
export function eachMark(trace, take) {
  const numbers = /** @type {number[]} */ (trace);
  for (let i = 0; i < numbers.length; i += numbers[i] === Code.VALUE ? 3 : 2) take(numbers[i], numbers[i + 1], i);
}

/**
 * What last became of a node in a run, if anything is known to have.
 * @param {Run} run
 * @param {TreeNode} node
 * @returns {Outcome | undefined}
 */
export function lastOutcome({ brain, trace, cut }, node) {
  let last = -1;
  eachMark(brain === node.brain ? trace : [], (code, argument) => {
    if (argument === node.index && code <= Code.HALTED) last = code;
  });
  return cut && last === Code.TICKED ? undefined : OUTCOMES[last];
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
   * @param {number} place in the trace
   */
  constructor(node, parent, resumed, place) {
    this.node = node;
    this.parent = parent;
    this.resumed = resumed;
    this.place = place;
  }

  /** Whether its node's parent ran it outside any tick of its own: for a timer, a listener or a halt. */
  get isAside() {
    return !this.parent && this.node.parent !== this.node.top;
  }

  /**
   * The visits from the outermost down to itself.
   * @returns {Visit[]}
   */
  get path() {
    return [...this.parent?.path ?? [], this];
  }
}

/** A run's trace as a tree of visits. */
export class Account {
  /** @type {Visit[]} */ roots = [];
  /** @type {Map<TreeNode, Visit[]>} */ visits = new Map();
  /** @type {Map<TreeNode, Outcome>} the last of each node */ outcomes = new Map();
  /** @type {Map<TreeNode, Halt>} the last of each node */ halts = new Map();
  /** @type {Reading[]} */ fields = [];
  /** @type {Reading[]} */ answers = [];
  /** @type {{ fault: Fault, node: TreeNode | undefined }[]} */ faults = [];

  /** @type {Visit[]} the innermost last */ #open = [];
  /** @type {Set<number>} */ #running;
  /** @type {Visit | undefined} */ #ended;

  /** @param {Run} run */
  constructor(run) {
    this.run = run;
    this.#running = new Set(run.runningBefore);
    const { nodes, probes } = run.brain;
    eachMark(run.trace, (code, argument, place) => {
      if (code <= Code.HALTED) this.#follow(code, nodes[argument], place);
      else if (code === Code.VALUE) this.#read(probes[argument], /** @type {Value} */ (run.trace[place + 2]), place);
      else if (code <= Code.REMARK) this.#read(probes[argument], code === Code.TRUE, place);
      else if (code === Code.FAULT) this.#fault(/** @type {Fault} */ (run.trace[place + 1]));
      else if (code === Code.TIME && this.#ended) this.#ended.nanoseconds = argument;
    });
    // These were not aborted: their results are in the part of the run that is missing.
    for (const { node } of run.cut ? this.#open : []) this.outcomes.delete(node);
  }

  /** @param {TreeNode} node */
  lastVisit(node) {
    return this.visits.get(node)?.at(-1);
  }

  /**
   * @param {number} code
   * @param {TreeNode} node
   * @param {number} place
   */
  #follow(code, node, place) {
    this.outcomes.set(node, OUTCOMES[code]);
    if (code === Code.TICKED) this.#begin(node, place);
    else if (code === Code.HALTED) this.#halt(node, place);
    else this.#end(node, OUTCOMES[code]);
  }

  /** @param {TreeNode | null} node */
  #openVisit(node) {
    return this.#open.findLast(visit => visit.node === node);
  }

  /**
   * @param {TreeNode} node
   * @param {number} place
   */
  #begin(node, place) {
    const parent = this.#openVisit(node.parent), visit = new Visit(node, parent, this.#running.has(node.index), place);
    this.#open.push(visit);
    (parent?.children ?? this.roots).push(visit);
    if (!this.visits.get(node)?.push(visit)) this.visits.set(node, [visit]);
  }

  /**
   * @param {TreeNode} node
   * @param {Outcome} outcome
   */
  #end(node, outcome) {
    if (outcome === 'running') this.#running.add(node.index);
    else this.#running.delete(node.index);
    const visit = this.#ended = this.#openVisit(node);
    if (!visit) return;
    visit.outcome = outcome;
    this.#open.length = this.#open.lastIndexOf(visit);
  }

  /**
   * A composite's own halt is marked only at the end of the run, and not at all if it has been started again by then.
   * So a halt is taken to be also that of each running node above, up to the one that is being ticked.
   * @param {TreeNode} node
   * @param {number} place
   */
  #halt(node, place) {
    const halt = { during: this.#open.at(-1), place }, above = [];
    if (!this.#running.delete(node.index) && this.halts.has(node)) return;
    let next = node.parent;
    for (; next && this.#running.has(next.index) && !this.#openVisit(next); next = next.parent) above.push(next);
    for (const halted of this.#openVisit(next) ? [node, ...above] : [node]) {
      this.#running.delete(halted.index);
      this.halts.set(halted, halt);
    }
  }

  /**
   * @param {Probe} probe
   * @param {Value} value
   * @param {number} place
   */
  #read(probe, value, place) {
    const reading = { probe, value, place };
    if (probe.kind === 'field') this.fields.push(reading);
    else if (probe.kind === 'answer') this.answers.push(reading);
    else (this.lastVisit(this.run.brain.nodes[probe.node]) ?? this.#open.at(-1))?.readings.push(reading);
  }

  /** @param {Fault} fault */
  #fault(fault) {
    const visit = this.#open.at(-1);
    visit?.faults.push(fault);
    this.faults.push({ fault, node: visit?.node });
  }
}
