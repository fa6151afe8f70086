// A real recording of the arena. What the page should show is worked out from the recording's lines.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { BUILD, SOURCE, linesOf, run, scratch } from './rig.js';

const recording = join(scratch, 'arena.rec');
execFileSync(join(BUILD, 'samples/arena'), ['--frames', '3000', '--no-map', '--record', recording], { cwd: SOURCE });
const lines = linesOf(recording);
const kobold = lines.find(line => line.is === 'unit' && line.name.startsWith('kobold'));
const brain = lines.find(line => line.is === 'brain' && line.brain === kobold.brain);

/** The kobold's ticks, each with its frame and its keys afterwards. */
const ticks = [];
let frame = 0, keys = {};
for (const line of lines) {
  if (line.is === 'frame') ({ frame } = line);
  if (line.unit !== kobold.unit || !line.set) continue;
  keys = { ...keys };
  for (let i = 0; i < line.set.length; i += 2) keys[brain.keys[line.set[i]].name] = line.set[i + 1];
  if (line.cause === 'tick') ticks.push({ frame, keys });
}

const near = (text, number) => Math.abs(Number(text) - number) < 0.001;
const frameOf = async tab => Number((await tab.text('#frame')).replace('frame ', ''));

async function goToFrame(tab, wanted) {
  await tab.scrub(wanted / frame);
  while (await frameOf(tab) > wanted) await tab.press('ArrowLeft');
  while (await frameOf(tab) < wanted) await tab.press('ArrowRight');
}

await run({
  async 'scrubbing shows why a kobold does not flee, and then why it does'(tab) {
    const flight = ticks.findIndex(tick => tick.keys.state === 'FLEE');
    const fight = ticks.find(tick => tick.keys.state === 'ATTACK' && tick.keys.health < 1);
    await tab.open(recording);
    await tab.click(`#units button:has-text("${kobold.name}")`);

    await goToFrame(tab, fight.frame);
    assert.equal(await tab.value('state'), 'ATTACK');
    assert(near(await tab.value('health'), fight.keys.health));
    const stays = /^Flee failed\.\n# Why\nhealth < flee_below was false: health = (\S+), flee_below = (\S+)\.$/m;
    const [, health, threshold] = stays.exec(await tab.why('Flee'));
    assert(near(health, fight.keys.health) && near(threshold, fight.keys.flee_below));

    await goToFrame(tab, ticks[flight].frame);
    assert.equal(await tab.key('state').locator('td').textContent(),
      `FLEEset by the tree; was ${ticks[flight - 1].keys.state}`);
    const flees = /^Flee has higher priority, and it is running\.\n {2}health < flee_below was true: health = (\S+),/m;
    assert(near(flees.exec(await tab.why('Attack'))[1], ticks[flight].keys.health));
  },

  async 'an event names the figure that caused it'(tab) {
    await tab.open(recording, `#unit=${kobold.unit}`);
    const event = lines.find(line => line.unit === kobold.unit && line.name === 'provoked');
    const { name, id } = lines.find(line => line.is === 'figure' && event.trace.includes(line.id));
    const came = lines.slice(0, lines.indexOf(event)).findLast(line => line.is === 'frame');
    while (!(await tab.explanation()).includes('# Event')) await tab.press('Shift+ArrowRight');
    assert.equal(await frameOf(tab), came.frame);
    assert.match(await tab.explanation(),
      new RegExp(`^# Event\nprovoked came at .*\nIt had .* = ${name} #${id}\\b`, 'm'));
  },

  async 'a click on a figure selects its unit'(tab) {
    await tab.open(recording);
    const map = lines.find(line => line.is === 'map');
    const ogre = lines.find(line => line.is === 'figure' && line.name.startsWith('ogre'));
    const { x, y, width, height } = await tab.page.locator('#map').boundingBox();
    const scale = Math.min(width / map.width, height / map.height);
    await tab.page.mouse.click(x + width / 2 + (ogre.x - map.x - map.width / 2) * scale,
      y + height / 2 + (ogre.y - map.y - map.height / 2) * scale);
    await tab.drawn();
    assert.equal(await tab.page.getAttribute('#units [aria-current]', 'data-unit'), ogre.unit);
    assert.match(await tab.explanation(), /^ogre/);
  },

  async 'the heat map adds up the processor time of each node'(tab) {
    const flee = brain.nodes.findIndex(node => node.label === 'Flee');
    let nanoseconds = 0;
    for (const { trace } of lines.filter(line => line.is === 'run' && line.unit === kobold.unit)) {
      for (let i = 0; i < trace.length; i += trace[i] === 8 ? 3 : 2) {
        if (trace[i] <= 3 && trace[i + 1] === flee && trace[i + 2] === 11) nanoseconds += trace[i + 3];
      }
    }
    await tab.open(recording, `#unit=${kobold.unit}&node=${flee}`);
    await tab.page.selectOption('#heat', 'processor');
    await tab.drawn();
    const [number, unit] = (await tab.text('[aria-selected=true] .heat')).split(' ');
    const shown = number * { µs: 1e3, ms: 1e6, s: 1e9 }[unit];
    assert(Math.abs(shown / nanoseconds - 1) < 0.01, `${shown} ns shown, ${nanoseconds} recorded`);
  },

  async 'a unit that has gone says so'(tab) {
    const { unit } = lines.find(line => line.is === 'gone' && line.despawned);
    await tab.open(recording, `#unit=${unit}`);
    await tab.press('End');
    assert.match(await tab.explanation(), /^The unit has been despawned\.$/m);
  },
});
