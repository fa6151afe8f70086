// Sentences whose parts can be code, or links to nodes and moments.

/** @import { TreeNode } from './brain.js' */
/** @import { Recording } from './recording.js' */
/** @import { Outcome } from './trace.js' */

/**
 * @typedef {{ text: string, isCode?: boolean, node?: TreeNode, moment?: number }} Part
 * @typedef {Part[]} Phrase
 * @typedef {{ phrase: Phrase, because: Reason[], outcome?: Outcome }} Reason
 */

/** @type {Record<Outcome, string>} */
export const VERBS = {
  success: 'succeeded',
  failure: 'failed',
  running: 'is running',
  skipped: 'was skipped',
  halted: 'was halted',
  aborted: 'was cut short',
};

/**
 * A tag for template strings. A node becomes its name, as a link.
 * @param {TemplateStringsArray} texts
 * @param {(string | Phrase | TreeNode)[]} inserts
 * @returns {Phrase}
 */
export function say(texts, ...inserts) {
  return texts.flatMap((text, i) => {
    const insert = inserts[i] ?? [];
    if (typeof insert === 'string') return [{ text: text + insert }];
    if (Array.isArray(insert)) return [{ text }, ...insert];
    return [{ text }, { text: insert.name, node: insert, isCode: insert.name === insert.script }];
  }).filter(({ text }) => text);
}

/**
 * @param {string} text
 * @param {TreeNode} [node] to link to
 * @returns {Phrase}
 */
export function code(text, node) {
  return [{ text, isCode: true, node }];
}

/**
 * A moment's name, as a link.
 * @param {Recording} recording
 * @param {number} moment
 * @returns {Phrase}
 */
export function when(recording, moment) {
  return [{ text: recording.nameOf(moment), moment }];
}

/**
 * @param {Phrase[]} phrases
 * @param {string} separator
 * @returns {Phrase}
 */
export function joined(phrases, separator) {
  return phrases.flatMap((phrase, i) => i ? [{ text: separator }, ...phrase] : phrase);
}

/** @param {TreeNode[]} nodes each within the last */
export function trail(nodes) {
  return joined(nodes.map(node => say`${node}`), ' › ');
}

/**
 * @param {Phrase} phrase
 * @param {Reason[]} [because]
 * @param {Outcome} [outcome]
 * @returns {Reason}
 */
export function reason(phrase, because = [], outcome) {
  return { phrase, because, outcome };
}
