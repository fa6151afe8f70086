// Holding, stepping and reloading a live game, and its breakpoints.

import { byId, html, icon, onClick, setAttributes, setChildren, setText } from './dom.js';

/** @import { Breakpoint } from './format.js' */
/** @import { Live } from './live.js' */
/** @import { Session } from './session.js' */

const CONNECTIONS = {
  connecting: 'Connecting…',
  connected: 'Live',
  lost: 'Connection lost. Trying again…',
  refused: 'The game refused the token. Open the address that it printed.',
};

export class LiveControls {
  /**
   * @param {Session} session
   * @param {Live} live
   */
  constructor(session, live) {
    this.session = session;
    this.live = live;
    const breakpoint = (/** @type {string} */ place) => live.status?.breakpoints[Number(place)];
    onClick(byId('breakpoints'), 'remove', place => this.#remove(breakpoint(place)));
    onClick(byId('breakpoints'), 'show', place => this.#show(breakpoint(place)));
  }

  hold() {
    if (this.session.unitId) this.live.send({ do: 'hold', unit: this.session.unitId });
  }

  step() {
    if (this.session.unitId) this.live.send({ do: 'step', unit: this.session.unitId });
    this.session.follow();
  }

  release() {
    this.live.send({ do: 'continue' });
    this.session.follow();
  }

  /** Lets the selected unit go, and no other. */
  releaseUnit() {
    if (this.session.unitId) this.live.send({ do: 'continue', unit: this.session.unitId });
    this.session.follow();
  }

  toggleBreakpoint() {
    const { node, unitId } = this.session;
    if (!node?.parent || !unitId) return;
    const present = this.live.breakpointsAt(node);
    for (const breakpoint of present) this.#remove(breakpoint);
    if (present.length) return;
    this.live.send({
      do: 'break',
      on: true,
      brain: node.brain.number,
      node: node.index,
      unit: byId('break-scope', HTMLSelectElement).value === 'any' ? null : unitId,
      pause: byId('break-effect', HTMLSelectElement).value === 'pause',
    });
  }

  draw() {
    const { live, session } = this, { status, connection } = live, { node, unit, unitId } = session;
    const isUp = connection === 'connected', isHeld = live.isHeld(unitId), paused = status?.paused ?? false;
    const anyHeld = isHeld || (status?.units.some(({ held }) => held) ?? false);
    setText(byId('connection'), isUp && paused ? 'Paused' : CONNECTIONS[connection]);
    setAttributes(byId('connection'), { 'data-state': isUp && paused ? 'paused' : connection });

    const usable = {
      hold: unit && !isHeld,
      release: isHeld,
      pause: !paused,
      step: unit,
      continue: paused || anyHeld,
      reload: status?.can_reload,
      break: node?.parent,
    };
    for (const [id, isUsable] of Object.entries(usable)) setAttributes(byId(id), { disabled: !(isUp && isUsable) });
    byId('hold').hidden = isHeld;
    byId('release').hidden = !isHeld;
    byId('back-to-live').hidden = session.following;
    byId('break-bar').hidden = !node?.parent;
    setAttributes(byId('break'), { 'aria-pressed': String(Boolean(node && live.breakpointsAt(node).length)) });

    const breakpoints = status?.breakpoints ?? [];
    byId('breakpoint-panel').hidden = !breakpoints.length;
    setChildren(byId('breakpoints'), breakpoints.map((breakpoint, place) => this.#row(breakpoint, place)));
  }

  /**
   * @param {Breakpoint} breakpoint
   * @param {number} place
   */
  #row({ brain: number, node, unit, pause }, place) {
    const { brains, units } = this.session.recording, brain = brains.get(number);
    const who = unit === null ? `any watched ${brain?.name ?? 'unit'}` : units.get(unit)?.name ?? unit;
    return html('li', {},
      html('button', { 'data-show': place },
        html('b', {}, brain?.nodes[node]?.whereabouts ?? `node ${node}`),
        html('span', {}, pause ? `${who} pauses the game` : `holds ${who}`)),
      html('button', { class: 'tool', 'data-remove': place, title: 'Remove the breakpoint' }, icon('close')));
  }

  /** @param {Breakpoint | undefined} breakpoint */
  #remove(breakpoint) {
    if (breakpoint) this.live.send({ do: 'break', ...breakpoint, on: false });
  }

  /** @param {Breakpoint | undefined} breakpoint */
  #show(breakpoint) {
    if (!breakpoint) return;
    const { session } = this, { brains, units } = session.recording, brain = brains.get(breakpoint.brain);
    const owner = [session.unit, ...units.values()].find(unit => unit?.statuses.last?.brain === brain);
    const id = breakpoint.unit ?? owner?.id;
    if (id) session.selectUnit(id);
    session.selectNode(brain?.nodes[breakpoint.node]);
  }
}
