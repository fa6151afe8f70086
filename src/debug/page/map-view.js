// The game's map, with its figures where they were at the moment.

import { Camera } from './camera.js';
import { Canvas, colour, seriesColour } from './canvas.js';
import { byId } from './dom.js';

/** @import { FigureLine, Shape } from './format.js' */
/** @import { Session } from './session.js' */
/** @import { Figure, Point } from './stage.js' */
/** @import { UnitList } from './unit-list.js' */

/** @typedef {Point & { figure: Figure, look: FigureLine }} Dot A figure where it is on the canvas. */

const PADDING = 3, REACH = 12, TRAIL_LENGTH = 24, ROOM_FOR_A_NAME = 120 * 120, WIDEST_AT_THE_SIDE = 2.5;

export class MapView {
  #panel = byId('map-panel');
  /** @type {Dot[]} */ #dots = [];
  /** @type {Figure | undefined} */ #hovered;
  #scale = 1;
  #origin = { x: 0, y: 0 };

  /**
   * @param {Session} session
   * @param {UnitList} list
   */
  constructor(session, list) {
    const element = byId('map', HTMLCanvasElement);
    this.session = session;
    this.canvas = new Canvas(element, () => session.redraw());
    this.camera = new Camera(element, [1, 64], () => session.redraw());
    const unitOf = (/** @type {Dot} */ { look: { unit } }) => unit && list.canPick(unit) ? unit : undefined;

    element.addEventListener('click', event => {
      // Clicking again goes on to the next of those that stand in one place.
      const units = this.#dotsNear(event).map(unitOf).filter(unit => unit !== undefined);
      if (units.length) list.pick(units[(units.indexOf(session.unitId ?? '') + 1) % units.length]);
    });
    element.addEventListener('pointermove', event => {
      const near = this.#dotsNear(event);
      element.classList.toggle('pickable', near.some(unitOf));
      this.#hover(near[0]?.figure);
    });
    element.addEventListener('pointerleave', () => this.#hover(undefined));
  }

  /** A large map stands above the tree, and a small one above the units. */
  toggleSize() {
    byId(this.#panel.closest('#left') ? 'centre' : 'left').prepend(this.#panel);
  }

  draw() {
    const { recording, moment, unitId } = this.session, { stage } = recording, { transform } = this.camera;
    if (stage.isEmpty) return;
    const { canvas } = this, { width, height } = canvas, bounds = stage.boundsAt(moment);
    const proportions = stage.mapAt(moment) ? bounds.width / bounds.height : 1;
    // A long strip would be too small to use at the side.
    if (this.#panel.hidden && proportions > WIDEST_AT_THE_SIDE) this.toggleSize();
    this.#panel.hidden = false;
    canvas.element.style.setProperty('--proportions', String(Math.min(Math.max(proportions, 0.9), 4)));
    if (!canvas.begin(this.session.scene, recording, recording.last, moment, unitId, transform, this.#hovered)) return;

    const fitted = Math.min((width - 2 * PADDING) / bounds.width, (height - 2 * PADDING) / bounds.height);
    this.#scale = fitted * transform.k;
    this.#origin = {
      x: transform.applyX(width / 2 - (bounds.x + bounds.width / 2) * fitted),
      y: transform.applyY(height / 2 - (bounds.y + bounds.height / 2) * fitted),
    };
    this.#paintShape({ ...bounds, kind: 'wall' }, 'ground');
    for (const shape of stage.mapAt(moment)?.shapes ?? []) this.#paintShape(shape, shape.kind);

    this.#dots = [];
    for (const figure of stage.figures.values()) {
      const place = figure.places.at(moment), look = place && figure.looks.at(moment);
      if (place && look) this.#dots.push({ ...this.#project(place), figure, look });
    }
    this.#paintFigures();
  }

  /** @param {Point} point */
  #project({ x, y }) {
    return { x: this.#origin.x + x * this.#scale, y: this.#origin.y + y * this.#scale };
  }

  /**
   * @param {Shape} shape
   * @param {string} fill
   */
  #paintShape(shape, fill) {
    const { context } = this.canvas, { x, y } = this.#project(shape);
    const width = shape.width * this.#scale, height = shape.height * this.#scale;
    context.beginPath();
    const across = Math.abs(width / 2), down = Math.abs(height / 2);
    if (shape.kind === 'spot') context.ellipse(x + width / 2, y + height / 2, across, down, 0, 0, 2 * Math.PI);
    else context.rect(x, y, width, height);
    context.fillStyle = colour(fill);
    context.fill();
    if (!shape.label || context.measureText(shape.label).width > width + 4) return;
    context.fillStyle = colour('faint');
    context.textAlign = 'center';
    context.fillText(shape.label, x + width / 2, y + Math.min(height / 2, 9));
  }

  #paintFigures() {
    const { context, width, height } = this.canvas, { unitId } = this.session;
    const inView = this.#dots.filter(({ x, y }) => x >= 0 && y >= 0 && x <= width && y <= height);
    const radius = inView.length > 500 ? 2 : Math.min(Math.max(this.#scale / 2, 3.5), 7);
    const selected = this.#dots.find(({ look }) => look.unit === unitId);
    if (selected) this.#paintTrail(selected);

    context.lineWidth = 1;
    context.strokeStyle = colour('ground');
    for (const { x, y, look } of inView) {
      context.beginPath();
      // Those without a brain, such as players, are square.
      if (look.unit) context.arc(x, y, radius, 0, 2 * Math.PI);
      else context.rect(x - radius, y - radius, 2 * radius, 2 * radius);
      context.fillStyle = seriesColour(look.team);
      context.fill();
      if (radius > 2) context.stroke();
    }
    if (selected) {
      context.beginPath();
      context.arc(selected.x, selected.y, radius + 3, 0, 2 * Math.PI);
      context.lineWidth = 2;
      context.strokeStyle = colour('text');
      context.stroke();
    }
    const hasRoomForNames = inView.length * ROOM_FOR_A_NAME <= width * height;
    for (const dot of inView) {
      if (dot === selected || dot.figure === this.#hovered || hasRoomForNames) this.#paintName(dot, radius);
    }
  }

  /** @param {Dot} dot */
  #paintTrail({ figure: { places }, look }) {
    const { context } = this.canvas, end = places.indexAt(this.session.moment) + 1;
    context.beginPath();
    for (const place of places.values.slice(Math.max(end - TRAIL_LENGTH, 0), end)) {
      if (place) context.lineTo(this.#project(place).x, this.#project(place).y);
      else context.beginPath();
    }
    context.lineWidth = 1.5;
    context.strokeStyle = seriesColour(look.team);
    context.stroke();
  }

  /**
   * @param {Dot} dot
   * @param {number} radius
   */
  #paintName({ x, y, look }, radius) {
    const { context, width } = this.canvas, name = look.name || `#${look.id}`;
    const half = context.measureText(name).width / 2 + 2;
    const middle = Math.min(Math.max(x, half), width - half), line = y + (y < 28 ? 1 : -1) * (radius + 10);
    context.textAlign = 'center';
    context.lineJoin = 'round';
    context.lineWidth = 3;
    context.strokeStyle = colour('ground');
    context.strokeText(name, middle, line);
    context.fillStyle = colour('text');
    context.fillText(name, middle, line);
  }

  /** @param {MouseEvent} event */
  #dotsNear({ offsetX, offsetY }) {
    const distance = (/** @type {Dot} */ { x, y }) => Math.hypot(x - offsetX, y - offsetY);
    const near = this.#dots.filter(dot => distance(dot) <= REACH).sort((a, b) => distance(a) - distance(b));
    return near.filter(dot => distance(dot) <= distance(near[0]) + 2);
  }

  /** @param {Figure | undefined} figure */
  #hover(figure) {
    if (figure !== this.#hovered) this.session.redraw();
    this.#hovered = figure;
  }
}
