// All that one unit did.

import { Code, eachMark, lastOutcome } from './trace.js';
import { Track } from './track.js';

/** @import { Key, RunLine, Trace, UnitLine, Value } from './format.js' */
/** @import { Brain, TreeNode } from './brain.js' */

/**
 * @typedef {object} Stamp
 * @property {number} moment
 * @property {number} frame
 * @property {number} time in µs of game time
 *
 * @typedef {object} Status
 * @property {Brain} brain
 * @property {UnitLine['state'] | 'despawned' | 'unrecorded'} state
 * @property {string} every
 *
 * @typedef {object} RunFacts
 * @property {Brain} brain
 * @property {RunLine['cause']} cause
 * @property {string} name
 * @property {RunLine['result']} result
 * @property {Trace} trace
 * @property {boolean} cut
 * @property {number[]} runningBefore
 * @property {Run | undefined} tick for what is not a tick, the last tick before it
 * @property {Run | undefined} interruption likewise, the last run since that tick to have halted something
 * @typedef {Stamp & RunFacts} Run
 *
 * @typedef {object} Activity What the main tree is at.
 * @property {TreeNode[]} nodes the deepest running nodes, or else the one at which the tick ended
 * @property {boolean} running
 * @property {number} since the moment
 * @property {boolean} inherited whether it began before the recording or the brain did
 *
 * @typedef {{ kind: 'branch' | 'event' | 'question' | 'halt' | 'fault' | 'hit', text: string }} Mark
 * @typedef {{ value: Value, by: 'game' | 'tree' | undefined }} Write `by` is missing from a first value.
 */

/**
 * @param {unknown[]} a
 * @param {unknown[]} b
 */
const sameItems = (a, b) => a.length === b.length && a.every((item, i) => item === b[i]);

/**
 * @param {Value} a
 * @param {Value} b
 */
const sameValue = (a, b) => a === b || (Array.isArray(a) && JSON.stringify(a) === JSON.stringify(b));

export class Unit {
  name = '';
  /** Whether its runs have processor times. */
  isTimed = false;
  /** @type {Track<Status>} */ statuses = new Track();
  /** @type {Track<Run>} */ runs = new Track();
  /** @type {Track<number[]>} the nodes that are running, in order */ running = new Track();
  /** @type {Track<Activity>} */ activities = new Track();
  /** @type {Track<Mark>} */ marks = new Track();
  /** @type {Map<Key, Track<Write>>} */ writes = new Map();

  /** @param {string} id */
  constructor(id) {
    this.id = id;
  }

  /**
   * The brain that it has at a moment, or will have when it is first seen.
   * @param {number} moment
   */
  brainAt(moment) {
    return (this.statuses.at(moment) ?? this.statuses.values[0]).brain;
  }

  /**
   * What last became of a node before a moment, and when.
   * @param {TreeNode} node
   * @param {number} moment
   */
  outcomeBefore(node, moment) {
    for (let i = this.runs.indexAt(moment - 1); i >= 0; i--) {
      const outcome = lastOutcome(this.runs.values[i], node);
      if (outcome) return { outcome, moment: this.runs.moments[i] };
    }
    return undefined;
  }

  /**
   * @param {Stamp} now
   * @param {UnitLine} line
   * @param {Brain} brain
   */
  describe(now, line, brain) {
    const old = this.statuses.last;
    this.name = line.name || `${brain.name} ${this.id}`;
    if (old?.brain !== brain || old.state !== line.state || old.every !== line.every) {
      this.statuses.add(now.moment, { brain, state: line.state, every: line.every });
    }
    const changed = this.#setRunning(now, brain.isUntraced ? [] : line.running);
    if (changed || (old && old.brain !== brain)) this.#setActivity(now, undefined, true);
  }

