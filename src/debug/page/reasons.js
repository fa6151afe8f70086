// Why things went as they did within one run.

import { VERBS, code, joined, reason, say, when } from './phrases.js';
import { exactFloat, formatValue } from './values.js';

/** @import { Fault } from './format.js' */
/** @import { TreeNode } from './brain.js' */
/** @import { Phrase, Reason } from './phrases.js' */
/** @import { Account, Halt, Reading, Visit } from './trace.js' */
/** @import { Session } from './session.js' */

/** About how many root causes an answer may have. Where it stops short, a node's name leads on. */
const ROOM = 32;
const LONGEST_LIST = 12;
const LATE_HOOKS = ['_onSuccess', '_onFailure', '_post', '_onHalted'];

/** @param {Fault} fault */
export function describeFault({ code: name, message, file, line }) {
  return say`${message} (${code(name)}${file ? `, ${file}:${line}` : ''})`;
}

/**
 * Such as `3 times: 2 failed, 1 succeeded`.
 * @param {Visit[]} visits
 */
export function tally(visits) {
  const verbs = visits.map(({ outcome }) => VERBS[outcome].replace(/^(is|was) /, ''));
  const counts = [...new Set(verbs)].map(verb => `${verbs.filter(each => each === verb).length} ${verb}`);
  return `${visits.length} times: ${counts.join(', ')}`;
}

/**
 * Of a long list the last are told, since those decide.
 * @template T
 * @param {T[]} items
 * @param {number} most
 * @param {(item: T) => Reason} tell
 */
function lastOf(items, most, tell) {
  const told = items.slice(-most).map(tell), more = items.length - told.length;
  return more ? [reason(say`${String(more)} more came before these.`), ...told] : told;
}

/**
 * Whether a visit tells something about the unit, as opposed to just getting work done.
 * @param {Visit} visit
 * @returns {boolean}
 */
function isTest(visit) {
  return visit.node.role === 'condition' || visit.readings.some(({ probe }) => probe.kind === 'guard')
    || visit.children.some(isTest);
}

/**
 * The children that account for a visit's result.
 * @param {Visit} visit
 */
function decidingChildren({ node, children, outcome }) {
  const last = children.at(-1);
  switch (node.role) {
    case 'sequence':
      return children.filter(child => child === last || (outcome !== 'failure' && isTest(child)));
    case 'fallback':
      return children.filter(child => child === last || outcome === 'failure' || outcome === 'skipped');
    default:
      return node.type === 'Service' ? children.filter(child => child.node !== node.children[0]) : children;
  }
}

/**
 * A visit's readings, less those of hooks that ran when its result was already settled.
 * @param {Visit} visit
 */
function decidingReadings({ node, readings, children }) {
  if (!LATE_HOOKS.some(hook => node.port(hook))) return readings;
  const verdict = readings.findLast(({ probe }) => probe.kind === 'guard' || probe.kind === 'remark');
  const settled = Math.max(verdict?.place ?? -1, children.at(-1)?.place ?? -1);
  return readings.filter(({ place }) => place <= settled);
}

export class Reasoner {
  /**
   * @param {Account} account
   * @param {Session} session
   */
  constructor(account, session) {
    this.account = account;
    this.session = session;
    this.surroundings = session.surroundingsAt(account.run.moment);
  }

  /**
   * Such as `hp = 35, range = 2`.
   * @param {Reading[]} readings
   * @param {string} [script] that compared them
   * @returns {Phrase}
   */
  values(readings, script = '') {
    const rivals = [...readings.map(({ value }) => value), ...script.match(/\d*\.\d+/g) ?? []].map(Number);
    const texts = readings.map(({ probe, value }) => {
      // Rounding must not make two numbers look equal, or put them the wrong way round.
      const isClose = probe.type === 'float' && typeof value === 'number'
        && rivals.some(rival => rival !== value && Math.abs(Math.abs(rival) - Math.abs(value)) < 0.001);
      if (isClose) return `${probe.text} = ${exactFloat(value)}`;
      const sign = probe.type === 'timer' && value !== null ? ' ' : ' = ';
      return probe.text + sign + formatValue(value, probe.type, this.surroundings);
    });
    return joined([...new Set(texts)].map(text => say`${text}`), ', ');
  }

