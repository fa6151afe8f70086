// A canvas that fills its box at the screen's resolution, and takes its colours from the style sheet.

export const FONT = 'system-ui, sans-serif';

export class Canvas {
  width = 0;
  height = 0;
  /** @type {unknown[]} */ #inputs = [];

  /**
   * @param {HTMLCanvasElement} element
   * @param {() => void} onResize
   */
  constructor(element, onResize) {
    this.element = element;
    this.context = /** @type {CanvasRenderingContext2D} */ (element.getContext('2d'));
    new ResizeObserver(([{ contentRect }]) => {
      ({ width: this.width, height: this.height } = contentRect);
      onResize();
    }).observe(element);
  }

  /**
   * Clears the canvas for painting, unless it already shows these inputs.
   * @param {unknown[]} inputs all that the picture depends on
   * @returns {boolean} whether to paint
   */
  begin(...inputs) {
    inputs.push(this.width, this.height, devicePixelRatio, document.documentElement.dataset.theme);
    if (!this.width || inputs.every((input, i) => input === this.#inputs[i])) return false;
    this.#inputs = inputs;
    const { element, context } = this;
    const width = Math.round(this.width * devicePixelRatio), height = Math.round(this.height * devicePixelRatio);
    if (element.width !== width || element.height !== height) Object.assign(element, { width, height });
    context.reset();
    context.scale(devicePixelRatio, devicePixelRatio);
    context.font = `11px ${FONT}`;
    context.textBaseline = 'middle';
    return true;
  }
}

/** @type {Map<string, string>} */
const colours = new Map();

/** @param {string} name of a custom property, without its dashes */
export function colour(name) {
  const root = document.documentElement, key = `${root.dataset.theme} ${name}`;
  const value = colours.get(key) ?? getComputedStyle(root).getPropertyValue(`--${name}`);
  colours.set(key, value);
  return value;
}

/**
 * One of a few colours that are easy to tell apart.
 * @param {number} number
 */
export function seriesColour(number) {
  return colour(`series-${number % 8}`);
}

/**
 * Shortens a text to fit a width in the context's font.
 * @param {CanvasRenderingContext2D} context
 * @param {string} text
 * @param {number} room
 */
export function fitText(context, text, room) {
  const letters = [...text.slice(0, room).replace(/\s+/g, ' ')];
  let fitted = letters.join(''), { width } = context.measureText(fitted);
  while (width > room && letters.length) {
    letters.length = Math.min(letters.length - 1, Math.floor(letters.length * room / width));
    fitted = `${letters.join('')}…`;
    ({ width } = context.measureText(fitted));
  }
  return { text: fitted, width };
}
