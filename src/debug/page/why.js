// The answers to "why did this node do that?", "why did it not run?" and "what is this unit doing?".

import { VERBS, code, joined, reason, say, trail, when } from './phrases.js';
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
 * A halt does not say what it is for, but what next becomes of the unit does.
 * @param {Run} run
 * @param {Status} next
 */
function purposeOfHalt(run, { state, brain }) {
  if (state === 'despawned') return ', to despawn the unit';
  if (brain !== run.brain) return ', to swap or reload the brain';
  return state === 'disabled' ? ', to disable the unit' : '';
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
    const missing = section('Missing', this.#missing(account));
    if (missing.reasons.length && !outcome) {
      return {
        headline: say`What became of ${node} was not recorded.`,
        sections: [section('The unit', this.#hindrance()), missing],
      };
    }
    return {
      headline: say`${node} ${outcome ? VERBS[outcome] : 'was not ticked'}.`,
      outcome,
      sections: [
        section('The unit', this.#hindrance()),
        ...account ? this.#nodeIn(account, node) : [section(outcome ? 'Why' : 'Why not', this.#neverRun(node))],
        missing,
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
        section('Missing', this.#missing(tick)),
        section('When', this.#schedule()),
      ],
    };
  }

  #summary() {
    const { unit: { name }, status, activity, latest, tick } = this.scene;
    const places = joined((activity?.nodes ?? []).map(node => trail(node.landmarks)), '; ');
    if (!status) return say`${name} is not in the recording yet.`;
    if (this.#missing(tick).length) {
      return tick ? say`The last tick of ${name} gave ${tick.run.result}.` : say`${name} has no tick recorded yet.`;
    }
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
      : [section('How its last tick ended', reasoner.results(tick.roots.filter(root => !root.isAside)))];
  }

  /**
   * Why the recording does not tell all of a run.
   * @param {Account | undefined} account
   */
  #missing(account) {
    if (this.scene.brain.isUntraced) {
      return [reason(say`The brain was loaded ${code('untraced')}, so only its results and keys are recorded.`)];
    }
    return account?.run.cut ? [reason(say`This run was too long to record whole.`)] : [];
  }

  /** @param {Account} account */
  #reasoner(account) {
    return new Reasoner(account, this.session);
  }

  /**
   * @param {Account} account
   * @param {TreeNode} node
   */
  #nodeIn(account, node) {
    const reasoner = this.#reasoner(account), visits = account.visits.get(node) ?? [], last = visits.at(-1);
    const halt = account.halts.get(node), startedAgain = halt && last && last.place > halt.place;
    const title = startedAgain ? 'Why it was halted, and began anew' : 'Why it was halted';
    const sections = halt ? [section(title, this.#halt(account, node))] : [];
    if (!last) {
      if (!halt) sections.push(section('Why not', reasoner.obstaclesTo(node)));
    } else if (visits.length > 1) {
      sections.push(section('Why', [reason(say`It was ticked ${tally(visits)}.`, reasoner.results(visits))]));
    } else if (!halt || startedAgain || last.outcome === 'running') {
      sections.push(section('Why', reasoner.causes(last)));
    }
    if (last) sections.push(section('Why it was ticked', reasoner.wayTo(last)));
    if (node.top !== this.scene.brain.main) sections.push(this.#message(account));
    return sections;
  }

  /**
   * @param {Account} account
   * @param {TreeNode} node
   */
  #halt(account, node) {
    const { run } = account;
    if (run.cause === 'halt') return [reason(this.#haltByGame(run))];
    const reasoner = this.#reasoner(account), halt = account.halts.get(node);
    const inTree = halt ? reasoner.haltOf(node, halt) : [];
    if (inTree.length) return inTree;
    const interrupt = [...account.visits.values()].flat().find(visit => visit.node.type === 'Interrupt');
    if (!interrupt) return this.#faults(account);
    const phrase = say`On ${nameOf(run)}, ${interrupt.node} halted the main tree.`;
    return [reason(phrase, [...this.#fields(account), ...reasoner.wayTo(interrupt)])];
  }

  /** @param {Run} run */
  #haltByGame(run) {
    const { statuses, running } = this.scene.unit;
    if (running.at(run.moment)?.length) return say`A reload of the brain halted the branches that could not carry on.`;
    // The recorder sees disabling before the halt, and other changes by the end of the next step.
    const index = statuses.indexAt(run.moment) + (statuses.at(run.moment)?.state === 'disabled' ? 0 : 1);
    const isSoon = this.session.recording.stampAt(statuses.moments[index]).frame <= run.frame + 1;
    const next = statuses.values[isSoon ? index : -1];
    return say`The game halted the whole tree${next ? purposeOfHalt(run, next) : ''}.`;
  }

  /** When the unit got the brain that it has, if it had another before. */
  #changeOfBrain() {
    const { unit: { statuses }, brain, moment } = this.scene;
    const last = statuses.values.findLastIndex((each, i) => statuses.moments[i] <= moment && each.brain !== brain);
    return last < 0 ? undefined : statuses.moments[last + 1];
  }

  /**
   * For a node whose tree has no run to show.
   * @param {TreeNode} node
   */
  #neverRun({ top }) {
    if (top !== this.scene.brain.main) {
      return [reason(say`It is in ${top}, which is no part of a tick. That tree runs only for its event or question.`)];
    }
    const change = this.#changeOfBrain();
    return [reason(change === undefined
      ? say`No tick of this tree has been recorded up to here.`
      : say`The brain was swapped or reloaded by ${this.#when(change)}, and has not ticked since.`)];
  }

  /** What keeps the whole unit from ticking. */
  #hindrance() {
    const { status, unit } = this.scene;
    if (!status) return [reason(say`It first appears at ${this.#when(unit.statuses.moments[0])}.`)];
    if (status.state !== 'active') return [reason(say`${STATES[status.state]}`)];
    return status.every === 'demand' && !this.scene.tick && this.scene.brain.main
      ? [reason(say`The unit ticks only on demand, so it waits for the game to ask.`)]
      : [];
  }

  #schedule() {
    const { status, tick, activity } = this.scene, phrases = [];
    if (activity?.nodes.length) {
      const doubt = activity.inherited ? ' or earlier' : '';
      phrases.push(say`It has been at this since ${this.#when(activity.since)}${doubt}.`);
    }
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
    const { unit, brain, moment } = this.scene, { outcomes, starts } = history;
    const index = outcomes.indexAt(moment), { moments, values } = outcomes, phrases = [];
    if (index < 0) {
      const hasOthers = unit.statuses.values.some(status => status.brain !== brain);
      const scope = hasOthers ? 'the recording of this version of the brain' : 'the recording';
      phrases.push(moments.length ? say`It does not run earlier in ${scope}.` : say`It is not ticked in ${scope}.`);
    } else if (values[index] === 'running') {
      const start = starts.at(moment);
      phrases.push(start === undefined
        ? say`It has been running since before ${this.#when(moments[0])}.`
        : say`It has been running since ${this.#when(start)}.`);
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
    else reasons.push(...this.#waiters(account));
    if (!this.session.node) reasons.push(...reasoner.results(roots));
    return section(run.cause === 'event' ? 'Event' : 'Question', reasons);
  }

  /**
   * A node that waits for an event hears it without being ticked.
   * @param {Account} account
   */
  #waiters({ run: { brain, name, runningBefore }, roots }) {
    const waiters = runningBefore.map(index => brain.nodes[index])
      .filter(node => node.type === 'WaitForEvent' && node.port('event') === name);
    if (!waiters.length && !roots.length && !brain.isUntraced) return [reason(say`No node ran or waited for it.`)];
    return waiters.map(node => reason(say`${node} was waiting for it.`));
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
    return when(this.session.recording, moment);
  }
}
