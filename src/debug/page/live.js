// The connection to a running game.

import { parseLines } from './lines.js';
import { showNotice } from './notices.js';
import { Recording } from './recording.js';

/** @import { Command, HitLine, Line, LiveLine } from './format.js' */
/** @import { TreeNode } from './brain.js' */
/** @import { Session } from './session.js' */

/** How much of the stream is kept, in characters. Beyond it the oldest quarter is forgotten. */
const MOST_KEPT = 48e6;
const POLL_TIMEOUT_MS = 10e3, RETRY_MS = 1e3;

export class Live {
  /** @type {LiveLine | undefined} */ status;
  /** @type {'connecting' | 'connected' | 'lost' | 'refused'} */ connection = 'connecting';

  #headers = { 'X-Larch-Token': new URLSearchParams(location.search).get('token') ?? '' };
  /** @type {{ moment: number, size: number }[]} what each poll brought */ #kept = [];
  #keptSize = 0;
  #sending = Promise.resolve();
  #query = '';

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
  }

  /** @param {string | undefined} unit */
  isHeld(unit) {
    return this.status?.units.find(each => each.unit === unit)?.held
      ?? this.session.recording.units.get(unit ?? '')?.statuses.last?.state === 'held';
  }

  /**
   * Those that apply to the selected unit.
   * @param {TreeNode} node
   */
  breakpointsAt({ brain, index }) {
    return (this.status?.breakpoints ?? []).filter(({ brain: number, node, unit }) =>
      node === index && number === brain.number && (unit === null || unit === this.session.unitId));
  }

  /**
   * Commands go one after another, so that the game gets them in order.
   * @param {Command} command
   */
  send(command) {
    this.#sending = this.#sending.then(async () => {
      const headers = { ...this.#headers, 'Content-Type': 'application/json' };
      const signal = AbortSignal.timeout(POLL_TIMEOUT_MS);
      const response = await fetch('/command', { method: 'POST', headers, body: JSON.stringify(command), signal });
      if (!response.ok) showNotice(`The game refused that: ${await response.text() || response.status}`, 'error');
    }).catch(() => showNotice('The command did not reach the game.', 'error'));
  }

  /** @param {string} text narrows the game's list of units */
  find(text) {
    this.#query = text;
    this.send({ do: 'find', text });
  }

  /** Polls for as long as the page is open. No timer is in the way, since a hidden tab's timers are slowed down. */
  async attach() {
    for (;;) {
      const text = await this.#poll();
      if (text) this.#receive(text);
      this.session.recordingGrew();
      if (!text) await new Promise(resolve => setTimeout(resolve, RETRY_MS));
    }
  }

  async #poll() {
    const { session = 0, next = 0 } = this.status ?? {};
    try {
      const signal = AbortSignal.timeout(POLL_TIMEOUT_MS);
      const response = await fetch(`/poll?session=${session}&since=${next}`, { headers: this.#headers, signal });
      const text = await response.text();
      this.connection = response.ok ? 'connected' : [401, 403].includes(response.status) ? 'refused' : 'lost';
      return response.ok ? text : '';
    } catch {
      this.connection = 'lost';
      return '';
    }
  }

  /** @param {string} text */
  #receive(text) {
    for (const line of parseLines(text)) this.#take(line);
    const { recording } = this.session;
    this.#kept.push({ moment: recording.last, size: text.length });
    this.#keptSize += text.length;
    if (this.#keptSize <= MOST_KEPT) return;
    for (const { size } of this.#kept.splice(0, Math.ceil(this.#kept.length / 4))) this.#keptSize -= size;
    recording.forgetBefore(this.#kept[0]?.moment ?? recording.last);
  }

  /** @param {Line} line */
  #take(line) {
    if (line.is === 'live') {
      // There is no session until the game has taken a step.
      if (line.fresh && line.session) this.#startOver();
      this.status = line;
    }
    this.session.recording.add(line);
    if (line.is === 'hit') this.#showHit(line);
    if (line.is === 'notice') showNotice(line.text, line.error ? 'error' : 'info');
  }

  #startOver() {
    const { session } = this;
    if (session.recording.units.size) showNotice('The page lost touch, so its timeline starts over.', 'info');
    session.recording = new Recording();
    session.follow();
    this.#kept = [];
    this.#keptSize = 0;
    this.find(this.#query);
    if (session.unitId) this.send({ do: 'watch', unit: session.unitId, on: true });
  }

  /** @param {HitLine} hit */
  #showHit({ unit, brain, node }) {
    const { session } = this, { unitId, recording } = session;
    // One breakpoint may stop a whole pack. The user stays with the first.
    if (unit !== unitId && session.unit?.statuses.last?.state === 'held') return;
    session.selectUnit(unit);
    session.selectNode(recording.brains.get(brain)?.nodes[node]);
    session.follow();
  }
}
