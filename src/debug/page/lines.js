// Reading JSON lines, from the page itself or from a live game.

/** @import { Line } from './format.js' */

/**
 * @param {string} text
 * @returns {Line[]}
 */
export function parseLines(text) {
  return text.split('\n').filter(Boolean).map(line => JSON.parse(line));
}

/**
 * Unpacks what `larch view` put in the page. It goes a piece at a time, as the whole may be too long for a string.
 * @param {string} base64
 * @param {(line: Line) => void} take
 */
export async function unpackLines(base64, take) {
  const binary = atob(base64), bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);

  let unfinished = '';
  await new Blob([bytes]).stream()
    .pipeThrough(new DecompressionStream('deflate'))
    .pipeThrough(new TextDecoderStream())
    .pipeTo(new WritableStream({
      write(piece) {
        const text = unfinished + piece, end = text.lastIndexOf('\n') + 1;
        parseLines(text.slice(0, end)).forEach(take);
        unfinished = text.slice(end);
      },
    }));
  parseLines(unfinished).forEach(take);
}