  /**
   * Why a visit gave its result, down to the root causes.
   * @param {Visit} visit
   * @param {number} [room]
   * @returns {Reason[]}
   */
  causes(visit, room = ROOM) {
    const { node, children } = visit, isLoop = node.children.length === 1 && children.length > 1;
    if (node.role === 'parallel' && node.type !== 'Service') return this.#parallelCauses(visit, room);
    const rounds = isLoop ? [reason(say`It ticked ${node.children[0]} ${tally(children)}. The last time:`)] : [];
    const deciding = isLoop ? children.slice(-1) : decidingChildren(visit);
    return [...this.#grounds(visit), ...rounds, ...this.results(deciding, room)];
  }

  /**
   * What each visit gave, and why.
   * @param {Visit[]} visits
   * @param {number} [room]
   * @returns {Reason[]}
   */
  results(visits, room = ROOM) {
    const share = room / Math.min(visits.length, LONGEST_LIST);
    return room < 1 ? [] : lastOf(visits, LONGEST_LIST, visit => this.#result(visit, share));
  }

  /**
   * How the run came to a visit, from the nearest decision outwards.
   * @param {Visit} visit
   * @returns {Reason[]}
   */
  wayTo(visit) {
    const { node, parent, isAside } = visit;
    if (isAside && node.parent) {
      return [reason(say`${node.parent} ran ${node} outside its own tick, for a timer, an event or a halt.`)];
    }
    return parent ? [...this.#admission(parent, visit), ...this.wayTo(parent)] : [];
  }

  /**
   * What kept the run from a node.
   * @param {TreeNode} node
   * @returns {Reason[]}
   */
  obstaclesTo(node) {
    for (let child = node; child.parent; child = child.parent) {
      const visit = this.account.lastVisit(child.parent);
      if (!visit) continue;
      const inside = child === node ? [] : [reason(say`It is inside ${child}, which was not ticked.`)];
      return [...inside, this.#obstacle(visit, child)];
    }
    return [];
  }

  /**
   * What in the tree halted a node.
   * @param {TreeNode} node
   * @param {Halt} halt
   * @returns {Reason[]}
   */
  haltOf(node, halt) {
    const { account } = this, path = node.path;
    // A loop may have ticked them all again since.
    const visits = path.map(step => account.visits.get(step)?.findLast(({ place }) => place < halt.place));
    const sharesFate = (/** @type {Visit} */ each) => each.outcome === 'running'
      && (each.path[0].isAside || each.place < (account.halts.get(each.node)?.place ?? -1));
    const depth = visits.findLastIndex(each => each && !sharesFate(each));
    const aside = visits.slice(depth + 1).find(each => each?.isAside);
    if (aside) return [reason(say`${aside.node} gets only one tick there, and had not finished.`)];
    const visit = visits[depth], child = path[depth + 1];
    if (!visit) return [];
    if (!child) return this.#grounds(visit);

    const inside = child === node ? [] : [reason(say`It is inside ${child}, which was halted.`)];
    const rival = halt.during?.path.find(each => each.parent === visit && each.node !== child);
    if (halt.during && rival && rival.outcome !== 'running' && rival !== visit.children.at(-1)) {
      const cause = say`${visit.node} halted it before ${halt.during.node} started.`;
      const sequel = say`Then ${rival.node} ${VERBS[rival.outcome]}, so ${visit.node} went on.`;
      return [...inside, reason(say`${cause} ${sequel}`, this.causes(rival), rival.outcome)];
    }
    if (!visit.children.some(each => each.node === child)) return [...inside, this.#obstacle(visit, child)];
    const phrase = say`${visit.node} ${VERBS[visit.outcome]}, and halted what was still running under it.`;
    return [...inside, reason(phrase, this.causes(visit), visit.outcome)];
  }

  /**
   * The children that gave the same result as the parallel, in this tick or an earlier one; or else all of them.
   * @param {Visit} visit
   * @param {number} room
   */
  #parallelCauses(visit, room) {
    const { node, children, outcome } = visit, hasEnded = outcome === 'success' || outcome === 'failure';
    const earlier = node.children.flatMap(child => {
      const ending = hasEnded && children.length && this.#earlierEnding(visit, child);
      return ending ? [{ child, ...ending }] : [];
    });
    const isAlike = (/** @type {{ outcome: string }} */ each) => each.outcome === outcome;
    const counts = [...earlier, ...children].some(isAlike) ? isAlike : () => true;
    return [
      ...this.#grounds(visit),
      ...lastOf(earlier.filter(counts), LONGEST_LIST, ({ child, outcome: result, moment }) =>
        reason(say`${child} had ${VERBS[result]} at ${when(this.session.recording, moment)}.`, [], result)),
      ...this.results(children.filter(counts), room),
    ];
  }

  /**
   * How and when a parallel's child finished, if that was before this tick of it.
   * @param {Visit} visit
   * @param {TreeNode} child
   */
  #earlierEnding(visit, child) {
    const { moment, runningBefore } = this.account.run;
    if (!visit.resumed || runningBefore.includes(child.index) || visit.children.some(each => each.node === child)) {
      return undefined;
    }
    const ending = this.session.unit?.outcomeBefore(child, moment);
    return ending?.outcome === 'success' || ending?.outcome === 'failure' ? ending : undefined;
  }

  /**
   * What the node itself went by: its scripts, its remarks and its faults.
   * @param {Visit} visit
   * @param {number} [until] a place in the trace
   */
  #grounds(visit, until = Infinity) {
    const { node, faults } = visit, readings = decidingReadings(visit).filter(({ place }) => place < until);
    /** @type {Reason[]} */ const grounds = [];
    /** @type {{ test: Reading, operands: Reading[] }[]} */ const tests = [];
    /** @type {Reading[]} */ let values = [];

    /** @type {(clause: Phrase, operands: Reading[], script?: string) => Phrase} */
    const sentence = (clause, operands, script) =>
      operands.length ? say`${clause}: ${this.values(operands, script)}.` : say`${clause}.`;
    /** @type {(reading: Reading, operands: Reading[]) => Phrase} */
    const verdict = ({ probe: { text, hook }, value }, operands) => sentence(
      say`${hook ? say`Its ${code(hook)} script ` : ''}${code(text, node)} was ${String(value)}`, operands, text);
    const takeTests = () => tests.splice(0).map(({ test, operands }) => reason(verdict(test, operands)));

    for (const reading of readings) {
      const { kind, text } = reading.probe;
      if (kind === 'value') {
        values.push(reading);
      } else if (kind === 'test') {
        // A test may be part of another's operand, and then some of the values are the other's.
        tests.push({ test: reading, operands: values.filter(({ probe }) => text.includes(probe.text)) });
        values = values.filter(({ probe }) => !text.includes(probe.text));
      } else if (kind === 'remark') {
        const clause = say`${text[0].toUpperCase() + text.slice(1)}`;
        grounds.push(...takeTests(), reason(sentence(clause, values.splice(0))));
      } else {
        // A script that is one test, or its opposite, is told only once.
        const isOneTest = tests.length === 1 && [text, text.replace(/^!/, '')].includes(tests[0].test.probe.text);
        if (isOneTest) values.push(...tests.splice(0)[0].operands);
        grounds.push(reason(verdict(reading, values.splice(0)), takeTests()));
      }
    }
    grounds.push(...takeTests());
    if (values.length) grounds.push(reason(say`It went by ${this.values(values)}.`));
    const margin = node.type === 'UtilitySelector' && values.length && node.port('margin');
    if (margin && Number(margin) !== 0) {
      grounds.push(reason(say`The score of a child that it last chose includes the margin of ${code(margin)}.`));
    }
    return [
      ...lastOf(grounds, LONGEST_LIST, each => each),
      ...faults.map(fault => reason(say`It had a fault: ${describeFault(fault)}.`, [], 'aborted')),
    ];
  }

  /**
   * A nameless node that only passes its child's result on is left out, and so is a nameless script around its verdict.
   * @param {Visit} visit
   * @param {number} room
   * @returns {Reason}
   */
  #result(visit, room) {
    const { node, outcome, readings } = visit, causes = this.causes(visit, room), [only] = causes;
    const verdict = readings.at(-1)?.probe;
    if (!node.label && causes.length === 1) {
      if (node.script && verdict?.kind === 'guard' && !verdict.hook) return { ...only, outcome };
      if (!readings.length && node.children.length && only.outcome === outcome) return only;
    }
    if (causes.length === 1 && only.phrase[0].isCode && verdict?.kind !== 'test') {
      return reason(say`${node} ${VERBS[outcome]}, as ${only.phrase}`, only.because, outcome);
    }
    return reason(say`${node} ${VERBS[outcome]}.`, causes, outcome);
  }

  /**
   * Why a visit went on to one of its children. Nothing is said where it had no choice.
   * @param {Visit} visit
   * @param {Visit} child
   * @returns {Reason[]}
   */
  #admission(visit, child) {
    const { node, children } = visit, grounds = this.#grounds(visit, child.place);
    const earlier = children.slice(0, children.indexOf(child)).filter(each => each.node !== child.node);
    if (node.role === 'choice') {
      return [reason(say`${node} went to ${child.node}.`, [...grounds, ...this.results(earlier, ROOM / 2)])];
    }
    const reasons = node.role === 'sequence' ? this.results(earlier.filter(isTest), ROOM / 4) : [];
    if (node.role === 'fallback' && earlier.length) {
      const phrase = say`Nothing with higher priority than ${child.node} succeeded.`;
      reasons.push(reason(phrase, this.results(earlier, ROOM / 2)));
    }
    if ((node.role === 'sequence' || node.role === 'fallback') && children[0].node !== node.children[0]) {
      reasons.push(reason(say`${node} carried on at ${children[0].node}.`));
    }
    return grounds.length ? [...reasons, reason(say`${node} let it through.`, grounds)] : reasons;
  }

