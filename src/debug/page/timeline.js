// The strip to scrub in. Its lanes show the unit's marks, what it was at, and the selected node's results.

import { Canvas, colour, fitText, seriesColour } from './canvas.js';
import { byId, setAttributes } from './dom.js';

/** @import { Player } from './player.js' */
/** @import { Session } from './session.js' */
/** @import { Outcome } from './trace.js' */
/** @import { Track } from './track.js' */
/** @import { Mark, Unit } from './unit.js' */

const LANES = {
  ruler: { top: 0, height: 16 },
  marks: { top: 17, height: 12 },
  activity: { top: 32, height: 22 },
  node: { top: 57, height: 14 },
};
const RULER_SPACING = 130, NARROWEST_LABEL = 30, MARK_REACH = 5, FEWEST_MOMENTS = 10;
/** Red and green would read as results. */
const NEUTRAL_SERIES = [0, 3, 4, 5, 6];

/** @type {Record<Mark['kind'], Path2D>} from the least important to the most */
const MARK_SHAPES = {
  branch: new Path2D('M-.5 7h1v8h-1z'),
  halt: new Path2D('M-3.5 2.5h7v7h-7z'),
  event: new Path2D('M0 1l5 5-5 5-5-5z'),
  question: new Path2D('M-4 6a4 4 0 1 0 8 0a4 4 0 1 0-8 0M-2 6a2 2 0 1 1 4 0a2 2 0 1 1-4 0'),
  hit: new Path2D('M-5 6a5 5 0 1 0 10 0a5 5 0 1 0-10 0'),
  fault: new Path2D('M0 0l6 11h-12z'),
};

/** @type {Record<Outcome, number>} Heights as shares of the lane, so that results differ by more than colour. */
const BAR_HEIGHTS = { success: 1, running: 0.65, failure: 0.3, skipped: 0.15, halted: 1, aborted: 1 };

export class Timeline {
  #element = byId('timeline');
  #playhead = byId('playhead');
  /** @type {{ start: number, span: number } | undefined} the moments in view, while that is not all of them */ #zoomed;
  #shownMoment = -1;

