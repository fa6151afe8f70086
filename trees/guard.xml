<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4" main_tree_to_execute="Guard">
  <BehaviorTree ID="Guard">
    <ReactiveSequence>
      <SubTree ID="Sense"/>
      <ScriptCondition name="Alive" code="!dead"/>
      <PriorityChain>
        <ScriptCondition name="1 Casting" code="casting"/>
        <ScriptCondition name="2 Stunned" code="stunned"/>
        <ReactiveSequence name="3 Forced back home">
          <ScriptCondition code="forced_back &amp;&amp; can_move"/>
          <SubTree ID="DropTarget"/>
          <ForceSuccess>
            <MoveTo point="{home}" within="{arrive_range}" stuck_msec="{stuck_msec}"/>
          </ForceSuccess>
          <Script code="forced_back := false"/>
        </ReactiveSequence>
        <ReactiveSequence name="4 Move in battle">
          <Test if="battle_point != none"/>
          <Fallback name="Only while rows 6 and 7 would not object">
            <Test if="distance_between(position, home) &lt;= reset_range &amp;&amp; (active(anger) || distance_to(target) &lt;= chase_range)"/>
            <Do code="battle_point := none"/>
          </Fallback>
          <SubTree ID="MoveInBattle"/>
        </ReactiveSequence>
        <ReactiveSequence name="5 Walk at leisure">
          <Test if="target == none"/>
          <SubTree ID="WalkToPoint" point="{walk_point}" within="{arrive_range}"/>
        </ReactiveSequence>
        <Sequence name="6 Beyond the reset range">
          <Test if="can_move &amp;&amp; distance_between(position, home) &gt; reset_range"/>
          <Script code="forced_back := true"/>
        </Sequence>
        <Sequence name="7 Target beyond the chase range">
          <Test if="target != none &amp;&amp; !active(anger) &amp;&amp; distance_to(target) &gt; chase_range"/>
          <IgnoreTarget target="{target}" msec="{ignore_msec}" ignored="{ignored}"/>
          <SubTree ID="DropTarget"/>
          <Do code="walk_point := can_move ? home : none"/>
        </Sequence>
        <ForceFailure name="8 Search">
          <Sequence>
            <SubTree ID="DropInvalidTarget"/>
            <Test if="target == none"/>
            <SubTree ID="Search" range="{search_range}" found="{target}"/>
            <Do code="anger := after(anger_msec); walk_point := none"/>
          </Sequence>
        </ForceFailure>
        <Sequence name="9 Nobody found: go home">
          <Test if="target == none"/>
          <Do code="walk_point := can_move &amp;&amp; distance_between(position, home) &gt; arrive_range ? home : none"/>
        </Sequence>
        <SubTree ID="PlanSkill" name="10 Plan a skill"/>
        <SubTree ID="CastPlannedSkill" name="11 Cast it"/>
        <SubTree ID="StrikeOrCloseIn" name="12 No skill: strike or close in"/>
      </PriorityChain>
    </ReactiveSequence>
  </BehaviorTree>

  <BehaviorTree ID="GuardAdded">
    <OnEvent event="add">
      <Sequence>
        <SubTree ID="Sense"/>
        <Do code="home := home == none ? position : home"/>
        <Do code="chase_range := chase_range == none ? search_range : chase_range"/>
        <Do code="reset_range := reset_range == none ? attack_range + search_range : reset_range"/>
      </Sequence>
    </OnEvent>
  </BehaviorTree>

  <BehaviorTree ID="GuardProvoked">
    <OnEvent event="provoked">
      <Sequence>
        <SubTree ID="Sense"/>
        <Test if="!dead &amp;&amp; target == none"/>
        <Fallback>
          <Sequence name="Angry">
            <Test if="reaction == FIGHT"/>
            <SubTree ID="IsValid" who="{attacker}"/>
            <Do code="target := attacker; anger := after(anger_msec); walk_point := none"/>
          </Sequence>
          <Sequence name="Flee">
            <Test if="reaction == RUN &amp;&amp; can_move"/>
            <RandomPointNear centre="{position}" radius="{flee_distance}" point="{walk_point}"/>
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
