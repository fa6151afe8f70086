// The answers to "why did this node do that?", "why did it not run?" and "what is this unit doing?".

import { VERBS, code, joined, reason, say, trail } from './phrases.js';
import { Reasoner, describeFault, tally } from './reasons.js';
import { formatDuration } from './values.js';

/** @import { TreeNode } from './brain.js' */
/** @import { Phrase, Reason } from './phrases.js' */
/** @import { Scene } from './scene.js' */
/** @import { Session } from './session.js' */
/** @import { Account, Outcome } from './trace.js' */
/** @import { Run, Status } from './unit.js' */

/**
 * @typedef {{ title: string, reasons: Reason[] }} Section One without reasons is not shown.
 * @typedef {{ headline: Phrase, outcome?: Outcome, sections: Section[] }} Explanation
 */

/** @type {Record<Status['state'], string>} */
const STATES = {
  active: '',
  delayed: 'The unit is waiting for its start delay to end, so it does not tick yet.',
  disabled: 'The unit is disabled: it does not tick, though it still handles events.',
  held: 'The debugger is holding the unit, so it does not tick.',
  despawned: 'The unit has been despawned.',
  unrecorded: 'The unit is no longer being recorded.',
};

/**
 * @param {string} title
 * @param {Reason[]} reasons
 * @returns {Section}
 */
const section = (title, reasons) => ({ title, reasons });

/** @param {Run} run */
function nameOf({ cause, name }) {
  return cause === 'tick' || cause === 'halt' ? say`the ${cause}` : say`the ${cause} ${code(name)}`;
}

/**
 * Explains the selected node, or else the unit.
 * @param {Session} session
 * @param {Scene} scene
 * @returns {Explanation}
 */
export function explain(session, scene) {
  const { node } = session, explainer = new Explainer(session, scene);
  return node ? explainer.node(node.runner) : explainer.unit();
}

class Explainer {
  /**
   * @param {Session} session
   * @param {Scene} scene
   */
  constructor(session, scene) {
    this.session = session;
    this.scene = scene;
  }

