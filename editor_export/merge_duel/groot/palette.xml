<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4">
  <TreeNodesModel>
    <Condition ID="ListPieces" _description="Lists the camp's pieces, but no shovels.">
      <output_port name="pieces" type="std::vector&lt;Piece&gt;">Gets the list.</output_port>
    </Condition>
    <Condition ID="ListTargets" _description="Lists the pieces that a skill may be aimed at. For Steal they are the rival's.">
      <output_port name="pieces" type="std::vector&lt;Piece&gt;">Gets the list.</output_port>
      <input_port name="skill" type="Skill">Which skill.</input_port>
    </Condition>
    <Condition ID="ListPairs" _description="Lists each piece that can gain a level, with the first of its like.">
      <output_port name="pairs" type="std::vector&lt;Pair&gt;">Gets the list.</output_port>
    </Condition>
    <Condition ID="ListTiles" _description="Lists the open tiles, free or held.">
      <output_port name="tiles" type="std::vector&lt;Tile&gt;">Gets the list.</output_port>
      <input_port name="piece" type="int">The spot of the piece whose range counts.</input_port>
    </Condition>
    <Condition ID="ListDigSites" _description="Lists the buried tiles.">
      <output_port name="sites" type="std::vector&lt;DigSite&gt;">Gets the list.</output_port>
    </Condition>
    <Condition ID="ListReadySkills" _description="Lists the skills whose cooldown is over. Transform is listed as what it has rolled.">
      <output_port name="skills" type="std::vector&lt;Skill&gt;">Gets the list.</output_port>
    </Condition>
    <Condition ID="FindThreat" _description="Finds the monster nearest to the gate. Fails if there is none.">
      <output_port name="spot" type="int">Gets where it stands.</output_port>
      <output_port name="distance" type="int">Gets its steps to the gate.</output_port>
    </Condition>
    <Action ID="Move" _description="Drags a piece. It merges with its like, takes a free tile, or swaps with a tile's holder.">
      <input_port name="from" type="int">The piece's spot.</input_port>
      <input_port name="onto" type="int">An open tile, or the spot of its like.</input_port>
    </Action>
    <Action ID="Dig" _description="Uses up a shovel to open a buried tile.">
      <input_port name="spot" type="int">The tile's spot.</input_port>
    </Action>
    <Action ID="Refresh" _description="Pays for five new pieces in place of those in the bag."/>
    <Action ID="UseSkill" _description="Fires a skill. Fails, leaving it as it is, unless it is ready and the target is legal.">
      <input_port name="skill" type="Skill">Which skill.</input_port>
      <input_port name="target" type="int" default="-1">A spot, if it needs one.</input_port>
    </Action>
    <Action ID="GainShield" _description="Stops the next monster that reaches the gate."/>
    <Action ID="GainShovels" _description="Puts shovels into the bag's free slots.">
      <input_port name="count" type="int">How many.</input_port>
    </Action>
    <Control ID="PriorityChain" _description="A ReactiveFallback that halts a running lower child before the first action of a higher one starts, so an old stop never cancels a new order. Conditions, scripts and an action that cannot start leave the lower child running."/>
    <Control ID="WeightedChoice" _description="Runs one child, picked at random by its Weight, and gives that child's result. Weights that are negative or all zero are a fault.">
      <input_port name="keep" type="bool" default="false">Roll once in the unit's life, as for a personality.</input_port>
    </Control>
    <Control ID="UtilitySelector" _description="On every tick, runs the child with the highest Score; the first wins a tie or, with a margin, the one last chosen. If it fails, the next best has its turn. Another running child is halted as in a PriorityChain.">
      <input_port name="margin" type="float" default="0">By how much another child must beat the last one chosen.</input_port>
    </Control>
    <Control ID="Service" _description="Runs its second child and gives its results. Meanwhile it runs the first at the start and then on an interval, just before the second, and ignores its result.">
      <input_port name="msec" type="int">Milliseconds of game time from one start of the service to the next.</input_port>
    </Control>
    <Decorator ID="RepeatWithinTick" _description="A Repeat that does not yield. Past the step budget it is suspended as RUNNING, with a fault.">
      <input_port name="num_cycles" type="int">How many times the child must succeed; -1 for ever.</input_port>
    </Decorator>
    <Decorator ID="RetryWithinTick" _description="A RetryUntilSuccessful that does not yield. Past the step budget it is suspended as RUNNING, with a fault.">
      <input_port name="num_attempts" type="int">How many times the child may fail; -1 for ever.</input_port>
    </Decorator>
    <Decorator ID="Cooldown" _description="FAILURE without ticking its child until that long after the child last succeeded.">
      <input_port name="msec" type="int">Milliseconds of game time.</input_port>
    </Decorator>
    <Decorator ID="Chance" _description="Starts its child with that probability, else gives FAILURE. It does not roll again while the child runs.">
      <input_port name="probability" type="float">From 0 to 1.</input_port>
    </Decorator>
    <Decorator ID="Limit" _description="Runs its child until that has succeeded so many times, and ever after gives FAILURE.">
      <input_port name="uses" type="int">How often the child may succeed in the unit's life.</input_port>
    </Decorator>
    <Decorator ID="ForEach" _description="Runs its child for each item of a list, without yielding. FAILURE as soon as the child fails, else SUCCESS.">
      <input_port name="list">A list key.</input_port>
      <output_port name="item">Gets each item.</output_port>
      <output_port name="index" type="int">Gets its index, from 0.</output_port>
    </Decorator>
    <Decorator ID="ForAny" _description="Runs its child for each item of a list, without yielding. SUCCESS as soon as the child succeeds, with the outputs at that item; else FAILURE.">
      <input_port name="list">A list key.</input_port>
      <output_port name="item">Gets each item.</output_port>
      <output_port name="index" type="int">Gets its index, from 0.</output_port>
    </Decorator>
    <Decorator ID="Weight" _description="One option of a WeightedChoice.">
      <input_port name="weight" type="float">0 or more.</input_port>
    </Decorator>
    <Decorator ID="Score" _description="One option of a UtilitySelector.">
      <input_port name="score" type="std::string">A number; higher is better.</input_port>
    </Decorator>
    <Decorator ID="OnEvent" _description="At the top of a tree in the main tree's file, makes that tree a handler of the event.">
      <input_port name="event" type="std::string">`add`, `remove` or a game's event.</input_port>
    </Decorator>
    <Decorator ID="Answer" _description="At the top of a tree in the main tree's file, makes that tree answer the question.">
      <input_port name="question" type="std::string">The kind of question.</input_port>
      <input_port name="topic" type="std::string">Without one, it is the kind's default.</input_port>
    </Decorator>
    <Action ID="ChooseTree" _description="On every tick, runs the tree that a key names, with the caller's keys. Another that is running is halted first. A name that is not listed is a fault.">
      <input_port name="tree">A string or enum key that names the tree.</input_port>
      <input_port name="among" type="std::vector&lt;std::string&gt;">The trees that it may name: `Melee;Archer`.</input_port>
    </Action>
    <Action ID="WaitUntil" _description="RUNNING until a script is true, then SUCCESS.">
      <input_port name="if" type="std::string">The script.</input_port>
    </Action>
    <Action ID="WaitForEvent" _description="RUNNING until the event has come since it started, then SUCCESS.">
      <input_port name="event" type="std::string">The event's name.</input_port>
      <input_port name="then" type="std::string">Runs when the event comes, and can read its payload.</input_port>
      <input_port name="wake" type="bool" default="false">Also tick the unit in the next step.</input_port>
    </Action>
    <Action ID="Interrupt" _description="In a handler, halts the main tree, so that its next tick starts afresh. Gives SUCCESS.">
      <input_port name="wake" type="bool" default="true">Also tick the unit in the next step.</input_port>
    </Action>
    <Action ID="PickBest" _description="Finds the best item of a list; the earliest wins a tie. FAILURE if no item counts.">
      <input_port name="list">A list key.</input_port>
      <input_port name="filter" type="std::string">Which items count; the item is `it`.</input_port>
      <input_port name="scores" type="std::string">Numbers with `;` between, compared in order; higher is better: `it.level; -it.cost`.</input_port>
      <output_port name="item">Gets the best item.</output_port>
      <output_port name="index" type="int">Gets its index, from 0.</output_port>
    </Action>
    <Action ID="Do" _description="A Script whose text Groot2 does not check, for scripts that use Larch's extensions.">
      <input_port name="code" type="std::string">The script.</input_port>
    </Action>
    <Condition ID="Test" _description="A ScriptCondition whose text Groot2 does not check, for scripts that use Larch's extensions.">
      <input_port name="if" type="std::string">The script.</input_port>
    </Condition>
    <Control ID="SequenceStar" _description="A Sequence that starts again at the child that failed. A halt rewinds it."/>
    <Decorator ID="BlackboardCheckInt" _description="Runs its child while two values are equal, and halts it when they differ.">
      <input_port name="value_A" type="int">One value.</input_port>
      <input_port name="value_B" type="int">The other.</input_port>
      <input_port name="return_on_mismatch" type="NodeStatus" default="FAILURE">The result while they differ.</input_port>
    </Decorator>
    <Decorator ID="BlackboardCheckDouble" _description="Runs its child while two values are equal, and halts it when they differ.">
      <input_port name="value_A" type="float">One value.</input_port>
      <input_port name="value_B" type="float">The other.</input_port>
      <input_port name="return_on_mismatch" type="NodeStatus" default="FAILURE">The result while they differ.</input_port>
    </Decorator>
    <Decorator ID="BlackboardCheckString" _description="Runs its child while two values are equal, and halts it when they differ.">
      <input_port name="value_A" type="std::string">One value.</input_port>
      <input_port name="value_B" type="std::string">The other.</input_port>
      <input_port name="return_on_mismatch" type="NodeStatus" default="FAILURE">The result while they differ.</input_port>
    </Decorator>
    <Decorator ID="BlackboardCheckBool" _description="Runs its child while two values are equal, and halts it when they differ.">
      <input_port name="value_A" type="bool">One value.</input_port>
      <input_port name="value_B" type="bool">The other.</input_port>
      <input_port name="return_on_mismatch" type="NodeStatus" default="FAILURE">The result while they differ.</input_port>
    </Decorator>
    <Control ID="ClassicSequence" _description="A ReactiveSequence whose abandoned child is halted after the whole tick."/>
    <Control ID="ClassicPriority" _description="A ReactiveFallback whose abandoned child is halted after the whole tick."/>
    <Decorator ID="ClassicLimiter" _description="Runs its child until that has finished so many times, and ever after gives FAILURE.">
      <input_port name="maxLoop" type="int">How often the child may finish in the unit's life; 1 or more.</input_port>
    </Decorator>
    <Decorator ID="ClassicMaxTime" _description="Ticks its child, and then gives FAILURE if more than that time has passed, else the child's result.">
      <input_port name="maxTime" type="float">Milliseconds of game time; more than 0.</input_port>
    </Decorator>
    <Decorator ID="ClassicRepeater" _description="Runs its child again within the tick each time that it finishes, and gives its last result.">
      <input_port name="maxLoop" type="int" default="-1">The most rounds; below 0 there is no limit.</input_port>
    </Decorator>
    <Decorator ID="ClassicRepeatUntilFailure" _description="Runs its child again within the tick each time that it succeeds, and gives its last result.">
      <input_port name="maxLoop" type="int" default="-1">The most rounds; below 0 there is no limit.</input_port>
    </Decorator>
    <Decorator ID="ClassicRepeatUntilSuccess" _description="Runs its child again within the tick each time that it fails, and gives its last result.">
      <input_port name="maxLoop" type="int" default="-1">The most rounds; below 0 there is no limit.</input_port>
    </Decorator>
    <Action ID="ClassicWait" _description="RUNNING until more than that time has passed, then SUCCESS.">
      <input_port name="milliseconds" type="float" default="0">Milliseconds of game time.</input_port>
    </Action>
    <Action ID="ClassicRunner" _description="Gives RUNNING."/>
    <Action ID="ClassicError" _description="A fault that halts all that is running and fails the tick."/>
    <Control ID="B3Parallel" _description="Ticks each unfinished child until none is running, then gives SUCCESS."/>
    <Control ID="B3Race" _description="Ticks each unfinished child. The first SUCCESS halts the others and is its result; FAILURE when all have failed."/>
    <Control ID="B3Switch" _description="Runs each case's test in turn, and after a SUCCESS gives the result of that case's branch. FAILURE if none succeeds."/>
    <Control ID="B3Case" _description="One case of a B3Switch: a test, and a branch."/>
    <Control ID="B3Watchdog" _description="Ticks its first child on every tick. After a SUCCESS it runs the second. After a FAILURE it halts the second, ticks the third once and gives FAILURE."/>
    <Decorator ID="B3AlwaysRunning" _description="Ticks its child and gives RUNNING. A child that was running and finishes starts again in the same tick."/>
    <Decorator ID="B3Once" _description="Runs its child to the end once in the unit's life and gives SUCCESS, and ever after FAILURE."/>
    <Decorator ID="B3Repeat" _description="Runs its child again within the tick each time that it succeeds. FAILURE as soon as it fails.">
      <input_port name="count" type="int">How many times the child must succeed; without one there is no limit.</input_port>
    </Decorator>
    <Decorator ID="B3RetryUntilSuccess" _description="SUCCESS as soon as its child succeeds; FAILURE when the tries are used up. It yields after a try that fails at once.">
      <input_port name="count" type="int">The most tries; without one there is no limit.</input_port>
    </Decorator>
    <Decorator ID="B3RetryUntilFailure" _description="SUCCESS as soon as its child fails; FAILURE when the tries are used up. It yields after a try that succeeds at once.">
      <input_port name="count" type="int">The most tries; without one there is no limit.</input_port>
    </Decorator>
    <Decorator ID="B3Timeout" _description="Runs its child. On the first later tick at which the time is up, it halts the child and gives FAILURE.">
      <input_port name="time" type="float">Seconds of game time.</input_port>
    </Decorator>
    <Decorator ID="B3Delay" _description="Gives SUCCESS and sets a timer. Just before the first tick at which that is due, the child is ticked once, and halted if it runs on.">
      <input_port name="delay" type="float">Seconds of game time.</input_port>
      <input_port name="cacheVars" type="std::string">Keys that have their present values again for the child: `a;b`.</input_port>
    </Decorator>
    <Decorator ID="B3Listen" _description="Gives SUCCESS and adds a listener. Each time that the event comes, the child is ticked once for each listener, and halted if it runs on.">
      <input_port name="event" type="std::string">A game's event, or one of the tree's own such as `treeAfterTicked`.</input_port>
      <input_port name="payload" type="std::string">Keys that get the event's fields, in order: `a;b`.</input_port>
    </Decorator>
    <Decorator ID="B3Assert" _description="Runs its child. A FAILURE is a fault that halts all that is running and fails the tick.">
      <input_port name="message" type="std::string">What the fault says.</input_port>
    </Decorator>
    <Decorator ID="B3ForEach" _description="A ForEach that leaves its outputs none.">
      <input_port name="list">A list key.</input_port>
      <output_port name="item">Gets each item.</output_port>
      <output_port name="index" type="int">Gets its index, from 0.</output_port>
    </Decorator>
    <Decorator ID="B3Filter" _description="Runs its child for each item of a list, and keeps the items for which it succeeds. FAILURE if there are none.">
      <input_port name="list">A list key.</input_port>
      <output_port name="result">Gets the items that were kept.</output_port>
      <output_port name="item">Gets each item.</output_port>
      <output_port name="index" type="int">Gets its index, from 0.</output_port>
    </Decorator>
    <Action ID="B3Wait" _description="RUNNING on its first tick and until the time has passed, then SUCCESS.">
      <input_port name="time" type="float">Seconds of game time.</input_port>
      <input_port name="random" type="float" default="0">Up to half of this is added or taken away at random.</input_port>
    </Action>
    <Action ID="B3WaitForCount" _description="RUNNING, and SUCCESS that many ticks later.">
      <input_port name="tick" type="int">How many ticks; at least one.</input_port>
    </Action>
    <Condition ID="B3Check" _description="SUCCESS if an expression is true or not 0, else FAILURE.">
      <input_port name="value" type="std::string">An expression, as Behavior3 writes them.</input_port>
    </Condition>
    <Condition ID="B3Cmp" _description="Compares a value with the first bound that is given.">
      <input_port name="value" type="std::string">An expression, as Behavior3 writes them.</input_port>
      <input_port name="key">A key to compare in place of the expression.</input_port>
      <input_port name="gt" type="float">SUCCESS if the value is above this.</input_port>
      <input_port name="ge" type="float">SUCCESS if the value is at least this.</input_port>
      <input_port name="eq" type="float">SUCCESS if the value is equal to this.</input_port>
      <input_port name="lt" type="float">SUCCESS if the value is below this.</input_port>
      <input_port name="le" type="float">SUCCESS if the value is at most this.</input_port>
    </Condition>
    <Condition ID="B3IsNull" _description="SUCCESS if a key is none.">
      <input_port name="key">The key.</input_port>
    </Condition>
    <Condition ID="B3NotNull" _description="SUCCESS unless a key is none.">
      <input_port name="key">The key.</input_port>
    </Condition>
    <Action ID="B3Let" _description="Copies a value and gives SUCCESS.">
      <input_port name="value">A literal or a `{key}`; without one the result is none.</input_port>
      <output_port name="result">Gets the result.</output_port>
    </Action>
    <Action ID="B3Clear" _description="Makes a key none and gives SUCCESS.">
      <output_port name="key">The key.</output_port>
    </Action>
    <Action ID="B3Calculate" _description="Writes an expression's value and gives SUCCESS.">
      <input_port name="value" type="std::string">An expression, as Behavior3 writes them.</input_port>
      <output_port name="result">Gets the result.</output_port>
    </Action>
    <Action ID="B3Now" _description="Writes the game time in seconds and gives SUCCESS.">
      <output_port name="result">Gets the result.</output_port>
    </Action>
    <Action ID="B3Math" _description="Works out a function. FAILURE with the wrong number of operands.">
      <input_port name="op" type="std::string">abs, ceil, floor, round, sign, sin, cos, tan, sqrt, log; pow, atan2, randInt, randFloat; min, max, sum, average, product; or random.</input_port>
      <input_port name="value1" type="float">Replaces the first operand.</input_port>
      <input_port name="value2" type="float">Replaces the second operand.</input_port>
      <input_port name="operands" type="std::string">Keys: `a;b`. Those that are none do not count.</input_port>
      <output_port name="result">Gets the result.</output_port>
    </Action>
    <Action ID="B3Random" _description="Writes a random number and gives SUCCESS.">
      <input_port name="min" type="float">The lowest value.</input_port>
      <input_port name="max" type="float">The result stays below this.</input_port>
      <input_port name="floor" type="bool" default="false">Round down.</input_port>
      <output_port name="result">Gets the result.</output_port>
    </Action>
    <Action ID="B3Log" _description="Gives SUCCESS. Larch never prints; a game that wants the messages defines a leaf of this name.">
      <input_port name="message" type="std::string">The text.</input_port>
      <input_port name="level" type="std::string">info, debug, warn or error.</input_port>
      <input_port name="value">A key to show with it.</input_port>
    </Action>
    <Condition ID="B3Includes" _description="SUCCESS if a list has the item.">
      <input_port name="list">A list key.</input_port>
      <input_port name="item">What to look for.</input_port>
    </Condition>
    <Action ID="B3Push" _description="Adds an item to the end of a list and gives SUCCESS.">
      <inout_port name="list">A list key.</inout_port>
      <input_port name="item">What to add.</input_port>
    </Action>
    <Action ID="B3Index" _description="Writes an item of a list. FAILURE if there is none at that index.">
      <input_port name="list">A list key.</input_port>
      <input_port name="index" type="int">From 0.</input_port>
      <output_port name="item">Gets the item.</output_port>
    </Action>
    <Action ID="B3RandomIndex" _description="Writes a random item of a list. FAILURE if it is empty.">
      <input_port name="list">A list key.</input_port>
      <output_port name="item">Gets a random item.</output_port>
      <output_port name="index" type="int">Gets its index, from 0.</output_port>
    </Action>
    <Action ID="B3Concat" _description="Writes the items of two lists as one, and gives SUCCESS.">
      <input_port name="first">A list key.</input_port>
      <input_port name="second">Another.</input_port>
      <output_port name="result">Gets the result.</output_port>
    </Action>
    <Decorator ID="LarchHooks" _description="Guards and hooks for its child, whose text Groot2 does not check.">
      <input_port name="failureIf" type="std::string">FAILURE in place of a start, if this is true.</input_port>
      <input_port name="successIf" type="std::string">SUCCESS in place of a start, if this is true.</input_port>
      <input_port name="skipIf" type="std::string">SKIPPED in place of a start, if this is true.</input_port>
      <input_port name="while" type="std::string">Tested on every tick. Once it is false, the child is halted and SKIPPED.</input_port>
      <input_port name="onSuccess" type="std::string">Runs after a SUCCESS.</input_port>
      <input_port name="onFailure" type="std::string">Runs after a FAILURE.</input_port>
      <input_port name="post" type="std::string">Runs after either.</input_port>
      <input_port name="onHalted" type="std::string">Runs after a halt.</input_port>
    </Decorator>
    <Decorator ID="LarchPrecondition" _description="A Precondition whose text Groot2 does not check.">
      <input_port name="if" type="std::string">Tested before the child starts.</input_port>
      <input_port name="else" type="std::string" default="FAILURE">The result when the test is false.</input_port>
    </Decorator>
  </TreeNodesModel>
</root>
