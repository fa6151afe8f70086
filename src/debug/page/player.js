// Moving through the recording: playing, stepping and jumping.

import { byId, setAttributes, setText } from './dom.js';
import { counted } from './values.js';

/** @import { Session } from './session.js' */

/** In µs of play: the most that one step of the game takes, and what a run takes where game time stands still. */
const LONGEST_WAIT = 1e6, TIMELESS_RUN = 4e5;

export class Player {
  #speed = byId('speed', HTMLSelectElement);
  /** µs that have been played and are not yet used up by a move. */
  #credit = 0;
  /** @type {number | undefined} */ #lastDrawn;

  /**
   * @param {Session} session
   * @param {boolean} isLive
   */
  constructor(session, isLive) {
    this.session = session;
    this.isLive = isLive;
  }

  toggle() {
    const { session } = this;
    if (session.following) {
      this.goTo(session.moment);
      return;
    }
    const { first, last } = session.recording;
    if (!session.playing && session.moment === last && !this.isLive) session.goTo(first);
    session.playing = !session.playing;
    session.redraw();
  }

  /** @param {number} direction 1 or -1 */
  changeSpeed(direction) {
    this.#speed.selectedIndex = Math.min(Math.max(this.#speed.selectedIndex + direction, 0), this.#speed.length - 1);
  }

  /** @param {number | undefined} moment */
  goTo(moment) {
    this.session.playing = false;
    this.session.goTo(moment);
    this.session.redraw();
  }

  goToEnd() {
    if (this.isLive) this.session.follow();
    else this.goTo(this.session.recording.last);
  }

  /** @param {number} direction */
  stepRun(direction) {
    const { unit, moment } = this.session;
    if (unit) this.goTo(unit.runs.neighbour(moment, direction));
    else this.stepFrame(direction);
  }

  /** @param {number} direction */
  stepMark(direction) {
    this.goTo(this.session.unit?.marks.neighbour(this.session.moment, direction));
  }

  /** @param {number} direction */
  stepFrame(direction) {
    const { recording, moment } = this.session;
    this.goTo(Math.min(recording.neighbouringFrame(moment, direction), recording.last));
  }

  /** @param {number} share of the whole recording */
  leap(share) {
    const { recording: { first, last }, moment } = this.session;
    this.goTo(moment + Math.sign(share) * Math.ceil(Math.abs(share) * (last - first)));
  }

  /** It must be drawn before the other views, since it moves the moment. */
  draw() {
    const { session } = this, now = performance.now();
    if (session.playing) this.#advance((now - (this.#lastDrawn ?? now)) * 1e3 * Number(this.#speed.value));
    this.#lastDrawn = session.playing ? now : undefined;

    const isMoving = session.playing || session.following, { recording, moment } = session;
    setAttributes(byId('play'), { 'aria-pressed': String(isMoving) });
    setAttributes(byId('play-icon', SVGUseElement), { href: isMoving ? '#icon-pause' : '#icon-play' });
    setText(byId('clock'), recording.nameOf(moment));
    setText(byId('frame'), `frame ${recording.stampAt(moment).frame}`);
    const runs = session.unit?.runs, place = ((runs?.indexAt(moment) ?? 0) + 1).toLocaleString('en');
    setText(byId('run-count'), runs ? `${place} of ${counted(runs.values.length, 'run')}` : '');
  }

  /** @param {number} played */
  #advance(played) {
    const { session } = this, { recording } = session;
    let { moment } = session;
    this.#credit += Math.min(played, 64 * LONGEST_WAIT);
    while (moment < recording.last) {
      const { next, cost } = this.#stepFrom(moment);
      if (cost > this.#credit) break;
      this.#credit -= cost;
      moment = next;
    }
    session.goTo(moment);
    if (moment < recording.last) return;
    this.#credit = 0;
    session.playing = false;
    if (this.isLive) session.follow();
  }

  /** @param {number} moment */
  #stepFrom(moment) {
    const { recording, unit } = this.session;
    if (!recording.hasTime) return { next: unit?.runs.neighbour(moment, 1) ?? recording.last, cost: TIMELESS_RUN };
    const elapsed = recording.stampAt(moment + 1).time - recording.stampAt(moment).time;
    return { next: moment + 1, cost: Math.min(Math.max(elapsed, 0), LONGEST_WAIT) };
  }
}
