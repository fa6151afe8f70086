// Messages over the tree.

import { byId, html, icon } from './dom.js';

const MOST_NOTICES = 4, INFO_MS = 4e3;

/**
 * Information goes away by itself; the others stay until they are closed.
 * @param {string} text
 * @param {'info' | 'warning' | 'error'} kind
 */
export function showNotice(text, kind) {
  const list = byId('notices'), close = html('button', { class: 'tool', title: 'Close' }, icon('close'));
  const notice = html('div', { class: `notice ${kind}` }, html('p', {}, text), close);
  close.addEventListener('click', () => notice.remove());
  if (kind === 'info') setTimeout(() => notice.remove(), INFO_MS);
  list.append(notice);
  if (list.children.length > MOST_NOTICES) list.firstElementChild?.remove();
}