  /**
   * @param {Stamp} now
   * @param {boolean} despawned
   */
  leave(now, despawned) {
    this.statuses.add(now.moment, { ...this.#status, state: despawned ? 'despawned' : 'unrecorded' });
    this.#setRunning(now, []);
    this.#setActivity(now, undefined);
  }

  /**
   * @param {Stamp} now
   * @param {Value[]} set
   * @param {'game' | 'tree'} by
   */
  write(now, set, by) {
    for (let i = 0; i < set.length; i += 2) {
      const key = this.#status.brain.keys[/** @type {number} */ (set[i])], value = set[i + 1];
      let track = this.writes.get(key);
      if (!track) this.writes.set(key, track = new Track());
      const old = track.last;
      if (!old || !sameValue(old.value, value)) track.add(now.moment, { value, by: old && by });
    }
  }

  /**
   * @param {Stamp} now
   * @param {RunLine} line
   */
  run(now, line) {
    const { brain } = this.#status, { cause, name = '', result, cut = false } = line;
    const trace = brain.isUntraced ? onlyFaults(line.trace) : line.trace;
    const runningBefore = this.running.last ?? [];
    const previous = cause !== 'tick' && this.runs.last?.brain === brain ? this.runs.last : undefined;
    const interrupted = previous && previous.cause !== 'tick' && previous.runningBefore.length > runningBefore.length;
    this.runs.add(now.moment, {
      moment: now.moment, frame: now.frame, time: now.time, brain, cause, name, result, trace, cut, runningBefore,
      tick: previous?.cause === 'tick' ? previous : previous?.tick,
      interruption: interrupted ? previous : previous?.interruption,
    });
    this.write(now, line.set, 'tree');

    const { running, lastTicked, faulted, timed } = skim(trace, runningBefore);
    this.isTimed ||= timed;
    // What a tick that is not whole left running is unknown.
    const isWholeTick = cause === 'tick' && !cut, known = cause === 'tick' && cut ? [] : running;
    const changed = this.#setRunning(now, known.filter(node => brain.nodes[node].top === brain.main));
    if (cause !== 'tick') this.marks.add(now.moment, { kind: cause, text: name });
    if (cause === 'tick' || changed) this.#setActivity(now, isWholeTick ? brain.nodes[lastTicked] : undefined);
    if (faulted) this.marks.add(now.moment, { kind: 'fault', text: '' });
  }

  /** @param {number} moment */
  forgetBefore(moment) {
    const tracks = [this.statuses, this.runs, this.running, this.activities, this.marks, ...this.writes.values()];
    for (const track of tracks) track.forgetBefore(moment);
  }

  get #status() {
    return /** @type {Status} */ (this.statuses.last);
  }

  /**
   * @param {Stamp} now
   * @param {number[]} running
   * @returns {boolean} whether that is a change
   */
  #setRunning(now, running) {
    running.sort((a, b) => a - b);
    if (sameItems(running, this.running.last ?? [])) return false;
    this.running.add(now.moment, running);
    return true;
  }

  /**
   * @param {Stamp} now
   * @param {TreeNode | undefined} endedAt
   */
  #setActivity(now, endedAt, inherited = false) {
    const { brain } = this.#status, old = this.activities.last;
    // In pre-order, a running node's first running child comes right after it.
    const deepest = (this.running.last ?? []).map(index => brain.nodes[index])
      .filter((node, i, all) => all[i + 1]?.parent !== node);
    const running = deepest.length > 0, nodes = running || !endedAt ? deepest : [endedAt];
    if (sameItems(nodes, old?.nodes ?? []) && running === (old?.running ?? false)) return;
    this.activities.add(now.moment, { nodes, running, since: now.moment, inherited });
    if (nodes.length) this.marks.add(now.moment, { kind: 'branch', text: nodes[0].name });
  }
}

/** @param {Trace} trace */
function onlyFaults(trace) {
  /** @type {Trace} */ const faults = [];
  eachMark(trace, (code, _, place) => {
    if (code === Code.FAULT) faults.push(code, trace[place + 1]);
  });
  return faults;
}

/**
 * The little of a trace that has to be known when it is loaded.
 * @param {Trace} trace
 * @param {number[]} runningBefore
 */
function skim(trace, runningBefore) {
  const running = new Set(runningBefore);
  let lastTicked = -1, faulted = false, timed = false;
  eachMark(trace, (code, node) => {
    if (code === Code.TICKED) lastTicked = node;
    else if (code === Code.RUNNING) running.add(node);
    else if (code <= Code.HALTED) running.delete(node);
    else if (code === Code.FAULT) faulted = true;
    else if (code === Code.TIME) timed = true;
  });
  return { running: [...running], lastTicked, faulted, timed };
}
