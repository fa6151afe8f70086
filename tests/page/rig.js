// Makes recordings with the real programs, and opens their pages in the Chromium on PATH.

import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';

export const { LARCH_BUILD_DIR: BUILD, LARCH_SOURCE_DIR: SOURCE } = process.env;
export const scratch = mkdtempSync(join(tmpdir(), 'larch-page-'));
process.on('exit', () => rmSync(scratch, { recursive: true }));

const executablePath = process.env.PATH.split(delimiter).map(folder => join(folder, 'chromium')).find(existsSync);
assert(executablePath, 'there is no chromium on PATH');
const browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });

/**
 * Runs each test with a tab of its own. A test also fails if its page logs an error, or asks for anything but itself
 * and, when a game serves it, that game.
 */
export async function run(tests) {
  for (const [name, body] of Object.entries(tests)) {
    await test(name, { timeout: 90e3 }, async context => {
      const page = await browser.newPage({ viewport: { width: 1440, height: 900 } }), tab = new Tab(page);
      context.after(() => page.close());
      await body(tab, context);
      assert.deepEqual(tab.mishaps, []);
    });
  }
  await browser.close();
}

// ---- Files ----

export function write(name, content) {
  writeFileSync(join(scratch, name), typeof content === 'string' ? content : JSON.stringify(content));
  return join(scratch, name);
}

/** Gives the path of what `larch view` makes of a file. */
export function view(file, ending = 'html') {
  const output = join(scratch, `view.${ending}`);
  execFileSync(join(BUILD, 'larch'), ['view', file, '-o', output], { stdio: 'pipe' });
  return output;
}

export function linesOf(recording) {
  return readFileSync(view(recording, 'jsonl'), 'utf8').trim().split('\n').map(line => JSON.parse(line));
}

const LEAVES = `<TreeNodesModel>
  <Condition ID="SeesEnemy"/><Action ID="RunAway"/><Action ID="Shoot"/><Action ID="Patrol"/>
</TreeNodesModel>`;

/** Writes a Groot2 file, of a main tree and any further `BehaviorTree` elements. */
export function writeTree(main, others = '') {
  return write('tree.xml', `<root BTCPP_format="4" main_tree_to_execute="Main">
    <BehaviorTree ID="Main">${main}</BehaviorTree>${others}${LEAVES}</root>`);
}

/** Gives the path of the recording that `larch run` makes. A fault is no reason to stop. */
export function record(tree, scenario) {
  const recording = join(scratch, 'run.rec');
  rmSync(recording, { force: true });
  const words = ['run', tree, '--scenario', write('scenario.json', scenario), '--record', recording];
  const { stderr } = spawnSync(join(BUILD, 'larch'), words, { encoding: 'utf8' });
  assert.doesNotMatch(stderr, /error:/);
  return recording;
}

// ---- The page ----

class Tab {
  mishaps = [];

  constructor(page) {
    this.page = page;
    page.setDefaultTimeout(30e3);
    page.on('pageerror', error => this.mishaps.push(error.stack));
    page.on('console', message => {
      const isLostGame = message.text().includes('net::ERR_');
      if (message.type() === 'error' && !isLostGame) this.mishaps.push(message.text());
    });
    page.on('request', request => {
      if (!request.url().startsWith(this.home)) this.mishaps.push(`a request for ${request.url()}`);
    });
  }

  /** Opens the page of a tree or a recording. */
  async open(file, fragment = '') {
    this.home = pathToFileURL(view(file)).href;
    await this.page.goto(this.home + fragment);
    await this.loaded();
  }

  async attach(address) {
    this.home = new URL('/', address).href;
    await this.page.goto(address);
    await this.loaded();
  }

  async loaded() {
    await this.page.locator('body:not([data-mode=loading])').waitFor();
    await this.drawn();
  }

  drawn() {
    return this.page.evaluate(() => new Promise(resolve => requestAnimationFrame(resolve)));
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.drawn();
    }
  }

  async click(target) {
    await (typeof target === 'string' ? this.page.locator(target) : target).click();
    await this.drawn();
  }

  /** The visible node of that name. */
  node(name) {
    const text = this.page.locator('text').getByText(name, { exact: true });
    return this.page.locator('.node', { has: text }).first();
  }

  /** Clicks a node, and gives the explanation without its last section. */
  async why(name) {
    await this.click(this.node(name).locator('.box'));
    return (await this.explanation()).replace(/\n# When[^]*/, '');
  }

  async search(text) {
    await this.press('/');
    await this.page.keyboard.insertText(text);
    await this.press('Escape');
  }

  /** As lines: the headline, `# ` and a section's title, and reasons indented by their depth. */
  explanation() {
    return this.page.locator('#why').evaluate(panel => {
      const depth = element => element ? 1 + depth(element.parentElement.closest('li')) : -1;
      return [...panel.querySelectorAll('.headline, section:not(.details) :is(h3, p)')].map(line => {
        const lead = line.matches('h3') ? '# ' : '  '.repeat(Math.max(depth(line.closest('li')), 0));
        return lead + line.textContent;
      }).join('\n');
    });
  }

  text(selector) {
    return this.page.locator(selector).textContent();
  }

  /** A row of the blackboard. */
  key(name) {
    return this.page.locator(`#keys [data-key="${name}"]`).first();
  }

  value(name) {
    return this.key(name).locator('.value').textContent();
  }

  /** Drags the playhead from the start to a share of the timeline. */
  async scrub(share) {
    const { x, y, width, height } = await this.page.locator('#timeline').boundingBox(), { mouse } = this.page;
    await mouse.move(x + 1, y + height / 2);
    await mouse.down();
    await mouse.move(x + width * share, y + height / 2, { steps: 5 });
    await mouse.up();
    await this.drawn();
  }
}
