// The tree, the timeline, the blackboard and the page itself.

import assert from 'node:assert/strict';
import { readFileSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { SOURCE, record, run, write, writeTree } from './rig.js';

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

/** A tick each 100 ms, which goes to the next of forty branches every fourth time. */
function counter(tickCount) {
  const branches = times(40, i =>
    `<ReactiveSequence name="Branch ${i}"><Test if="mode == ${i}"/><Patrol name="Leaf ${i}"/></ReactiveSequence>`);
  const tree = writeTree(`<ReactiveSequence>
    <SubTree ID="Count"/><ReactiveFallback name="Modes">${branches.join('')}</ReactiveFallback>
  </ReactiveSequence>`, `<BehaviorTree ID="Count">
    <Do code="calls := calls == none ? 1 : calls + 1; @rest := after(250)"/>
  </BehaviorTree>`);
  const ticks = times(tickCount, i => ({ advance_ms: 100, set: { mode: Math.floor(i / 4) % 40 } }));
  return record(tree, { stubs: { Patrol: 'R' }, ticks });
}

await run({
  async 'a tree without a recording shows its nodes and no timeline'(tab) {
    await tab.open(join(SOURCE, 'trees/monster.json'));
    assert.equal(await tab.page.locator('#timeline').isVisible(), false);
    await tab.search('turned back too often');
    const details = await tab.text('#why .details');
    assert.match(details, /Fails if it is dead/);
    assert.match(details, /monster\.xml:\d+/);

    await tab.page.selectOption('#tops', { label: 'on taunted' });
    await tab.drawn();
    assert.match(await tab.text('#why .details'), /within\s*on taunted/);
  },

  async 'no boxes overlap, and all are in view after a fit'(tab) {
    await tab.open(join(SOURCE, 'trees/monster.json'));
    await tab.press('e', 'f');
    const [frame, ...boxes] = await tab.page.locator('#tree, #tree .box')
      .evaluateAll(elements => elements.map(element => element.getBoundingClientRect().toJSON()));
    const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    assert(boxes.length > 100);
    assert(boxes.every(box => boxes.every(other => box === other || !overlap(box, other))));
    assert(boxes.every(({ left, right, top, bottom }) =>
      left >= frame.left && right <= frame.right && top >= frame.top && bottom <= frame.bottom));
  },

  async 'folding follows the running path, unless the user overrules it'(tab) {
    await tab.open(counter(160));
    const leaves = () => tab.page.locator('.node.action .name').allTextContents();
    assert.deepEqual(await leaves(), ['Leaf 0']);
    await tab.press('End');
    assert.deepEqual(await leaves(), ['Leaf 39']);
    const leaf = await tab.node('Leaf 39').boundingBox(), frame = await tab.page.locator('#tree').boundingBox();
    assert(leaf.y > frame.y && leaf.y + leaf.height < frame.y + frame.height);
    assert.equal(await tab.node('Leaf 39').locator('.badge').getAttribute('href'), '#icon-running');

    await tab.node('Branch 39').locator('.box').dblclick();
    await tab.drawn();
    assert.deepEqual(await leaves(), []);
    await tab.press('e', 'f');
    assert.equal((await leaves()).length, 40);
  },

  async 'a search unfolds its matches and goes round them'(tab) {
    await tab.open(counter(1));
    await tab.search('LEAF 3');
    const place = async () => [await tab.text('#found'), await tab.text('[aria-selected=true] .name')];
    assert.deepEqual(await place(), ['1 of 11', 'Leaf 3']);
    await tab.press('n');
    assert.deepEqual(await place(), ['2 of 11', 'Leaf 30']);
    await tab.press('N', 'N');
    assert.deepEqual(await place(), ['11 of 11', 'Leaf 39']);
  },

  async 'the keyboard steps, jumps and plays'(tab) {
    await tab.open(counter(12));
    const moves = [
      ['ArrowRight', '0:00.200'], ['Shift+ArrowRight', '0:00.500'], ['Shift+ArrowRight', '0:00.900'],
      ['ArrowLeft', '0:00.800'], ['Shift+ArrowLeft', '0:00.500'], ['.', '0:00.600'], [',', '0:00.500'],
      ['End', '0:01.200'], ['ArrowRight', '0:01.200'], ['Home', '0:00.000'],
    ];
    for (const [key, clock] of moves) {
      await tab.press(key);
      assert.equal(await tab.text('#clock'), clock, key);
    }
    await tab.press('>', '>', 'Space');
    await tab.page.locator('#clock:text("0:01.200")').waitFor();
    assert.equal(await tab.page.getAttribute('#play', 'aria-pressed'), 'false');
  },

  async 'the blackboard tells who changed what'(tab) {
    await tab.open(counter(8));
    await tab.press('Shift+ArrowRight');
    assert.equal(await tab.key('mode').locator('td').textContent(), '1set by the game; was 0');
    assert.equal(await tab.key('calls').locator('td').textContent(), '5set by the tree; was 4');
    assert.equal(await tab.text('#keys tbody:has([data-key=calls]) .scope'), 'in Count');
    assert.equal(await tab.value('rest'), 'in 250 ms');

    await tab.press('ArrowRight');
    assert.equal(await tab.key('mode').locator('td').textContent(), '1');
    await tab.click('#changed-only');
    assert.deepEqual(await tab.page.locator('[data-key]:visible th').allTextContents(), ['rest', 'calls']);
  },

  async 'the heat map counts visits and running time'(tab) {
    await tab.open(counter(10));
    const heat = async measure => {
      await tab.page.selectOption('#heat', measure);
      await tab.drawn();
      return Promise.all([0, 1, 2].map(i => tab.node(`Branch ${i}`).locator('.heat').textContent()));
    };
    assert.deepEqual(await heat('visits'), ['10×', '6×', '2×']);
    assert.deepEqual(await heat('running'), ['400 ms', '400 ms', '100 ms']);
    assert(await tab.page.locator('#heat-processor').evaluate(option => option.disabled), 'there was no clock');
  },

  async 'the selection outlasts a reload of the page'(tab) {
    await tab.open(counter(40));
    await tab.scrub(0.5);
    await tab.search('Leaf 25');
    const before = [await tab.text('#clock'), await tab.explanation()];
    await tab.page.waitForURL(/node=/);
    await tab.page.reload();
    await tab.loaded();
    assert.deepEqual([await tab.text('#clock'), await tab.explanation()], before);
    assert.match(before[1], /^Leaf 25 was not ticked/);
  },

  async 'a fragment that makes no sense is passed over'(tab) {
    await tab.open(counter(4), '#unit=9.9&at=99999&node=99999&brain=x');
    assert.equal(await tab.text('#clock'), '0:00.400');
    assert.match(await tab.explanation(), /^unit is running/);
  },

  async 'the selection outlasts a reload of the brain, and time can go back'(tab) {
    const tree = writeTree('<Sequence><Patrol/></Sequence>');
    const later = write('later.xml', readFileSync(tree, 'utf8').replace('<Sequence>', '<Sequence><SeesEnemy/>'));
    const ticks = [{ save: 'start' }, { reload: later }, {}, { restore: 'start' }];
    await tab.open(record(tree, { stubs: { Patrol: 'R' }, ticks: ticks.map(tick => ({ advance_ms: 100, ...tick })) }));
    await tab.why('Patrol');
    await tab.press('ArrowRight', 'ArrowRight');
    assert.equal(await tab.node('SeesEnemy').count(), 1);
    assert.equal(await tab.text('[aria-selected=true] .name'), 'Patrol');
    await tab.press('End');
    assert.equal(await tab.text('#clock'), '0:00.200');
  },

  async 'a recording that is cut short says so, and opens'(tab) {
    const recording = counter(40);
    truncateSync(recording, statSync(recording).size - 400);
    await tab.open(recording);
    assert.match(await tab.text('.notice'), /^The recording ends early: /);
    await tab.press('End');
    assert.match(await tab.explanation(), /^unit is running Modes › Branch \d › Leaf \d\./);
  },

  async 'hostile and Chinese names stay text'(tab) {
    const hostile = '</script><img src=x onerror=alert(1)>', chinese = '巡逻，然后攻击';
    const escaped = hostile.replaceAll('<', '&lt;');
    const tree = writeTree(`<Sequence name="${escaped}" _description="${escaped}">
      <Test name="${chinese}" if="word == '${chinese}'"/>
    </Sequence>`);
    await tab.open(record(tree, { ticks: [{ set: { word: hostile } }] }));
    assert.equal(await tab.value('word'), JSON.stringify(hostile));
    assert.match(await tab.text('.node.sequence .name'), /^<\/script><img/);
    assert.equal(await tab.why(chinese),
      `${chinese} failed.\n# Why\nword == '${chinese}' was false: word = "${hostile}".`);
    await tab.search(hostile);
    assert.equal(await tab.text('.headline'), `${hostile} failed.`);
    assert.equal(await tab.text('.description'), hostile);
    assert.equal(await tab.page.locator('img').count(), 0);
  },

  async 'the page runs no script but its own'(tab) {
    await tab.open(counter(1));
    await tab.page.evaluate(() => {
      const script = document.createElement('script');
      script.append('document.title = "taken"');
      document.body.append(script);
    });
    assert.match(await tab.page.title(), /Larch$/);
    assert.match(tab.mishaps.splice(0).join(), /Content Security Policy|Trusted/);
  },

  async 'the theme follows the system until it is chosen'(tab) {
    await tab.page.emulateMedia({ colorScheme: 'dark' });
    await tab.open(counter(1));
    assert.equal(await tab.page.getAttribute('html', 'data-theme'), 'dark');
    await tab.press('t');
    await tab.page.reload();
    await tab.loaded();
    assert.equal(await tab.page.getAttribute('html', 'data-theme'), 'light');
  },
});
