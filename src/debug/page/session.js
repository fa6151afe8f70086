// What the user is looking at. Views read it when they are drawn, and change it through its methods.

import { NodeHistory } from './history.js';
import { Recording } from './recording.js';
import { Scene } from './scene.js';

/** @import { Brain, TreeNode } from './brain.js' */
/** @import { Surroundings } from './values.js' */

export class Session {
  recording = new Recording();
  /** @type {string | undefined} A live game may not have sent this unit yet. */ unitId;
  /** @type {number | undefined} The brain to show without a unit; by default the largest. */ brainNumber;
  /** Whether the moment is the newest of a live game, whichever that is. */
  following = false;
  playing = false;
  /** Counts the times that the user has asked to see a node, even the same one. */
  selections = 0;

  #moment = 0;
  /** @type {TreeNode | number | undefined} an index, until there is a brain to look it up in */ #node;
  /** @type {Scene | undefined} */ #scene;
  /** @type {NodeHistory | undefined} */ #history;
  /** @type {{ draw(): void }[]} */ #views = [];
  #drawIsDue = false;

  get moment() {
    const { first, last } = this.recording;
    return this.following ? last : Math.min(Math.max(this.#moment, first), last);
  }

  get unit() {
    return this.unitId === undefined ? undefined : this.recording.units.get(this.unitId);
  }

  /** @returns {Brain | undefined} */
  get brain() {
    if (this.unitId !== undefined) return this.unit?.brainAt(this.moment);
    const { brains } = this.recording;
    return brains.get(this.brainNumber ?? -1) ?? [...brains.values()].sort((a, b) => b.size - a.size)[0];
  }

  get node() {
    if (typeof this.#node === 'number') this.#node = this.brain?.nodes[this.#node] ?? this.#node;
    return typeof this.#node === 'object' ? this.brain?.counterpart(this.#node) : undefined;
  }

  get scene() {
    const { unit, moment } = this;
    if (!unit) return undefined;
    if (this.#scene?.unit !== unit || this.#scene.moment !== moment) this.#scene = new Scene(unit, moment, this.#scene);
    return this.#scene;
  }

  /** What became of the selected node in the selected unit's runs. */
  get history() {
    const { unit } = this, node = this.node?.runner;
    if (!unit || !node) return undefined;
    if (this.#history?.unit !== unit || this.#history.node !== node) this.#history = new NodeHistory(unit, node);
    return this.#history.catchUp();
  }

  /**
   * @param {number} moment
   * @returns {Surroundings}
   */
  surroundingsAt(moment) {
    const { figures } = this.recording.stage;
    return { time: this.recording.stampAt(moment).time, nameOf: entity => figures.get(entity)?.looks.at(moment)?.name };
  }

  /** @param {number | undefined} moment nothing happens without one */
  goTo(moment) {
    if (moment === undefined) return;
    this.#moment = moment;
    this.following = false;
    this.redraw();
  }

  follow() {
    this.following = true;
    this.playing = false;
    this.redraw();
  }

  /** @param {string} id */
  selectUnit(id) {
    this.unitId = id;
    this.redraw();
  }

  /** @param {number} number */
  selectBrain(number) {
    this.brainNumber = number;
    this.selectNode(undefined);
  }

  /** @param {TreeNode | number | undefined} node */
  selectNode(node) {
    this.#node = node;
    this.selections++;
    this.redraw();
  }

  /** To call when lines have been added, since they may belong to the moment that is shown. */
  recordingGrew() {
    if (this.#scene) this.#scene.moment = -1;
    this.redraw();
  }

  /** @param {{ draw(): void }[]} views */
  show(...views) {
    this.#views.push(...views);
    this.redraw();
  }

  /** However often it is called, the views are drawn once, before the next frame. */
  redraw() {
    if (this.#drawIsDue) return;
    this.#drawIsDue = true;
    requestAnimationFrame(() => {
      this.#drawIsDue = false;
      for (const view of this.#views) view.draw();
    });
  }
}