  /**
   * @param {TreeNode} node
   * @returns {Explanation}
   */
  node(node) {
    const account = this.scene.accountOf(node), outcome = this.scene.outcomes.get(node);
    const reasons = account ? this.#nodeIn(account, node) : [section('Why not', this.#neverRun(node))];
    return {
      headline: say`${node} ${outcome ? VERBS[outcome] : 'was not ticked'}.`,
      outcome,
      sections: [
        section('The unit', this.#hindrance()),
        ...reasons,
        section('When', [...account ? this.#timing(account, node) : [], ...this.#otherRuns(account)]),
      ],
    };
  }

  /** @returns {Explanation} */
  unit() {
    const { activity, accounts, latest, tick } = this.scene;
    return {
      headline: this.#summary(),
      outcome: activity?.running ? 'running' : undefined,
      sections: [
        section('The unit', this.#hindrance()),
        section('Faults', accounts.flatMap(account => this.#faults(account))),
        ...latest && latest !== tick ? [this.#message(latest)] : [],
        ...tick ? this.#lastTick(tick) : [],
        section('When', this.#schedule()),
      ],
    };
  }

  #summary() {
    const { unit: { name }, status, activity, latest } = this.scene;
    const places = joined((activity?.nodes ?? []).map(node => trail(node.landmarks)), '; ');
    if (!status) return say`${name} is not in the recording yet.`;
    if (activity?.running) return say`${name} is running ${places}.`;
    if (latest?.run.name) return say`${name} has nothing running. It last had ${nameOf(latest.run)}.`;
    return say`${name} has nothing running.${places.length ? say` Its last tick ended at ${places}.` : ''}`;
  }

  /** @param {Account} tick */
  #lastTick(tick) {
    const { activity } = this.scene, reasoner = this.#reasoner(tick), [focus] = activity?.nodes ?? [];
    const visit = focus && tick.lastVisit(focus);
    if (!visit) return [];
    const way = section('Why it came there', reasoner.wayTo(visit));
    if (activity?.running) return [section('Why it has not finished', reasoner.causes(visit)), way];
    // Where a failed tick ended matters less than why each of its options failed.
    return tick.run.result === 'SUCCESS'
      ? [section('How its last tick ended', reasoner.results([visit])), way]
      : [section('How its last tick ended', reasoner.results(tick.roots))];
  }

  /** @param {Account} account */
  #reasoner(account) {
    return new Reasoner(account, this.session.surroundingsAt(account.run.moment));
  }

  /**
   * @param {Account} account
   * @param {TreeNode} node
   */
  #nodeIn(account, node) {
    const reasoner = this.#reasoner(account), visits = account.visits.get(node) ?? [], last = visits.at(-1);
    const sections = [];
    if (account.halts.has(node)) sections.push(section('Why it was halted', this.#halt(account, node)));
    if (!last) {
      if (!sections.length) sections.push(section('Why not', reasoner.obstaclesTo(node)));
    } else if (visits.length > 1) {
      sections.push(section('Why', [reason(say`It was ticked ${tally(visits)}.`, reasoner.results(visits))]));
    } else if (!sections.length || last.outcome === 'running') {
      sections.push(section('Why', reasoner.causes(last)));
    }
    if (last) sections.push(section('Why it was ticked', reasoner.wayTo(last)));
    if (node.top !== this.scene.brain.main) sections.push(this.#message(account));
    if (account.run.cut) sections.push(section('Missing', [reason(say`This run was too long to record whole.`)]));
    return sections;
  }

  /**
   * @param {Account} account
   * @param {TreeNode} node
   */
  #halt(account, node) {
    const { run } = account;
    if (run.cause === 'halt') return [reason(say`The game halted the whole tree${this.#causeOfHalt(run)}.`)];
    const reasoner = this.#reasoner(account), inTree = reasoner.haltOf(node);
    if (inTree.length) return inTree;
    const interrupt = [...account.visits.values()].flat().find(visit => visit.node.type === 'Interrupt');
    if (!interrupt) return this.#faults(account);
    const phrase = say`On ${nameOf(run)}, ${interrupt.node} halted the main tree.`;
    return [reason(phrase, [...this.#fields(account), ...reasoner.wayTo(interrupt)])];
  }

  /**
   * A halt does not say what it is for, but what next becomes of the unit does.
   * @param {Run} run
   */
  #causeOfHalt(run) {
    const next = this.scene.unit.statuses.at(run.moment + 1);
    if (next?.state === 'despawned') return ', to despawn the unit';
    if (next?.state === 'disabled') return ', to disable the unit';
    return next?.brain === run.brain ? '' : ', to swap or reload the brain';
  }

  /**
   * For a node whose tree has no run to show.
   * @param {TreeNode} node
   */
  #neverRun({ top }) {
    if (top === this.scene.brain.main) return [reason(say`No tick of this tree has been recorded up to here.`)];
    return [reason(say`It is in ${top}, which is no part of a tick. That tree runs only for its event or question.`)];
  }

  /** What keeps the whole unit from ticking. */
  #hindrance() {
    const { status, unit } = this.scene;
    if (!status) return [reason(say`It first appears at ${this.#when(unit.statuses.moments[0])}.`)];
    if (status.state !== 'active') return [reason(say`${STATES[status.state]}`)];
    return status.every === 'demand' && !this.scene.tick && this.scene.brain.main
      ? [reason(say`The unit ticks only on demand, and the game has not asked for a tick.`)]
      : [];
  }

  #schedule() {
    const { status, tick, activity } = this.scene, phrases = [];
    if (activity?.nodes.length) phrases.push(say`It has been at this since ${this.#when(activity.since)}.`);
    if (tick) phrases.push(say`Its last tick was at ${this.#when(tick.run.moment)}.`);
    if (status) phrases.push(say`It ticks ${status.every === 'demand' ? 'only on demand' : `every ${status.every}`}.`);
    return phrases.map(phrase => reason(phrase));
  }

  /**
   * @param {Account} account
   * @param {TreeNode} node
   */
  #timing(account, node) {
    const nanoseconds = account.lastVisit(node)?.nanoseconds;
    const took = nanoseconds === undefined ? '' : ` It took ${formatDuration(nanoseconds / 1e3)}.`;
    const isOnDemand = account === this.scene.tick && this.scene.status?.every === 'demand';
    const demand = isOnDemand ? ', which the game asked for' : '';
    return [reason(say`This is from ${nameOf(account.run)} at ${this.#when(account.run.moment)}${demand}.${took}`)];
  }

  /**
   * When else the selected node ran.
   * @param {Account | undefined} account
   */
  #otherRuns(account) {
    const { history } = this.session;
    if (!history) return [];
    const index = history.indexAt(this.scene.moment), { moments, values } = history, phrases = [];
    if (index < 0) {
      phrases.push(moments.length ? say`It has not run before.` : say`It does not run anywhere in the recording.`);
    } else if (values[index] === 'running') {
      const start = values.findLastIndex((outcome, i) => i < index && outcome !== 'running') + 1;
      phrases.push(say`It has been running since ${this.#when(moments[start])}.`);
    } else if (moments[index] !== account?.run.moment) {
      phrases.push(say`It last ran at ${this.#when(moments[index])}, when it ${VERBS[values[index]]}.`);
    }
    const isShown = index >= 0 && moments[index] === account?.run.moment;
    if (!isShown && index + 1 < moments.length) phrases.push(say`It next runs at ${this.#when(moments[index + 1])}.`);
    return phrases.map(phrase => reason(phrase));
  }

  /**
   * An event, a question or a halt, and what came of it.
   * @param {Account} account
   */
  #message(account) {
    const { run, roots, answers } = account, reasoner = this.#reasoner(account);
    if (run.cause === 'halt') return section('Halt', this.#halt(account, run.brain.nodes[0]));

    const answer = run.result === 'SUCCESS' ? 'an answer' : 'no answer';
    const reasons = [reason(say`${code(run.name)} came at ${this.#when(run.moment)}.`), ...this.#fields(account)];
    if (answers.length) reasons.push(reason(say`The answer was ${reasoner.values(answers)}.`, [], 'success'));
    else if (run.cause === 'question') reasons.push(reason(say`It had ${answer}.`));
    else if (!run.trace.length) reasons.push(reason(say`The brain ignores it.`));
    if (!this.session.node) reasons.push(...reasoner.results(roots));
    return section(run.cause === 'event' ? 'Event' : 'Question', reasons);
  }

  /** @param {Account} account */
  #fields(account) {
    return account.fields.length ? [reason(say`It had ${this.#reasoner(account).values(account.fields)}.`)] : [];
  }

  /** @param {Account} account */
  #faults({ faults }) {
    return faults.map(({ fault, node }) =>
      reason(say`${node ?? 'The run'} had a fault: ${describeFault(fault)}.`, [], 'aborted'));
  }

  /** @param {number} moment */
  #when(moment) {
    return [{ text: this.session.recording.nameOf(moment), moment }];
  }
}
