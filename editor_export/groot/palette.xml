<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4">
  <TreeNodesModel>
    <Condition ID="SenseSelf" _description="Reads the unit's own body into keys. Fails if the game no longer has it.">
      <output_port name="position" type="vector">Where it is.</output_port>
      <output_port name="health" type="float">From 0 to 1.</output_port>
      <output_port name="dead" type="bool">It is dead.</output_port>
      <output_port name="stunned" type="bool">It can do nothing.</output_port>
      <output_port name="casting" type="bool">It is in the middle of a skill.</output_port>
      <output_port name="hidden" type="bool">It is hiding.</output_port>
      <output_port name="can_move" type="bool">It is not dead, stunned or rooted.</output_port>
    </Condition>
    <Condition ID="Observe" _description="Reads another entity into keys. Fails if that is none, gone or in another scene.">
      <input_port name="who" type="entity">The entity.</input_port>
      <output_port name="position" type="vector">Where it is.</output_port>
      <output_port name="distance" type="float">How far that is.</output_port>
      <output_port name="moving" type="bool">It is moving.</output_port>
      <output_port name="target" type="entity">What it is attacking, or none.</output_port>
    </Condition>
    <Condition ID="SetState" _description="Writes the state and, if that changes it, tells the game. Always succeeds.">
      <input_port name="to" type="State">The new state.</input_port>
      <inout_port name="state" type="State" default="{@state}">The key that holds it.</inout_port>
    </Condition>
    <Condition ID="Report" _description="Tells the game something for its logs and counters. Always succeeds.">
      <input_port name="what" type="std::string">Such as `stuck`.</input_port>
    </Condition>
    <Action ID="MoveTo" _description="Walks to a point, which may change meanwhile. A halt cancels only its own order.">
      <input_port name="point" type="vector">Where to.</input_port>
      <input_port name="within" type="float" default="0.5">How near is near enough.</input_port>
      <input_port name="stuck_msec" type="int" default="5000">It fails after this long without getting anywhere; 0 for never.</input_port>
      <input_port name="stride" type="float">The shortest move that counts as getting somewhere; by default half of `within`.</input_port>
    </Action>
    <Action ID="Approach" _description="Walks after an entity until it is near. Fails if that is gone. A halt cancels only its own order.">
      <input_port name="target" type="entity">Whom.</input_port>
      <input_port name="within" type="float" default="0.5">How near is near enough.</input_port>
      <input_port name="stuck_msec" type="int" default="5000">It fails after this long without getting anywhere; 0 for never.</input_port>
      <input_port name="stride" type="float">The shortest move that counts as getting somewhere; by default half of `within`.</input_port>
    </Action>
    <Action ID="Stop" _description="Cancels the unit's move order, whoever gave it."/>
    <Action ID="Face" _description="Turns toward a point.">
      <input_port name="point" type="vector">Which.</input_port>
    </Action>
    <Action ID="Teleport" _description="Jumps to a point. Fails if the game has no teleports.">
      <input_port name="point" type="vector">Where to.</input_port>
    </Action>
    <Condition ID="RandomPointNear" _description="Picks a point where the unit can stand. Fails if eight tries find none.">
      <input_port name="centre" type="vector">Around where.</input_port>
      <input_port name="radius" type="float">How far at most.</input_port>
      <output_port name="point" type="vector">The point.</output_port>
    </Condition>
    <Condition ID="PointAwayFrom" _description="Picks a point to flee to, where the unit can stand. Fails if it finds none.">
      <input_port name="threat" type="vector">Away from where.</input_port>
      <input_port name="distance" type="float">About how far.</input_port>
      <output_port name="point" type="vector">The point.</output_port>
    </Condition>
    <Action ID="Attack" _description="Strikes once. The tree sees to the range and the interval.">
      <input_port name="target" type="entity">Whom.</input_port>
    </Action>
    <Condition ID="ChooseSkill" _description="Rolls among the unit's own skills that are ready, by their probabilities. Fails if none comes up.">
      <input_port name="phase" type="int" default="0">The boss phase; skills of later ones are left out.</input_port>
      <input_port name="distance" type="float" default="0">Skills of a shorter range are left out.</input_port>
      <output_port name="skill" type="int">Its id.</output_port>
      <output_port name="range" type="float">Its range.</output_port>
    </Condition>
    <Action ID="Cast" _description="Uses a skill. It cannot start unless the unit has the skill, that is ready, and the target is in its range.">
      <input_port name="skill" type="int">Its id.</input_port>
      <input_port name="target" type="entity">On whom.</input_port>
    </Action>
    <Action ID="Heal" _description="Restores some of the unit's own health.">
      <input_port name="health" type="float">A share of its full health.</input_port>
    </Action>
    <Condition ID="FindTarget" _description="Finds the neighbour of the highest priority; then the nearest, then the lowest id. Fails if there is none, as always at range 0.">
      <input_port name="require" type="std::vector&lt;Trait&gt;" default="ENEMY">Traits that it must have, with `;` between.</input_port>
      <input_port name="allow" type="std::vector&lt;Trait&gt;" default="">Which of DEAD, HIDDEN and INVULNERABLE it may have.</input_port>
      <input_port name="exclude" type="std::vector&lt;Trait&gt;" default="">Traits that it must not have.</input_port>
      <input_port name="range" type="float">How far to look.</input_port>
      <input_port name="priorities" type="std::vector&lt;int&gt;" default="">By the game's type of entity, from type 0; higher comes first, and others have 0.</input_port>
      <input_port name="ignored" type="std::vector&lt;Ignored&gt;">See IgnoreTarget.</input_port>
      <output_port name="target" type="entity">Left as it is if none is found.</output_port>
    </Condition>
    <Condition ID="IsValidTarget" _description="Whether an entity is there, in this scene, and has the right traits.">
      <input_port name="require" type="std::vector&lt;Trait&gt;" default="ENEMY">Traits that it must have, with `;` between.</input_port>
      <input_port name="allow" type="std::vector&lt;Trait&gt;" default="">Which of DEAD, HIDDEN and INVULNERABLE it may have.</input_port>
      <input_port name="exclude" type="std::vector&lt;Trait&gt;" default="">Traits that it must not have.</input_port>
      <input_port name="target" type="entity">None is not valid.</input_port>
    </Condition>
    <Condition ID="IgnoreTarget" _description="Has FindTarget pass over an entity for a time. Always succeeds.">
      <input_port name="target" type="entity">Whom.</input_port>
      <input_port name="msec" type="int">For how long.</input_port>
      <inout_port name="ignored" type="std::vector&lt;Ignored&gt;">The unit's table.</inout_port>
    </Condition>
    <Condition ID="AddThreat" _description="Adds to an entity's threat. A full table drops its lowest entry for a higher one. Always succeeds.">
      <inout_port name="threats" type="std::vector&lt;Threat&gt;">The unit's table.</inout_port>
      <input_port name="who" type="entity">The entity.</input_port>
      <input_port name="amount" type="float">How much.</input_port>
    </Condition>
    <Condition ID="RaiseThreatToTop" _description="Puts an entity at the top of the table, as a taunt does. Fails if it is gone.">
      <inout_port name="threats" type="std::vector&lt;Threat&gt;">The unit's table.</inout_port>
      <input_port name="who" type="entity">The entity.</input_port>
    </Condition>
    <Condition ID="HasThreat" _description="Whether an entity is in the table.">
      <input_port name="threats" type="std::vector&lt;Threat&gt;">The unit's table.</input_port>
      <input_port name="who" type="entity">The entity.</input_port>
    </Condition>
    <Condition ID="DropThreat" _description="Takes an entity out of the table. Always succeeds.">
      <inout_port name="threats" type="std::vector&lt;Threat&gt;">The unit's table.</inout_port>
      <input_port name="who" type="entity">The entity.</input_port>
    </Condition>
    <Condition ID="PickThreat" _description="Drops entries that are dead, gone or long unseen, then picks the target. Fails, and makes the target none, if the table is empty.">
      <inout_port name="threats" type="std::vector&lt;Threat&gt;">The unit's table.</inout_port>
      <inout_port name="target" type="entity">The current target.</inout_port>
      <input_port name="margin" type="float" default="0.1">By what share another's threat must exceed the current target's.</input_port>
      <input_port name="forget_msec" type="int" default="5000">How long one that is hidden or invulnerable stays in the table.</input_port>
      <input_port name="allow" type="std::vector&lt;Trait&gt;" default="">Which of HIDDEN and INVULNERABLE leave a target in sight.</input_port>
      <output_port name="seen" type="bool">The target is in sight.</output_port>
      <output_port name="place" type="vector">Where it was last seen.</output_port>
    </Condition>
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
