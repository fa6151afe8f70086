// The exact explanations, for small trees.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { record, run, write, writeTree } from './rig.js';

const lines = (...texts) => texts.join('\n');

/** It patrols, attacks for two ticks, flees, and patrols with no ammunition. */
function guard() {
  const tree = writeTree(`<ReactiveFallback>
    <ReactiveSequence name="Flee"><ScriptCondition code="hp &lt; 20"/><RunAway/></ReactiveSequence>
    <Sequence name="Attack" _skipIf="ammo == 0"><SeesEnemy/><Sleep msec="500"/><Shoot/></Sequence>
    <Patrol/>
  </ReactiveFallback>`);
  return record(tree, {
    stubs: { RunAway: 'R', SeesEnemy: 'FS', Patrol: 'R' },
    ticks: [{ hp: 35, ammo: 3 }, {}, {}, { hp: 15 }, { hp: 50, ammo: 0 }].map(set => ({ advance_ms: 100, set })),
  });
}

function writeBrain(main, members) {
  writeTree(main);
  return write('brain.json', { larch: 1, include: ['tree.xml'], main: 'Main', ...members });
}

const ticks = count => Array(count).fill({ advance_ms: 100 });

await run({
  async 'a false condition is told with its values'(tab) {
    await tab.open(guard());
    assert.equal(await tab.why('RunAway'), lines(
      'RunAway was not ticked.',
      '# Why not',
      'hp < 20 comes first, and it failed.',
      '  hp < 20 was false: hp = 35.'));
  },

  async 'with no node selected, the unit is summed up'(tab) {
    await tab.open(guard());
    assert.equal(await tab.explanation(), lines(
      'unit is running Patrol.',
      '# Why it came there',
      'Nothing with higher priority than Patrol succeeded.',
      '  Flee failed, as hp < 20 was false: hp = 35.',
      '  Attack failed.',
      '    Its _skipIf script ammo == 0 was false: ammo = 3.',
      '    SeesEnemy failed.',
      '# When',
      'It has been at this since 0:00.100.',
      'Its last tick was at 0:00.100.',
      'It ticks only on demand.'));
  },

  async 'a sequence waits for a child, and carries on there'(tab) {
    await tab.open(guard());
    await tab.press('ArrowRight', 'ArrowRight');
    assert.equal(await tab.why('Shoot'), lines(
      'Shoot was not ticked.',
      '# Why not',
      'Sleep comes first, and it had not finished.',
      '  Its wait had not ended: end in 400 ms.'));
    assert.equal(await tab.why('SeesEnemy'), lines(
      'SeesEnemy was not ticked.',
      '# Why not',
      'Attack carried on at Sleep, and did not go back to SeesEnemy.',
      '  Only a reactive sequence starts from its first child on every tick.'));
  },

  async 'a higher priority halts one node and keeps another from running'(tab) {
    await tab.open(guard());
    await tab.press('ArrowRight', 'ArrowRight', 'ArrowRight');
    const flee = lines(
      'Flee has higher priority, and it is running.',
      '  hp < 20 was true: hp = 15.',
      '  RunAway is running.');
    assert.equal(await tab.why('Sleep'),
      lines('Sleep was halted.', '# Why it was halted', 'It is inside Attack, which was halted.', flee));
    assert.equal(await tab.why('Patrol'), lines('Patrol was not ticked.', '# Why not', flee));
  },

  async 'links lead to nodes, and to when a node last ran'(tab) {
    await tab.open(guard());
    await tab.press('End');
    assert.equal(await tab.why('RunAway'), lines(
      'RunAway was halted.',
      '# Why it was halted',
      'hp < 20 comes first, and it failed.',
      '  hp < 20 was false: hp = 50.'));
    assert.equal(await tab.why('SeesEnemy'), lines(
      'SeesEnemy was not ticked.',
      '# Why not',
      'Attack was skipped without ticking SeesEnemy.',
      '  Its _skipIf script ammo == 0 was true: ammo = 0.'));
    assert.match(await tab.explanation(), /^It last ran at 0:00\.200, when it succeeded\.$/m);

    await tab.click('#why a:text("0:00.200")');
    assert.equal(await tab.text('#clock'), '0:00.200');
    assert.match(await tab.explanation(), /^SeesEnemy succeeded\./);
    await tab.click('#why li a:text("Flee")');
    assert.match(await tab.explanation(), /^Flee failed\./);
  },

  async 'each test of a longer script is told'(tab) {
    const tree = writeTree('<ScriptCondition name="Ready" code="!busy &amp;&amp; (hp &gt; 50 || hp &gt; foe)"/>');
    await tab.open(record(tree, { ticks: [{ set: { busy: false, hp: 0.99999, foe: 2.34567 } }] }));
    assert.equal(await tab.why('Ready'), lines(
      'Ready failed.',
      '# Why',
      '!busy && (hp > 50 || hp > foe) was false.',
      '  busy was false.',
      '  hp > 50 was false: hp = 0.99999.',
      '  hp > foe was false: hp = 0.99999, foe = 2.346.'));
  },

  async 'a test within an operand takes only its own values'(tab) {
    const tree = writeTree('<Test name="Far" if="distance &gt; (range == 0 ? 10 : range)"/>');
    await tab.open(record(tree, { ticks: [{ set: { distance: 4, range: 0 } }] }));
    assert.match(await tab.why('Far'), /^ {2}range == 0 was true: range = 0\.\n.* was false: distance = 4, /m);
  },

  async 'decorators give their remarks'(tab) {
    const tree = writeTree(`<ReactiveFallback>
      <Cooldown msec="2000"><Shoot/></Cooldown><Timeout msec="50"><Patrol/></Timeout>
    </ReactiveFallback>`);
    await tab.open(record(tree, { stubs: { Shoot: 'S', Patrol: 'R' }, ticks: ticks(3) }));
    await tab.press('End');
    assert.equal(await tab.why('Shoot'), lines(
      'Shoot was not ticked.',
      '# Why not',
      'Cooldown failed without ticking Shoot.',
      '  Its cooldown had not ended: ready in 1.8 s.'));
    assert.equal(await tab.why('Patrol'), lines(
      'Patrol was halted.',
      '# Why it was halted',
      'Timeout failed without ticking Patrol.',
      '  Its time had run out.'));
  },

  async 'a choice shows what it went by'(tab) {
    const tree = writeTree(`<UtilitySelector>
      <Score score="fear"><RunAway/></Score><Score name="Fight" score="anger"><Shoot/></Score>
    </UtilitySelector>`);
    await tab.open(record(tree, { stubs: { Shoot: 'S' }, ticks: [{ set: { fear: 0.25, anger: 0.5 } }] }));
    assert.equal(await tab.why('RunAway'), lines(
      'RunAway was not ticked.',
      '# Why not',
      'It is inside Score, which was not ticked.',
      'UtilitySelector went to Fight instead.',
      '  It went by score of RunAway = 0.25, score of Fight = 0.5.',
      '  Fight succeeded.',
      '    Shoot succeeded.'));
  },

  async 'a parallel passes over what has finished, and halts what has not'(tab) {
    const tree = writeTree('<Parallel><SeesEnemy/><Patrol/><Shoot/></Parallel>');
    await tab.open(record(tree, { stubs: { SeesEnemy: 'S', Patrol: 'R', Shoot: 'RRF' }, ticks: ticks(3) }));
    await tab.press('ArrowRight');
    assert.match(await tab.why('SeesEnemy'),
      /^SeesEnemy had already finished, and Parallel went on with the others\.$/m);
    await tab.press('ArrowRight');
    assert.equal(await tab.why('Patrol'), lines(
      'Patrol was halted.',
      '# Why it was halted',
      'Parallel failed, and halted what was still running under it.',
      '  Shoot failed.'));
  },

  async 'a parallel is decided also by children that finished earlier'(tab) {
    const tree = writeTree('<ParallelAll name="Both"><Patrol/><Shoot/></ParallelAll>');
    await tab.open(record(tree, { stubs: { Patrol: 'RS', Shoot: 'F' }, ticks: ticks(2) }));
    await tab.press('End');
    assert.equal(await tab.why('Both'), lines('Both failed.', '# Why', 'Shoot had failed at 0:00.100.'));
    assert.match(await tab.why('Shoot'), /^Shoot had already finished, /m);
  },

  async 'a service runs on its interval, and decides nothing'(tab) {
    const tree = writeTree('<Service msec="150"><SeesEnemy/><Patrol/></Service>');
    await tab.open(record(tree, { stubs: { SeesEnemy: 'F', Patrol: 'RRF' }, ticks: ticks(3) }));
    await tab.press('ArrowRight');
    assert.match(await tab.why('SeesEnemy'), /^Service runs SeesEnemy on an interval, and it was not due\.$/m);
    await tab.press('ArrowRight');
    assert.equal(await tab.why('Service'), lines('Service failed.', '# Why', 'Patrol failed.'));
  },

  async 'a higher branch that starts and fails has still halted a lower one'(tab) {
    const tree = writeTree(`<PriorityChain>
      <Sequence name="Attack"><SeesEnemy/><Shoot/></Sequence><Sequence name="Idle"><Patrol/></Sequence>
    </PriorityChain>`);
    await tab.open(record(tree, { stubs: { SeesEnemy: 'FS', Shoot: 'F', Patrol: 'R' }, ticks: ticks(2) }));
    await tab.press('End');
    const cause = lines(
      'PriorityChain halted it before Shoot started. Then Attack failed, so PriorityChain went on.',
      '  Shoot failed.');
    for (const name of ['Patrol', 'Idle']) {
      const why = await tab.why(name);
      assert(why.includes('# Why it was halted, and began anew') && why.includes(cause), why);
      assert.match(await tab.explanation(), /^It has been running since 0:00\.200\.$/m);
    }
  },

  async 'a halt in a loop is told by the round in which it came'(tab) {
    const tree = writeTree(`<RetryWithinTick num_attempts="2">
      <Timeout msec="50"><Patrol/></Timeout>
    </RetryWithinTick>`);
    await tab.open(record(tree, { stubs: { Patrol: 'R' }, ticks: ticks(2) }));
    await tab.press('End');
    assert.match(await tab.why('Patrol'), /anew\nTimeout failed without ticking Patrol\.\n {2}Its time had run out/);
    await tab.why('Timeout');
    assert.match(await tab.explanation(), /^It has been running since 0:00\.200\.$/m);
  },

  async 'a child that a timer runs is no part of the tick'(tab) {
    const tree = writeTree('<Sequence><B3Delay delay="0.05"><Shoot/></B3Delay><Patrol/></Sequence>');
    await tab.open(record(tree, { stubs: { Shoot: 'R', Patrol: 'R' }, ticks: ticks(2) }));
    await tab.press('End');
    assert.equal(await tab.why('Shoot'), lines(
      'Shoot was halted.',
      '# Why it was halted',
      'Shoot gets only one tick there, and had not finished.',
      '# Why it was ticked',
      'B3Delay ran Shoot outside its own tick, for a timer, an event or a halt.'));
  },

  async 'what a hook tests afterwards is no reason'(tab) {
    const tree = writeTree('<Sequence _onFailure="mood := hp &gt; 3 ? 1 : 2"><Shoot/></Sequence>');
    await tab.open(record(tree, { stubs: { Shoot: 'F' }, ticks: [{ set: { hp: 5 } }] }));
    assert.equal(await tab.why('Sequence'), lines('Sequence failed.', '# Why', 'Shoot failed.'));
    assert.equal(await tab.why('Shoot'), 'Shoot failed.');
  },

  async 'a condition is no alternative to its branch'(tab) {
    const tree = writeTree('<IfThenElse><SeesEnemy/><Shoot/></IfThenElse>');
    await tab.open(record(tree, { stubs: { SeesEnemy: 'F' }, ticks: ticks(1) }));
    assert.match(await tab.why('Shoot'), /^IfThenElse failed after ticking only SeesEnemy\.$/m);
  },

  async 'a score that includes a margin says so'(tab) {
    const tree = writeTree(`<UtilitySelector margin="5">
      <Score score="fear"><RunAway/></Score><Score score="2"><Patrol/></Score>
    </UtilitySelector>`);
    await tab.open(record(tree, { stubs: { Patrol: 'R' }, ticks: [1, 3].map(fear => ({ set: { fear } })) }));
    await tab.press('End');
    assert.match(await tab.why('RunAway'), /score of Patrol = 7\.\n.* includes the margin of 5\.$/m);
  },

  async 'numbers that are close are not rounded'(tab) {
    const tree = writeTree('<Test name="Near" if="far &lt; near || near &gt; 2.3458"/>');
    await tab.open(record(tree, { ticks: [{ set: { far: 2.3457, near: 2.3456 } }] }));
    assert.match(await tab.why('Near'), /: far = 2\.3457, near = 2\.3456\.\n.*: near = 2\.3456\.$/);
  },

  async 'nothing is made up for the end of a run that is too long'(tab) {
    const tree = writeTree(`<Sequence>
      <RepeatWithinTick num_cycles="9000"><ForceSuccess><Shoot/></ForceSuccess></RepeatWithinTick><Patrol/>
    </Sequence>`);
    await tab.open(record(tree, { stubs: { Shoot: 'S', Patrol: 'R' }, ticks: ticks(1) }));
    assert.equal(await tab.text('.headline'), 'The last tick of unit gave RUNNING.');
    for (const name of ['Patrol', 'Sequence']) {
      assert.equal(await tab.why(name),
        lines(`What became of ${name} was not recorded.`, '# Missing', 'This run was too long to record whole.'));
    }
  },

  async 'a reload halts only some branches, and the rest carry on'(tab) {
    const text = leaf => `<Parallel><Patrol/><Sequence><${leaf}/></Sequence></Parallel>`;
    const later = write('later.xml', readFileSync(writeTree(text('RunAway')), 'utf8'));
    const steps = [{}, { advance_ms: 100, reload: later, tick: false }, { advance_ms: 100, tick: false }];
    await tab.open(record(writeTree(text('Shoot')), { stubs: { Patrol: 'R', Shoot: 'R' }, ticks: steps }));
    await tab.press('ArrowRight');
    assert.match(await tab.why('Shoot'), /^A reload of the brain halted the branches that could not carry on\.$/m);
    await tab.press('Escape', 'End');
    assert.match(await tab.explanation(), /^It has been at this since 0:00\.200 or earlier\.$/m);
    assert.match(await tab.why('Patrol'), /^The brain was swapped or reloaded by 0:00\.200, and has not ticked/m);
    assert.match(await tab.explanation(), /^It is not ticked in the recording of this version of the brain\.$/m);
  },

  async 'an event that a node waits for is not ignored'(tab) {
    const brain = writeBrain('<WaitForEvent event="go"/>', { events: { go: {}, other: {} } });
    await tab.open(record(brain, { ticks: [{}, ...['other', 'go'].map(send => ({ send, tick: false }))] }));
    await tab.press('ArrowRight');
    assert.match(await tab.explanation(), /^other came at .*\nNo node ran or waited for it\.$/m);
    await tab.press('ArrowRight');
    assert.match(await tab.explanation(), /^go came at .*\nWaitForEvent was waiting for it\.$/m);
  },

  async 'a delayed unit says so until its first tick'(tab) {
    const brain = writeBrain('<Patrol/>', { start_after_ms: 500 });
    await tab.open(record(brain, { stubs: { Patrol: 'R' }, ticks: [{ advance_ms: 100, frames: 8 }] }));
    assert.doesNotMatch(await tab.explanation(), /delay/);
    await tab.press('Home', '.');
    assert.match(await tab.explanation(),
      /^The unit is waiting for its start delay to end, so it does not tick yet\.$/m);
  },

  async 'a loop lists its rounds'(tab) {
    const tree = writeTree('<RetryWithinTick num_attempts="5"><Shoot/></RetryWithinTick>');
    await tab.open(record(tree, { stubs: { Shoot: 'FFS' }, ticks: ticks(1) }));
    assert.equal(await tab.why('Shoot'), lines(
      'Shoot succeeded.',
      '# Why',
      'It was ticked 3 times: 2 failed, 1 succeeded.',
      '  Shoot failed.',
      '  Shoot failed.',
      '  Shoot succeeded.'));
    assert.equal(await tab.why('RetryWithinTick'), lines(
      'RetryWithinTick succeeded.',
      '# Why',
      'It ticked Shoot 3 times: 2 failed, 1 succeeded. The last time:',
      'Shoot succeeded.'));
  },

  async 'a fault is a mark, and a reason'(tab) {
    const tree = writeTree('<Sequence><Chance probability="{odds}"><Shoot/></Chance><Patrol/></Sequence>');
    await tab.open(record(tree, { ticks: [1, 1, 1.5, 1].map(odds => ({ advance_ms: 100, set: { odds } })) }));
    await tab.press('Shift+ArrowRight');
    assert.equal(await tab.text('#clock'), '0:00.300');
    assert.match(await tab.explanation(), /^Chance had a fault: a probability is from 0 to 1 \(impossible-chance, /m);
    assert.match(await tab.why('Patrol'), /^Chance comes first, and it failed\.\n {2}It had a fault: a probability/m);
  },

  async 'events and questions show their fields and answers'(tab) {
    const brain = writeBrain('<Patrol/>', {
      events: { hit: { damage: 'int' } },
      on: { hit: { Sequence: [{ Test: 'damage > 5' }, 'Interrupt'] } },
      questions: { bid: { price: 'int', amount: { type: 'int', direction: 'out' } } },
      answers: { bid: { default: { tree: { Do: 'amount := price - 10' } } } },
    });
    await tab.open(record(brain, {
      stubs: { Patrol: 'R' },
      ticks: [
        {},
        { advance_ms: 100, tick: false, send: { event: 'hit', payload: { damage: 9 } } },
        { advance_ms: 100, tick: false, ask: { kind: 'bid', topic: 'sword', given: { price: 30 } } },
      ],
    }));
    assert.match(await tab.why('Interrupt'), /^It is in on hit, which is no part of a tick\./m);
    await tab.press('Shift+ArrowRight');
    assert.equal(await tab.why('Patrol'), lines(
      'Patrol was halted.',
      '# Why it was halted',
      'On the event hit, Interrupt halted the main tree.',
      '  It had damage = 9.',
      '  damage > 5 was true: damage = 9.'));
    await tab.press('Escape', 'End');
    assert.match(await tab.explanation(),
      /^# Question\nbid\/sword came at 0:00\.200\.\nIt had .*price = 30.*\nThe answer was amount = 20\.$/m);
  },

  async 'a disabled unit says so'(tab) {
    const steps = [{}, { advance_ms: 100, enabled: false, tick: false }];
    await tab.open(record(writeTree('<Patrol/>'), { stubs: { Patrol: 'R' }, ticks: steps }));
    await tab.press('End');
    assert.equal(await tab.why('Patrol'), lines(
      'Patrol was halted.',
      '# The unit',
      'The unit is disabled: it does not tick, though it still handles events.',
      '# Why it was halted',
      'The game halted the whole tree, to disable the unit.'));
  },
});
