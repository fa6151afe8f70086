// A recording, indexed by moment.
//
// Game time cannot say where the viewer is: it stands still in a turn-based game, and a restore sends it back. So the
// recording is counted in moments. Each frame begins one, and each holds one run at most, with what led up to it.

import { Brain } from './brain.js';
import { Stage } from './stage.js';
import { Track } from './track.js';
import { Unit } from './unit.js';
import { formatClock } from './values.js';

/** @import { Line } from './format.js' */
/** @import { Stamp } from './unit.js' */

export class Recording {
  title = '';
  /** @type {string | undefined} why it ends early, if it does */ cut;
  /** @type {Map<number, Brain>} */ brains = new Map();
  /** @type {Map<string, Unit>} */ units = new Map();
  stage = new Stage();
  first = 0;
  /** Whether game time has passed at all. */
  hasTime = false;

  /** @type {Track<Stamp>} */ #frames = new Track();
  /** @type {Stamp} */ #now = { moment: 0, frame: 0, time: 0 };
  #momentHasRun = false;

  get last() {
    return this.#now.moment;
  }

  /**
   * @param {number} moment
   * @returns {Stamp}
   */
  stampAt(moment) {
    return { frame: 0, time: 0, ...this.#frames.at(moment), moment };
  }

  /** @param {number} moment */
  nameOf(moment) {
    return this.hasTime ? formatClock(this.stampAt(moment).time) : `step ${moment + 1}`;
  }

  /**
   * The last moment of the frame after or before a moment's own.
   * @param {number} moment
   * @param {number} direction 1 or -1
   */
  neighbouringFrame(moment, direction) {
    const next = this.#frames.indexAt(moment) + direction + 1;
    return (this.#frames.moments[next] ?? (next < 0 ? 0 : Infinity)) - 1;
  }

  /** @param {Line} line */
  add(line) {
    switch (line.is) {
      case 'recording':
        this.title = line.title ?? '';
        break;
      case 'cut':
        this.cut = line.why;
        break;
      case 'brain':
        if (!this.brains.has(line.brain)) this.brains.set(line.brain, new Brain(line));
        break;
      case 'frame':
        this.#beginFrame(line.frame, line.time);
        break;
      case 'unit':
        if (!this.units.has(line.unit)) this.units.set(line.unit, new Unit(line.unit));
        this.units.get(line.unit)?.describe(this.#afterRun(), line, /** @type {Brain} */ (this.brains.get(line.brain)));
        break;
      case 'keys':
        this.units.get(line.unit)?.write(this.#afterRun(), line.set, 'game');
        break;
      case 'run':
        this.units.get(line.unit)?.run(this.#afterRun(), line);
        this.#momentHasRun = true;
        break;
      case 'gone':
        this.units.get(line.unit)?.leave(this.#afterRun(), line.despawned);
        break;
      case 'hit':
        this.units.get(line.unit)?.marks.add(this.last, { kind: 'hit', text: '' });
        break;
      case 'map':
      case 'figure':
      case 'moves':
        this.stage.add(this.last, line);
        break;
    }
  }

  /** @param {number} moment */
  forgetBefore(moment) {
    this.first = moment;
    this.#frames.forgetBefore(moment);
    this.stage.forgetBefore(moment);
    for (const unit of this.units.values()) {
      unit.forgetBefore(moment);
      const isOver = unit.statuses.values.every(({ state }) => state === 'despawned' || state === 'unrecorded');
      if (isOver) this.units.delete(unit.id);
    }
  }

  /**
   * @param {number} frame
   * @param {number} time
   */
  #beginFrame(frame, time) {
    const old = this.#frames.last;
    if (old && time > old.time) this.hasTime = true;
    this.#now = { moment: old || this.#momentHasRun ? this.last + 1 : 0, frame, time };
    this.#momentHasRun = false;
    this.#frames.add(this.last, this.#now);
  }

  /** The stamp for something that is no part of the last run. */
  #afterRun() {
    if (this.#momentHasRun) this.#now = { ...this.#now, moment: this.last + 1 };
    this.#momentHasRun = false;
    return this.#now;
  }
}
