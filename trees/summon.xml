<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4" main_tree_to_execute="Summon">
  <BehaviorTree ID="Summon">
    <ReactiveSequence>
      <SubTree ID="Sense"/>
      <ScriptCondition name="Alive" code="!dead"/>
      <Fallback name="Look for the master">
        <Observe who="{master}" position="{master_place}" distance="{master_distance}" moving="{master_moving}" target="{master_target}" _onSuccess="with_master := true"/>
        <Do code="with_master := false; master_target := none"/>
      </Fallback>
      <PriorityChain>
        <ScriptCondition name="1 Stunned, hidden or casting" code="stunned || hidden || casting"/>
        <ForceFailure name="2 Update the target">
          <Sequence>
            <SubTree ID="DropInvalidTarget"/>
            <Test if="search_range &gt; 0 &amp;&amp; next_skill == none"/>
            <Fallback>
              <Sequence name="The master's first">
                <SubTree ID="IsValid" who="{master_target}"/>
                <Do code="target := master_target"/>
              </Sequence>
              <Test name="Keep its own" if="target != none"/>
              <SubTree ID="Search" range="{search_range}" found="{target}"/>
            </Fallback>
          </Sequence>
        </ForceFailure>
        <ForceFailure name="3 Too far from the master">
          <Sequence>
            <Test if="with_master &amp;&amp; master_distance &gt; (recalled ? max(patrol_range, follow_range) + arrive_range : search_range + patrol_range)" _onFailure="recalled := false" _onSuccess="recalled := true"/>
            <SubTree ID="DropTarget"/>
          </Sequence>
        </ForceFailure>
        <SubTree ID="PlanSkill" name="4 Plan a skill"/>
        <SubTree ID="CastPlannedSkill" name="5 Cast it"/>
        <SubTree ID="StrikeOrCloseIn" name="6 No skill: strike or close in"/>
        <ForceFailure name="7 Patrol round a master who stands still">
          <Sequence>
            <ScriptCondition code="with_master"/>
            <Do code="master_settled := master_moving ? after(stay_msec) : master_settled"/>
            <Test if="target == none &amp;&amp; walk_point == none &amp;&amp; !master_moving &amp;&amp; !active(master_settled) &amp;&amp; !active(next_patrol)"/>
            <RandomPointNear centre="{master_place}" radius="{patrol_range}" point="{walk_point}"/>
            <Do code="next_patrol := after(patrol_msec)"/>
          </Sequence>
        </ForceFailure>
        <ForceFailure name="8 Follow a master who moves or is far">
          <Sequence>
            <Test if="with_master &amp;&amp; target == none &amp;&amp; master_distance &gt; (master_moving ? follow_range : max(patrol_range, follow_range) + arrive_range)"/>
            <Test if="walk_point == none || distance_between(walk_point, master_place) &gt; follow_range"/>
            <RandomPointNear centre="{master_place}" radius="{follow_range}" point="{walk_point}"/>
          </Sequence>
        </ForceFailure>
        <PriorityChain name="9 Walk">
          <SubTree ID="MoveInBattle" name="In battle"/>
          <ReactiveSequence>
            <Do code="walk_point := with_master &amp;&amp; target == none ? walk_point : none"/>
            <SubTree ID="WalkToPoint" name="With the master" point="{walk_point}" within="{arrive_range}"/>
          </ReactiveSequence>
        </PriorityChain>
        <Sequence name="Face the master">
          <Test if="faces_master &amp;&amp; with_master &amp;&amp; target == none"/>
          <Face point="{master_place}"/>
        </Sequence>
      </PriorityChain>
    </ReactiveSequence>
  </BehaviorTree>

  <BehaviorTree ID="SummonAdded">
    <OnEvent event="add">
      <Do code="next_patrol := after(patrol_msec); master_settled := after(stay_msec)"/>
    </OnEvent>
  </BehaviorTree>

  <BehaviorTree ID="SummonRemoved">
    <OnEvent event="remove">
      <Sequence>
        <Stop/>
        <SubTree ID="DropTarget"/>
        <Do code="walk_point := none; next_patrol := none; master_settled := none"/>
        <Report what="dismissed"/>
      </Sequence>
    </OnEvent>
  </BehaviorTree>

  <TreeNodesModel>
    <Action ID="Do" _description="A Script whose text Groot2 does not check, for scripts that use Larch's extensions.">
      <input_port name="code" type="std::string">The script.</input_port>
    </Action>
    <Action ID="Face" _description="Turns toward a point.">
      <input_port name="point" type="vector">Which.</input_port>
    </Action>
    <SubTree ID="IsValid">
      <inout_port name="who"/>
    </SubTree>
    <Condition ID="Observe" _description="Reads another entity into keys. Fails if that is none, gone or in another scene.">
      <input_port name="who" type="entity">The entity.</input_port>
      <output_port name="position" type="vector">Where it is.</output_port>
      <output_port name="distance" type="float">How far that is.</output_port>
      <output_port name="moving" type="bool">It is moving.</output_port>
      <output_port name="target" type="entity">What it is attacking, or none.</output_port>
    </Condition>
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
    <Action ID="Stop" _description="Cancels the unit's move order, whoever gave it."/>
    <Condition ID="Test" _description="A ScriptCondition whose text Groot2 does not check, for scripts that use Larch's extensions.">
      <input_port name="if" type="std::string">The script.</input_port>
    </Condition>
    <SubTree ID="WalkToPoint">
      <inout_port name="point"/>
      <inout_port name="within"/>
    </SubTree>
  </TreeNodesModel>
</root>
