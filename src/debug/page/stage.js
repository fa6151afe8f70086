// The map, and where each figure was.

import { Track } from './track.js';

/** @import { Box, FigureLine, MapLine, MovesLine } from './format.js' */

/**
 * @typedef {{ x: number, y: number }} Point
 *
 * @typedef {object} Figure
 * @property {Track<FigureLine>} looks
 * @property {Track<Point | null>} places null while it is off the map
 */

export class Stage {
  /** @type {Track<MapLine>} */ maps = new Track();
  /** @type {Map<string, Figure>} */ figures = new Map();
  #least = { x: Infinity, y: Infinity };
  #most = { x: -Infinity, y: -Infinity };

  get isEmpty() {
    return !this.maps.last && !this.figures.size;
  }

  /**
   * The map's own box, or without a map one round all the places that figures have been.
   * @param {number} moment
   * @returns {Box}
   */
  boundsAt(moment) {
    const { x, y } = this.#least, margin = Math.max(this.#most.x - x, this.#most.y - y, 1) / 20;
    return this.mapAt(moment)
      ?? { x: x - margin, y: y - margin, width: this.#most.x - x + 2 * margin, height: this.#most.y - y + 2 * margin };
  }

  /**
   * @param {number} moment
   * @returns {MapLine | undefined}
   */
  mapAt(moment) {
    return this.maps.at(moment) ?? this.maps.values[0];
  }

  /**
   * @param {number} moment
   * @param {MapLine | FigureLine | MovesLine} line
   */
  add(moment, line) {
    if (line.is === 'map') {
      this.maps.add(moment, line);
    } else if (line.is === 'figure') {
      if (!this.figures.has(line.id)) this.figures.set(line.id, { looks: new Track(), places: new Track() });
      this.figures.get(line.id)?.looks.add(moment, line);
      this.#move(moment, line.id, line.x, line.y);
    } else {
      const { to, gone } = line;
      for (let i = 0; i < to.length; i += 3) this.#move(moment, String(to[i]), Number(to[i + 1]), Number(to[i + 2]));
      for (const id of gone) this.figures.get(String(id))?.places.add(moment, null);
    }
  }

  /** @param {number} moment */
  forgetBefore(moment) {
    this.maps.forgetBefore(moment);
    for (const [id, { looks, places }] of this.figures) {
      looks.forgetBefore(moment);
      places.forgetBefore(moment);
      if (!places.values.some(Boolean)) this.figures.delete(id);
    }
  }

  /**
   * @param {number} moment
   * @param {string} id
   * @param {number} x
   * @param {number} y
   */
  #move(moment, id, x, y) {
    if (!Number.isFinite(x + y)) return;
    this.figures.get(id)?.places.add(moment, { x, y });
    this.#least = { x: Math.min(this.#least.x, x), y: Math.min(this.#least.y, y) };
    this.#most = { x: Math.max(this.#most.x, x), y: Math.max(this.#most.y, y) };
  }
}