  /**
   * Why a visit did not tick one of its node's children.
   * @param {Visit} visit
   * @param {TreeNode} child
   * @returns {Reason}
   */
  #obstacle(visit, child) {
    const { node, outcome, children } = visit, last = children.at(-1);
    const blame = (/** @type {Visit} */ culprit, /** @type {Phrase} */ phrase) =>
      reason(phrase, this.causes(culprit), culprit.outcome);

    if (outcome === 'aborted') return blame(visit, say`${node} was cut short before it came to ${child}.`);
    if (!last) return blame(visit, say`${node} ${VERBS[outcome]} without ticking ${child}.`);
    if (node.type === 'Service') return reason(say`${node} runs ${child} on an interval, and it was not due.`);
    if (node.role === 'parallel') {
      return outcome !== 'running' && child.index > last.node.index && !this.#earlierEnding(visit, child)
        ? blame(visit, say`${node} ${VERBS[outcome]} before it came to ${child}.`)
        : blame(visit, say`${child} had already finished, and ${node} went on with the others.`);
    }
    if (node.role !== 'sequence' && node.role !== 'fallback') {
      const isAtFirst = last.node === node.children[0] && !visit.readings.length;
      return blame(visit, isAtFirst
        ? say`${node} ${VERBS[outcome]} after ticking only ${last.node}.`
        : say`${node} went to ${last.node} instead.`);
    }

    if (child.index < children[0].node.index) {
      const rule = reason(say`Only a reactive ${node.role} starts from its first child on every tick.`);
      return reason(say`${node} carried on at ${children[0].node}, and did not go back to ${child}.`, [rule]);
    }
    if (node.role === 'fallback' && (last.outcome === 'success' || last.outcome === 'running')) {
      return blame(last, say`${last.node} has higher priority, and it ${VERBS[last.outcome]}.`);
    }
    if (last.outcome === 'running') return blame(last, say`${last.node} comes first, and it had not finished.`);
    if (node.role === 'sequence' && last.outcome === 'failure') {
      return blame(last, say`${last.node} comes first, and it failed.`);
    }
    return reason(say`${node} yielded after ${last.node}, to go on in the next tick.`, this.#grounds(visit), outcome);
  }
}
