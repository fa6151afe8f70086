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
</root>
