// Loads the recording or attaches to the game, and puts the views together.

import { bindActions } from './actions.js';
import { Address } from './address.js';
import { enableSplitters, followTheme, toggleTheme } from './appearance.js';
import { Blackboard } from './blackboard.js';
import { byId, setAttributes, setText } from './dom.js';
import { HeatMap } from './heat-map.js';
import { unpackLines } from './lines.js';
import { LiveControls } from './live-controls.js';
import { Live } from './live.js';
import { MapView } from './map-view.js';
import { showNotice } from './notices.js';
import { Player } from './player.js';
import { Search } from './search.js';
import { Session } from './session.js';
import { Timeline } from './timeline.js';
import { TreeView } from './tree-view.js';
import { UnitList } from './unit-list.js';
import { WhyPanel } from './why-panel.js';

/** @import { Action } from './actions.js' */

const session = new Session();
const data = byId('data').textContent.trim();
// Where the marker has been replaced there is base64, which has no `@`.
const live = data.startsWith('@') ? new Live(session) : undefined;

const player = new Player(session, Boolean(live));
const search = new Search(session);
const heat = new HeatMap(session);
const tree = new TreeView(session, search, heat, live);
const units = new UnitList(session, live);
const map = new MapView(session, units);
const controls = live && new LiveControls(session, live);
const address = new Address(session, Boolean(live));

/** @type {Action[]} */
const timeActions = [
  { key: ' ', button: 'play', text: 'Play or stop', run: () => player.toggle() },
  { key: 'ArrowLeft', button: 'previous-run', text: 'The unit’s previous run', run: () => player.stepRun(-1) },
  { key: 'ArrowRight', button: 'next-run', text: 'The unit’s next run', run: () => player.stepRun(1) },
  { key: 'Shift+ArrowLeft', button: 'previous-mark', text: 'Previous mark', run: () => player.stepMark(-1) },
  { key: 'Shift+ArrowRight', button: 'next-mark', text: 'Next mark', run: () => player.stepMark(1) },
  { key: ',', text: 'Previous frame', run: () => player.stepFrame(-1) },
  { key: '.', text: 'Next frame', run: () => player.stepFrame(1) },
  { key: 'PageUp', text: 'Back by a twentieth', run: () => player.leap(-1 / 20) },
  { key: 'PageDown', text: 'On by a twentieth', run: () => player.leap(1 / 20) },
  { key: 'Home', text: 'The start', run: () => player.goTo(0) },
  { key: 'End', button: 'back-to-live', text: live ? 'Back to live' : 'The end', run: () => player.goToEnd() },
  { key: '<', text: 'Slower', run: () => player.changeSpeed(-1) },
  { key: '>', text: 'Faster', run: () => player.changeSpeed(1) },
];

/** @type {Action[]} */
const treeActions = [
  { key: 'ArrowUp', text: 'Previous node', run: () => tree.selectNeighbour(-1) },
  { key: 'ArrowDown', text: 'Next node', run: () => tree.selectNeighbour(1) },
  { key: 'Escape', button: 'deselect', text: 'Select no node', run: () => session.selectNode(undefined) },
  { key: 'Enter', text: 'Fold or unfold the node', run: () => tree.toggle(session.node) },
  { key: 'e', button: 'unfold', text: 'Unfold everything', run: () => tree.unfold(true) },
  { key: 'E', button: 'refold', text: 'Fold as at first', run: () => tree.unfold(false) },
  { key: 'f', button: 'fit', text: 'Fit the tree', run: () => tree.fit() },
  { key: '+', button: 'zoom-in', text: 'Zoom in', run: () => tree.zoomBy(1.25) },
  { key: '-', button: 'zoom-out', text: 'Zoom out', run: () => tree.zoomBy(0.8) },
  { key: '/', text: 'Search', run: () => search.begin() },
  { key: 'n', button: 'next-match', text: 'Next match', run: () => search.next(1) },
  { key: 'N', button: 'previous-match', text: 'Previous match', run: () => search.next(-1) },
];

/** @type {Action[]} */
const pageActions = [
  { key: 'Shift+ArrowUp', text: 'Previous unit', run: () => units.pickNeighbour(-1) },
  { key: 'Shift+ArrowDown', text: 'Next unit', run: () => units.pickNeighbour(1) },
  { key: 'm', button: 'map-size', text: 'Large or small map', run: () => map.toggleSize() },
  { key: 't', button: 'theme', text: 'Light or dark', run: changeTheme },
  { key: '?', button: 'show-help', text: 'These keys', run: () => byId('help', HTMLDialogElement).showModal() },
];

/** @type {Action[] | undefined} */
const liveActions = controls && [
  { key: 'b', button: 'break', text: 'Set or remove a breakpoint', run: () => controls.toggleBreakpoint() },
  { key: 'h', button: 'hold', text: 'Hold the unit', run: () => controls.hold() },
  { key: 'H', button: 'release', text: 'Let the unit go', run: () => controls.releaseUnit() },
  { key: 'p', button: 'pause', text: 'Pause the game', run: () => live.send({ do: 'pause' }) },
  { key: 's', button: 'step', text: 'One more tick of the unit', run: () => controls.step() },
  { key: 'c', button: 'continue', text: 'Let everything go on', run: () => controls.release() },
  { key: 'r', button: 'reload', text: 'Reload the trees', run: () => live.send({ do: 'reload' }) },
];

function changeTheme() {
  toggleTheme();
  session.redraw();
}

function drawFrame() {
  const { recording, brain, node, unitId } = session, title = recording.title || brain?.name || '';
  document.title = title ? `${title} – Larch` : 'Larch';
  setText(byId('title'), title);
  setText(byId('brain-name'), brain && brain.name !== title ? brain.name : '');
  const lack = !live ? 'Nothing was recorded.' : unitId ? 'Waiting for the unit…' : 'Pick a unit to watch it.';
  setText(byId('empty'), brain ? '' : lack);
  setAttributes(document.body, { 'data-mode': live ? 'live' : recording.units.size ? 'replay' : 'tree' });
  byId('deselect').hidden = !node;
}

async function load() {
  const { recording } = session;
  try {
    await unpackLines(data, line => recording.add(line));
  } catch (error) {
    showNotice(`The recording in this page is damaged, and is shown as far as it can be read. ${error}`, 'error');
  }
  if (recording.cut) showNotice(`The recording ends early: ${recording.cut}`, 'warning');

  const [first] = recording.units.values();
  if (!first) return;
  session.selectUnit(first.id);
  session.goTo((first.runs.values.find(run => run.cause === 'tick') ?? first.runs.values[0])?.moment);
}

async function start() {
  followTheme(() => session.redraw());
  if (!live) await load();
  address.read();
  enableSplitters();
  bindActions({ Time: timeActions, Tree: treeActions, Page: pageActions, Live: liveActions ?? [] });
  session.show(player, { draw: drawFrame }, units, map, search, heat, tree, address);
  session.show(new WhyPanel(session), new Blackboard(session, live), new Timeline(session, player));
  if (controls) session.show(controls);
  await live?.attach();
}

start();
