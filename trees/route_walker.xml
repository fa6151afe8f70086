<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4" main_tree_to_execute="RouteWalker">
  <BehaviorTree ID="RouteWalker">
    <ReactiveSequence>
      <SubTree ID="Sense"/>
      <ScriptCondition name="Alive" code="!dead"/>
      <PriorityChain>
        <ScriptCondition name="1 Casting or stunned" code="casting || stunned"/>
        <ReactiveSequence name="2 Back to where the pursuit began">
          <SubTree ID="RouteWalkerEndsPursuit" _autoremap="true"/>
          <ScriptCondition code="returning"/>
          <ForceSuccess>
            <MoveTo point="{anchor}" within="{arrive_range}" stuck_msec="{stuck_msec}"/>
          </ForceSuccess>
          <Do code="returning := false; anchor := none"/>
          <AlwaysFailure/>
        </ReactiveSequence>
        <ForceFailure name="3 At a waypoint">
          <Sequence>
            <Do code="waypoint := loops &amp;&amp; waypoint &gt;= count(route) ? 0 : waypoint"/>
            <Test if="target == none &amp;&amp; waypoint &lt; count(route) &amp;&amp; distance_between(position, route[waypoint]) &lt;= arrive_range"/>
            <Do code="pause := after(pause_msec); waypoint := loops ? (waypoint + 1) % count(route) : waypoint + 1"/>
          </Sequence>
        </ForceFailure>
        <Fallback name="4 Move in battle">
          <SubTree ID="WalkToPoint" name="Flee" point="{walk_point}" within="{arrive_range}"/>
          <SubTree ID="MoveInBattle" name="Close in"/>
        </Fallback>
        <ForceFailure name="5 Search">
          <Sequence>
            <Test if="target == none"/>
            <SubTree ID="Search" range="{search_range}" found="{target}"/>
            <SubTree ID="RouteWalkerBeginsPursuit" _autoremap="true"/>
          </Sequence>
        </ForceFailure>
        <ReactiveSequence name="6 No target: walk the route">
          <Test if="target == none"/>
          <ForceSuccess>
            <ReactiveSequence>
              <Test if="!active(pause) &amp;&amp; can_move &amp;&amp; waypoint &lt; count(route)"/>
              <Fallback>
                <MoveTo point="{=route[waypoint]}" within="{arrive_range}" stuck_msec="{stuck_msec}"/>
                <Report what="stuck"/>
              </Fallback>
            </ReactiveSequence>
          </ForceSuccess>
        </ReactiveSequence>
        <SubTree ID="PlanSkill" name="7 Plan a skill"/>
        <SubTree ID="CastPlannedSkill" name="8 Cast it"/>
        <SubTree ID="StrikeOrCloseIn" name="9 No skill: strike or close in"/>
      </PriorityChain>
    </ReactiveSequence>
  </BehaviorTree>

  <BehaviorTree ID="RouteWalkerBeginsPursuit">
    <Do code="anchor := position; pursuit := after(pursue_msec); pause := none; walk_point := none"/>
  </BehaviorTree>

  <BehaviorTree ID="RouteWalkerEndsPursuit">
    <ForceSuccess _description="A pursuit ends when it has gone on too long or too far, a planned skill is overdue, or its target is no more.">
      <Sequence>
        <Test if="anchor != none &amp;&amp; !returning"/>
        <SubTree ID="DropInvalidTarget"/>
        <Fallback>
          <Test if="target == none"/>
          <Sequence>
            <Test if="expired(pursuit) || expired(skill_timer) || distance_between(position, anchor) &gt; pursue_range"/>
            <IgnoreTarget target="{target}" msec="{ignore_msec}" ignored="{ignored}"/>
          </Sequence>
        </Fallback>
        <SubTree ID="DropTarget"/>
        <Script code="returning := true"/>
      </Sequence>
    </ForceSuccess>
  </BehaviorTree>

  <BehaviorTree ID="RouteWalkerAdded">
    <OnEvent event="add">
      <Do code="counter_attacks := counter_attacks == none ? search_range &gt; 0 : counter_attacks"/>
    </OnEvent>
  </BehaviorTree>

  <BehaviorTree ID="RouteWalkerProvoked">
    <OnEvent event="provoked">
      <Sequence>
        <SubTree ID="Sense"/>
        <SubTree ID="IsValid" who="{attacker}"/>
        <Test if="!dead &amp;&amp; anchor == none"/>
        <Fallback>
          <Sequence name="Counter-attack">
            <Test if="reaction == FIGHT &amp;&amp; counter_attacks"/>
            <Script code="target := attacker"/>
            <SubTree ID="RouteWalkerBeginsPursuit" _autoremap="true"/>
          </Sequence>
          <Sequence name="Flee">
            <Test if="reaction == RUN &amp;&amp; pursue_range &gt; 0 &amp;&amp; can_move"/>
            <RandomPointNear centre="{position}" radius="{=min(flee_distance, pursue_range)}" point="{walk_point}"/>
          </Sequence>
        </Fallback>
      </Sequence>
    </OnEvent>
  </BehaviorTree>

  <TreeNodesModel>
    <Action ID="Do" _description="A Script whose text Groot2 does not check, for scripts that use Larch's extensions.">
      <input_port name="code" type="std::string">The script.</input_port>
    </Action>
    <Condition ID="IgnoreTarget" _description="Has FindTarget pass over an entity for a time. Always succeeds.">
      <input_port name="target" type="entity">Whom.</input_port>
      <input_port name="msec" type="int">For how long.</input_port>
      <inout_port name="ignored" type="std::vector&lt;Ignored&gt;">The unit's table.</inout_port>
    </Condition>
    <SubTree ID="IsValid">
      <inout_port name="who"/>
    </SubTree>
    <Action ID="MoveTo" _description="Walks to a point, which may change meanwhile. A halt cancels only its own order.">
      <input_port name="point" type="vector">Where to.</input_port>
      <input_port name="within" type="float" default="0.5">How near is near enough.</input_port>
      <input_port name="stuck_msec" type="int" default="5000">It fails after this long without getting anywhere; 0 for never.</input_port>
      <input_port name="stride" type="float">The shortest move that counts as getting somewhere; by default half of `within`.</input_port>
    </Action>
    <Decorator ID="OnEvent" _description="At the top of a tree in the main tree's file, makes that tree a handler of the event.">
      <input_port name="event" type="std::string">`add`, `remove` or a game's event.</input_port>
    </Decorator>
    <Control ID="PriorityChain" _description="A ReactiveFallback that halts a running lower child before the first action of a higher one starts, so an old stop never cancels a new order. Conditions, scripts and an action that cannot start leave the lower child running."/>
    <Condition ID="RandomPointNear" _description="Picks a point where the unit can stand. Fails if eight tries find none.">
      <input_port name="centre" type="vector">Around where.</input_port>
      <input_port name="radius" type="float">How far at most.</input_port>
      <output_port name="point" type="vector">The point.</output_port>
    </Condition>
    <Condition ID="Report" _description="Tells the game something for its logs and counters. Always succeeds.">
      <input_port name="what" type="std::string">Such as `stuck`.</input_port>
    </Condition>
    <SubTree ID="Search">
      <inout_port name="range"/>
      <inout_port name="found"/>
    </SubTree>
    <Condition ID="Test" _description="A ScriptCondition whose text Groot2 does not check, for scripts that use Larch's extensions.">
      <input_port name="if" type="std::string">The script.</input_port>
    </Condition>
    <SubTree ID="WalkToPoint">
      <inout_port name="point"/>
      <inout_port name="within"/>
    </SubTree>
  </TreeNodesModel>
</root>
