// The explanation, and the selected node's details.

import { byId, html, icon, onClick, setChildren } from './dom.js';
import { say, trail } from './phrases.js';
import { counted } from './values.js';
import { explain } from './why.js';

/** @import { Brain, TreeNode } from './brain.js' */
/** @import { Phrase, Reason } from './phrases.js' */
/** @import { Session } from './session.js' */

/** @param {Phrase} phrase */
function phraseElements(phrase) {
  return phrase.map(({ text, isCode, node, moment }) => {
    const content = isCode ? html('code', {}, text) : text;
    if (!node && moment === undefined) return content;
    return html('a', { href: '#', 'data-node': node?.index, 'data-moment': moment }, content);
  });
}

/**
 * @param {Reason[]} reasons
 * @returns {HTMLElement}
 */
function reasonList(reasons) {
  return html('ul', {}, ...reasons.map(({ phrase, because, outcome }) => html('li', {},
    icon(outcome ?? 'bullet'),
    html('p', {}, ...phraseElements(phrase)),
    because.length > 0 && reasonList(because))));
}

/** @param {[string, string | Node | undefined][]} rows */
function table(rows) {
  return html('dl', {}, ...rows.flatMap(([name, value]) => value ? [html('dt', {}, name), html('dd', {}, value)] : []));
}

/** @param {TreeNode} node */
function nodeDetails({ entry, ports, path }) {
  return html('section', { class: 'details' },
    html('h3', {}, 'Node'),
    entry.description ? html('p', { class: 'description' }, entry.description) : undefined,
    table([
      ['type', entry.type],
      ['tree', entry.tree],
      ...ports.map(([name, text]) => /** @type {[string, Node]} */ ([name, html('code', {}, text)])),
      ['id', entry.id],
      ['source', entry.line ? `${entry.file}:${entry.line}` : entry.file],
      ['within', path.length > 1 ? html('span', {}, ...phraseElements(trail(path.slice(0, -1)))) : ''],
    ]));
}

/** @param {Brain} brain */
function brainDetails({ file, size, tops }) {
  return html('section', { class: 'details' },
    table([['source', file], ['size', `${counted(size, 'node')} in ${counted(tops.length, 'tree')}`]]));
}

export class WhyPanel {
  #element = byId('why');

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.#element.addEventListener('click', event => event.preventDefault());
    onClick(this.#element, 'node', index => session.selectNode(Number(index)));
    onClick(this.#element, 'moment', moment => session.goTo(Number(moment)));
  }

  draw() {
    const { session } = this, { scene, node, brain } = session;
    const { headline, outcome, sections } = scene
      ? explain(session, scene)
      : { headline: say`${node ?? brain?.name ?? ''}`, sections: [] };
    const hint = `Select a node to see ${scene ? 'why it ran, or why not' : 'its details'}.`;
    setChildren(this.#element, [
      html('p', { class: 'headline' },
        scene && icon(outcome ?? 'unticked'), html('span', {}, ...phraseElements(headline))),
      ...sections.filter(({ reasons }) => reasons.length)
        .map(({ title, reasons }) => html('section', {}, html('h3', {}, title), reasonList(reasons))),
      node ? nodeDetails(node) : brain && !scene && brainDetails(brain),
      brain && !node && html('p', { class: 'hint' }, hint),
    ]);
  }
}
