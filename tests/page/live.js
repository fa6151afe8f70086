// The page attached to an arena that the test starts.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { BUILD, SOURCE, run, scratch } from './rig.js';

/** Starts a game, and opens the address that it prints. */
async function attach(tab, context, program, words) {
  const game = spawn(join(BUILD, program), words, { cwd: SOURCE, stdio: ['pipe', 'pipe', 'ignore'] });
  context.after(() => game.kill());
  for await (const line of createInterface(game.stdout)) {
    if (!line.startsWith('http://')) continue;
    await tab.attach(line);
    break;
  }
  game.stdout.resume();
  return game;
}

/** Attaches to a new arena and watches its ogre, which no player comes near for a good while. */
async function watchOgre(tab, context, ...options) {
  const arena = await attach(tab, context, 'samples/arena', ['--live', '--no-map', ...options]);
  await tab.click('#units button:has-text("ogre")');
  await shows(tab, '.headline', /^ogre \d+ is running/);
  return arena;
}

function shows(tab, selector, text) {
  return tab.page.locator(selector).filter({ hasText: text }).first().waitFor();
}

const runCount = async tab => Number(/of (\d+)/.exec(await tab.text('#run-count'))[1]);

async function runsPass(tab, count) {
  while (await runCount(tab) <= count) await tab.drawn();
}

async function edit(tab, key, text) {
  await tab.click(tab.key(key).locator('.value'));
  await tab.page.keyboard.insertText(text);
  await tab.press('Enter');
}

await run({
  async 'a breakpoint holds the unit, which can be edited and stepped'(tab, context) {
    await watchOgre(tab, context);
    await tab.search('patrol_range > 0');
    await tab.press('p', 'b');
    await shows(tab, '#breakpoints', 'holds ogre');
    await tab.press('Escape', 'c');
    await shows(tab, '#why', 'The debugger is holding the unit');
    await shows(tab, '.headline', /^patrol_range > 0 (succeeded|failed)/);
    const runs = await runCount(tab);

    await edit(tab, 'idle_msec', '1.5');
    assert.match(await tab.page.locator('#keys input').evaluate(field => field.validationMessage), /whole number/);
    await tab.press('Escape');
    await edit(tab, 'stuck_msec', '4321');
    await shows(tab, '[data-key=stuck_msec]', /4321set by the game; was \d+/);
    assert.equal(await runCount(tab), runs);

    await tab.click('#step');
    await shows(tab, '#run-count', `of ${runs + 1} runs`);
    await shows(tab, '#units [aria-current]', 'held');
    assert.equal(await tab.value('stuck_msec'), '4321');

    await tab.click('#breakpoints [data-remove]');
    await tab.click('#continue');
    await runsPass(tab, runs + 2);
  },

  async 'an edit changes what the tree decides'(tab, context) {
    await watchOgre(tab, context);
    await tab.press('p');
    await shows(tab, '#connection', 'Paused');
    await edit(tab, 'patrol_range', '-2.5');
    await edit(tab, 'idle_msec', '1');
    await tab.search('patrol_range > 0');
    await tab.page.selectOption('#break-effect', 'pause');
    await tab.click('#break');
    await shows(tab, '#breakpoints', 'pauses the game');
    await tab.click('#continue');
    await shows(tab, '#why', 'patrol_range > 0 was false: patrol_range = -2.5.');
    await shows(tab, '#connection', 'Paused');
  },

  async 'the user can look back while the game goes on'(tab, context) {
    await watchOgre(tab, context);
    await tab.press('Home');
    const clock = await tab.text('#clock'), runs = await runCount(tab);
    await runsPass(tab, runs);
    assert.equal(await tab.text('#clock'), clock);
    await tab.click('#back-to-live');
    assert.notEqual(await tab.text('#clock'), clock);
    assert.equal(await tab.page.locator('#back-to-live').isVisible(), false);
  },

  async 'a long stream is forgotten from its start'(tab, context) {
    await watchOgre(tab, context);
    const unknownLine = `${JSON.stringify({ is: 'padding', text: 'x'.repeat(4e6) })}\n`;
    await tab.page.route('**/poll?*', async route => {
      const response = await route.fetch();
      await route.fulfill({ response, body: await response.text() + unknownLine });
    });
    await tab.page.locator('#timeline:not([aria-valuemin="0"])').waitFor();
    await tab.page.unrouteAll({ behavior: 'wait' });
    await tab.press('Home');
    assert.notEqual(await tab.page.getAttribute('#timeline', 'aria-valuenow'), '0');
    await tab.press('End');
    assert.match(await tab.explanation(), /^ogre/);
    assert.match(await tab.value('leash_range'), /^\d+$/);
  },

  async 'a reload shows the edited tree'(tab, context) {
    const trees = join(scratch, 'trees'), file = join(trees, 'monster.xml');
    cpSync(join(SOURCE, 'trees'), trees, { recursive: true });
    await watchOgre(tab, context, '--trees', trees);
    await tab.click('#pause'); // or the arena would find the edit by itself
    await shows(tab, '#connection', 'Paused');
    writeFileSync(file, readFileSync(file, 'utf8').replace('name="Leash"', 'name="Tether"'));
    await tab.click('#reload');
    await tab.node('Tether').waitFor();
    assert.equal(await tab.node('Leash').count(), 0);

    // The old brain's keys are numbered in its own way.
    await tab.press('Home', 'ArrowRight');
    await tab.node('Leash').waitFor();
    await edit(tab, 'stuck_msec', '4321');
    await shows(tab, '.notice', 'The key was not set, because');
    assert.notEqual(await tab.value('stuck_msec'), '4321');
  },

  async 'an untraced brain does not pass for an idle one'(tab, context) {
    const game = await attach(tab, context, 'tests/live/live_game', ['tests/live/orc.json', '1', '60000', '0']);
    game.stdin.write('untraced 0\n');
    await once(game.stdout, 'data');
    await tab.click('#units button:has-text("Orc 0")');
    await shows(tab, '.headline', 'Orc 0 has no tick recorded yet.');
    game.stdin.write('step 20\n');
    await shows(tab, '.headline', /^The last tick of Orc 0 gave [A-Z]+\.$/);
    await tab.press('ArrowDown');
    assert.match(await tab.explanation(), /^What became of .* was not recorded\.\n# Missing\n.* loaded untraced, /);
  },

  async 'a lost connection shows, and is made again'(tab, context) {
    const arena = await watchOgre(tab, context);
    await tab.page.route('**/poll?*', route => route.abort());
    await shows(tab, '#connection', 'Connection lost');
    await tab.page.unroute('**/poll?*');
    await shows(tab, '#connection', 'Live');

    arena.kill('SIGINT');
    await once(arena, 'exit');
    await shows(tab, '#connection', 'Connection lost');
    assert.equal(await tab.page.locator('#step').isDisabled(), true);
  },
});