  /**
   * @param {Session} session
   * @param {Player} player
   */
  constructor(session, player) {
    this.session = session;
    this.canvas = new Canvas(byId('lanes', HTMLCanvasElement), () => session.redraw());
    const element = this.#element;
    element.addEventListener('pointerdown', event => {
      element.setPointerCapture(event.pointerId);
      player.goTo(this.#markNear(event)?.moment ?? this.#momentAt(event.offsetX));
    });
    element.addEventListener('pointermove', event => {
      if (element.hasPointerCapture(event.pointerId)) player.goTo(this.#momentAt(event.offsetX));
      else element.title = this.#tooltip(event);
    });
    element.addEventListener('wheel', event => this.#wheel(event), { passive: false });
  }

  draw() {
    const { moment, recording, unit, history } = this.session;
    if (this.#zoomed && moment !== this.#shownMoment) {
      const { start, span } = this.#view;
      if (moment < start || moment >= start + span) this.#zoomed.start = moment - span / 2;
    }
    this.#shownMoment = moment;
    this.#playhead.style.translate = `${this.#xOf(moment + 0.5)}px`;
    setAttributes(this.#element, {
      'aria-valuemin': recording.first,
      'aria-valuemax': recording.last,
      'aria-valuenow': moment,
      'aria-valuetext': recording.nameOf(moment),
    });

    if (!this.canvas.begin(this.#view.start, this.#view.span, recording, unit, unit?.marks.last, history)) return;
    this.#paintRuler();
    if (unit) this.#paintActivities(unit);
    if (unit) this.#paintMarks(unit);
    if (history) this.#paintOutcomes(history.outcomes);
    else this.#paintHint();
  }

  get #view() {
    const { first, last } = this.session.recording, all = last - first + 1;
    const span = Math.min(this.#zoomed?.span ?? all, all);
    return { start: Math.min(Math.max(this.#zoomed?.start ?? first, first), last + 1 - span), span };
  }

  /** @param {number} moment */
  #xOf(moment) {
    const { start, span } = this.#view;
    return (moment - start) / span * this.canvas.width;
  }

  /** @param {number} x */
  #momentAt(x) {
    const { start, span } = this.#view;
    return Math.floor(start + x / this.canvas.width * span);
  }

  /**
   * Goes through the values of a track that are in view, with their sides. Of those that start in one pixel it takes
   * only the last, so the cost depends on the width and not on the length of the recording.
   * @template T
   * @param {Track<T>} track
   * @param {(value: T, left: number, right: number, moment: number) => void} paint
   */
  #eachInView(track, paint) {
    const { width } = this.canvas, { moments, values } = track;
    for (let i = Math.max(track.indexAt(this.#momentAt(0)), 0); i < moments.length; i++) {
      const left = Math.max(Math.floor(this.#xOf(moments[i])), 0);
      if (left >= width) break;
      i = Math.max(i, track.indexAt(this.#momentAt(left + 1) - 1));
      paint(values[i], left, Math.min(this.#xOf(moments[i + 1] ?? Infinity), width), moments[i]);
    }
  }

  #paintRuler() {
    const { context, width } = this.canvas;
    let previous = '';
    for (let x = 0; x < width - RULER_SPACING / 2; x += RULER_SPACING) {
      const moment = this.#momentAt(x), text = this.session.recording.nameOf(moment);
      if (text === previous) continue;
      previous = text;
      const left = Math.max(Math.round(this.#xOf(moment)), 0);
      context.fillStyle = colour('line');
      context.fillRect(left, 2, 1, LANES.ruler.height - 3);
      context.fillStyle = colour('faint');
      context.fillText(text, left + 4, LANES.ruler.height / 2 + 1);
    }
    context.fillStyle = colour('sunken');
    for (const { top, height } of [LANES.activity, LANES.node]) context.fillRect(0, top, width, height);
  }

  /** @param {Unit} unit */
  #paintActivities(unit) {
    const { context } = this.canvas, { top, height } = LANES.activity;
    this.#eachInView(unit.activities, (activity, left, right) => {
      const [node] = activity.nodes;
      if (!node) return;
      context.fillStyle = seriesColour(NEUTRAL_SERIES[node.index % NEUTRAL_SERIES.length]);
      context.globalAlpha = activity.running ? 0.5 : 0.25;
      context.fillRect(left, top, Math.max(Math.floor(right) - left - Number(right - left > 4), 1), height);
      context.globalAlpha = 1;
      if (right - left < NARROWEST_LABEL) return;
      context.fillStyle = colour('text');
      context.fillText(fitText(context, node.whereabouts, right - left - 8).text, left + 4, top + height / 2 + 1);
    });
  }

  /**
   * Every mark in view is looked at, so that one fault among thousands of events still shows.
   * @param {Unit} unit
   */
  #paintMarks({ marks }) {
    const { context, width } = this.canvas, { start, span } = this.#view;
    const columns = new Map(Object.keys(MARK_SHAPES).map(kind => [kind, /** @type {Set<number>} */ (new Set())]));
    for (let i = marks.indexAt(start - 1) + 1; marks.moments[i] < start + span; i++) {
      columns.get(marks.values[i].kind)?.add(Math.floor((marks.moments[i] + 0.5 - start) / span * width) + 0.5);
    }
    for (const [kind, shape] of Object.entries(MARK_SHAPES)) {
      context.fillStyle = colour(`mark-${kind}`);
      for (const x of columns.get(kind) ?? []) {
        context.translate(x, LANES.marks.top);
        context.fill(shape);
        context.translate(-x, -LANES.marks.top);
      }
    }
  }

  /** @param {Track<Outcome>} history */
  #paintOutcomes(history) {
    const { context } = this.canvas, { top, height } = LANES.node;
    this.#eachInView(history, (outcome, left, right, moment) => {
      const end = outcome === 'running' ? right : this.#xOf(moment + 1), bar = BAR_HEIGHTS[outcome] * height;
      context.fillStyle = colour(outcome);
      if (end >= 0) context.fillRect(left, top + height - bar, Math.max(end - left, 2), bar);
    });
  }

  #paintHint() {
    const { context } = this.canvas, { top, height } = LANES.node;
    context.fillStyle = colour('faint');
    context.fillText('Select a node to see here when it ran', 4, top + height / 2 + 1);
  }

  /** @param {PointerEvent} event */
  #markNear({ offsetX, offsetY }) {
    const marks = this.session.unit?.marks;
    if (!marks || offsetY < LANES.marks.top || offsetY >= LANES.activity.top) return undefined;
    const index = marks.indexAt(this.#momentAt(offsetX));
    const distance = (/** @type {number} */ moment) => Math.abs(this.#xOf(moment + 0.5) - offsetX);
    const [moment] = marks.moments.slice(Math.max(index, 0), index + 2).sort((a, b) => distance(a) - distance(b));
    return distance(moment) <= MARK_REACH ? { moment, marks: marks.between(moment - 1, moment) } : undefined;
  }

  /** @param {PointerEvent} event */
  #tooltip(event) {
    const { recording, unit } = this.session, near = this.#markNear(event);
    const moment = near?.moment ?? this.#momentAt(event.offsetX);
    const texts = near?.marks.map(({ kind, text }) => `${kind} ${text}`.trim())
      ?? unit?.activities.at(moment)?.nodes.map(node => node.whereabouts) ?? [];
    return [recording.nameOf(moment), ...texts].join('\n');
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    const { first, last } = this.session.recording, { start, span } = this.#view, { width } = this.canvas;
    const lines = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30;
    const wanted = Math.max(span * 2 ** (event.deltaY * lines / 300), FEWEST_MOMENTS);
    const shift = (span - wanted) * event.offsetX / width + event.deltaX * lines * span / width;
    this.#zoomed = wanted > last - first ? undefined : { start: start + shift, span: wanted };
    this.session.redraw();
  }
}
