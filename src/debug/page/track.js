/**
 * The values that something took, each with the moment from which it held. Everything that changes in a recording is
 * on a track, so going to a moment is a few binary searches and nothing is replayed.
 * @template T
 */
export class Track {
  /** @type {number[]} */ moments = [];
  /** @type {T[]} */ values = [];

  /** @returns {T | undefined} */
  get last() {
    return this.values.at(-1);
  }

  /**
   * @param {number} moment no earlier than the last
   * @param {T} value
   */
  add(moment, value) {
    this.moments.push(moment);
    this.values.push(value);
  }

  /**
   * The index of the value that holds at a moment, or -1 before the first.
   * @param {number} moment
   */
  indexAt(moment) {
    let low = 0, high = this.moments.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.moments[middle] <= moment) low = middle + 1;
      else high = middle;
    }
    return low - 1;
  }

  /**
   * @param {number} moment
   * @returns {T | undefined}
   */
  at(moment) {
    return this.values[this.indexAt(moment)];
  }

  /**
   * The values that came after one moment, up to and including another.
   * @param {number} after
   * @param {number} until
   */
  between(after, until) {
    return this.values.slice(this.indexAt(after) + 1, this.indexAt(until) + 1);
  }

  /**
   * The nearest other moment at which a value came.
   * @param {number} moment
   * @param {number} direction 1 or -1
   * @returns {number | undefined}
   */
  neighbour(moment, direction) {
    return this.moments[direction > 0 ? this.indexAt(moment) + 1 : this.indexAt(moment - 1)];
  }

  /**
   * Drops the values that no longer hold at a moment.
   * @param {number} moment
   */
  forgetBefore(moment) {
    const count = this.indexAt(moment);
    this.moments.splice(0, count);
    this.values.splice(0, count);
  }
}
