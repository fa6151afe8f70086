// Panning and zooming a picture.

/** @import { ZoomBehavior } from 'd3-zoom' */
/** @import { Box } from './format.js' */

const MARGIN = 24;

export class Camera {
  /** @type {ZoomBehavior<Element, unknown>} */ #zoom = d3.zoom();

  /**
   * @param {Element} element
   * @param {[number, number]} scales the least and the most
   * @param {() => void} onMove
   */
  constructor(element, scales, onMove) {
    this.element = element;
    this.#zoom.scaleExtent(scales).clickDistance(4).on('zoom', onMove);
    d3.select(element).call(this.#zoom).on('dblclick.zoom', null);
  }

  get transform() {
    return d3.zoomTransform(this.element);
  }

  /** What is in view, in the picture's own units. */
  verticalRange() {
    return { top: this.transform.invertY(0), bottom: this.transform.invertY(this.element.clientHeight) };
  }

  /** @param {number} factor */
  zoomBy(factor) {
    this.#zoom.scaleBy(d3.select(this.element), factor);
  }

  /**
   * @param {number} x in the picture's own units
   * @param {number} y
   */
  panBy(x, y) {
    if (x || y) this.#zoom.translateBy(d3.select(this.element), x, y);
  }

  /**
   * Shows all of a box, or its top left if that would take less than the least scale.
   * @param {Box} box
   * @param {number} least
   * @param {number} most
   */
  fit(box, least, most) {
    const { clientWidth: width, clientHeight: height } = this.element;
    const whole = Math.min((width - 2 * MARGIN) / box.width, (height - 2 * MARGIN) / box.height);
    const scale = Math.min(Math.max(whole, least), most);
    const left = Math.max((width - box.width * scale) / 2, MARGIN);
    const top = Math.max((height - box.height * scale) / 2, MARGIN);
    const transform = d3.zoomIdentity.translate(left, top).scale(scale).translate(-box.x, -box.y);
    this.#zoom.transform(d3.select(this.element), transform);
  }

  /**
   * Pans only if part of the box is out of sight, and then leaves some room around it.
   * @param {Box} box
   */
  bringIntoView(box) {
    const { transform } = this, { k } = transform;
    /** @type {(start: number, size: number, room: number, spare: number) => number} */
    const shift = (start, size, room, spare) => {
      const gap = Math.max(Math.min(spare, (room - size) / 2), 0);
      return start < 0 ? gap - start : start + size > room ? Math.max(room - gap - start - size, -start) : 0;
    };
    const { clientWidth: width, clientHeight: height } = this.element;
    this.panBy(shift(transform.applyX(box.x), box.width * k, width, MARGIN) / k,
      shift(transform.applyY(box.y), box.height * k, height, height / 3) / k);
  }
}
