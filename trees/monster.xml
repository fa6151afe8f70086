<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4" main_tree_to_execute="Monster">
  <BehaviorTree ID="Monster">
    <ReactiveSequence>
      <SubTree ID="Sense"/>
      <Fallback name="Heal once a second outside a fight">
        <Test if="health == 1 || dead || anchor != none || count(threats) &gt; 0 || active(next_heal)"/>
        <Sequence>
          <Heal health="{return_heal_per_second}"/>
          <Do code="next_heal := after(1000)"/>
        </Sequence>
      </Fallback>
      <PriorityChain>
        <Sequence name="Dead">
          <ScriptCondition code="dead"/>
          <SetState to="DEAD"/>
          <Do code="clear(threats); target := none"/>
        </Sequence>
        <ScriptCondition name="Busy" code="stunned || casting"/>
        <Sequence name="Leash">
          <Test if="anchor != none &amp;&amp; (distance_between(position, anchor) &gt; leash_range || distance_between(position, home) &gt; roam_range)"/>
          <SubTree ID="MonsterEvades" _autoremap="true"/>
        </Sequence>
        <ReactiveSequence name="Return">
          <Test if="state == EVADE || state == RETURN"/>
          <SubTree ID="MonsterReturns" _autoremap="true"/>
        </ReactiveSequence>
        <ReactiveSequence name="Fight">
          <Fallback name="Have a target">
            <PickThreat threats="{threats}" target="{target}" margin="{switch_margin}" forget_msec="{forget_msec}" seen="{target_seen}" place="{target_place}"/>
            <Sequence name="Notice one">
              <SubTree ID="Search" range="{sight_range}" found="{target}"/>
              <AddThreat threats="{threats}" who="{target}" amount="1"/>
              <PickThreat threats="{threats}" target="{target}" seen="{target_seen}" place="{target_place}"/>
            </Sequence>
          </Fallback>
          <SubTree ID="MonsterFights" _autoremap="true"/>
        </ReactiveSequence>
        <Sequence name="No target left">
          <Test if="anchor != none"/>
          <Report what="no_target"/>
          <Do code="anchor := none"/>
          <SetState to="RETURN"/>
        </Sequence>
        <Sequence name="Idle and patrol">
          <SetState to="IDLE"/>
          <Sleep msec="{idle_msec}"/>
          <ScriptCondition code="patrol_range &gt; 0"/>
          <RandomPointNear centre="{home}" radius="{patrol_range}" point="{walk_point}"/>
          <SetState to="PATROL"/>
          <MoveTo point="{walk_point}" within="{arrive_range}" stuck_msec="{stuck_msec}"/>
        </Sequence>
      </PriorityChain>
    </ReactiveSequence>
  </BehaviorTree>

  <BehaviorTree ID="MonsterFights">
    <PriorityChain>
      <ForceFailure name="Note where the fight began, and the boss phase">
        <Sequence>
          <Do code="anchor := anchor == none ? position : anchor"/>
          <Test if="phase &lt; count(phase_thresholds) &amp;&amp; health &lt;= phase_thresholds[phase]"/>
          <Script code="phase += 1"/>
          <Report what="phase"/>
        </Sequence>
      </ForceFailure>
      <Sequence name="Flee">
        <ScriptCondition code="health &lt; flee_below"/>
        <SetState to="FLEE"/>
        <ForceSuccess>
          <Timeout msec="{flee_msec}">
            <Sequence>
              <PointAwayFrom threat="{target_place}" distance="{flee_distance}" point="{walk_point}"/>
              <MoveTo point="{walk_point}" within="{arrive_range}" stuck_msec="{stuck_msec}"/>
            </Sequence>
          </Timeout>
        </ForceSuccess>
        <SubTree ID="MonsterEvades" _autoremap="true"/>
      </Sequence>
      <ReactiveSequence name="Look where it was last seen">
        <ScriptCondition code="!target_seen"/>
        <SetState to="CHASE"/>
        <ForceSuccess>
          <MoveTo point="{target_place}" within="{arrive_range}" stuck_msec="0"/>
        </ForceSuccess>
      </ReactiveSequence>
      <Sequence name="Cast">
        <Test if="!active(next_strike)"/>
        <ChooseSkill phase="{phase}" distance="{=distance_between(position, target_place)}" skill="{next_skill}"/>
        <SubTree ID="CastAt" skill="{next_skill}"/>
        <SetState to="ATTACK"/>
      </Sequence>
      <Sequence name="Attack">
        <Test if="distance_between(position, target_place) &lt;= attack_range"/>
        <SetState to="ATTACK"/>
        <SubTree ID="Strike"/>
      </Sequence>
      <ReactiveSequence name="Chase">
        <SetState to="CHASE"/>
        <Approach target="{target}" within="{attack_range}" stuck_msec="{stuck_msec}"/>
      </ReactiveSequence>
      <Sequence name="Stuck">
        <Report what="stuck"/>
        <Fallback>
          <Sequence name="Teleport">
            <ScriptCondition code="teleports_when_stuck"/>
            <RandomPointNear centre="{target_place}" radius="{attack_range}" point="{walk_point}"/>
            <Teleport point="{walk_point}"/>
          </Sequence>
          <Sequence name="Give up">
            <IgnoreTarget target="{target}" msec="{ignore_msec}" ignored="{ignored}"/>
            <DropThreat threats="{threats}" who="{target}"/>
          </Sequence>
        </Fallback>
      </Sequence>
    </PriorityChain>
  </BehaviorTree>

  <BehaviorTree ID="MonsterEvades">
    <Sequence>
      <SetState to="EVADE"/>
      <Do code="clear(threats); target := none; anchor := none"/>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="MonsterReturns">
    <Sequence>
      <SetState to="RETURN"/>
      <Fallback>
        <MoveTo point="{home}" within="{arrive_range}" stuck_msec="{stuck_msec}"/>
        <Sequence name="Stuck">
          <Report what="stuck"/>
          <ForceSuccess>
            <Teleport point="{home}"/>
          </ForceSuccess>
        </Sequence>
      </Fallback>
      <Script code="reengagements := 0; phase := 0"/>
      <SetState to="IDLE"/>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="MonsterTakesNotice">
    <Sequence _description="Fails if it is dead, or on its way home and has turned back too often already.">
      <SubTree ID="Sense"/>
      <ScriptCondition code="!dead"/>
      <Fallback>
        <Test if="state != EVADE &amp;&amp; state != RETURN"/>
        <Sequence name="Re-engage">
          <ScriptCondition code="reengagements &lt; max_reengagements"/>
          <Do code="reengagements += 1; anchor := position"/>
          <SetState to="CHASE"/>
          <Interrupt/>
        </Sequence>
      </Fallback>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="MonsterAdded">
    <OnEvent event="add">
      <Sequence>
        <SubTree ID="Sense"/>
        <Do code="home := home == none ? position : home"/>
        <Do code="roam_range := roam_range == none ? 2 * leash_range : roam_range"/>
        <SetState to="IDLE"/>
      </Sequence>
    </OnEvent>
  </BehaviorTree>

  <BehaviorTree ID="MonsterProvoked">
    <OnEvent event="provoked">
      <Sequence>
        <SubTree ID="MonsterTakesNotice" _autoremap="true"/>
        <AddThreat threats="{threats}" who="{attacker}" amount="{damage}"/>
      </Sequence>
    </OnEvent>
  </BehaviorTree>

  <BehaviorTree ID="MonsterTaunted">
    <OnEvent event="taunted">
      <Sequence>
        <SubTree ID="MonsterTakesNotice" _autoremap="true"/>
        <RaiseThreatToTop threats="{threats}" who="{taunter}"/>
        <Script code="target := taunter"/>
      </Sequence>
    </OnEvent>
  </BehaviorTree>

  <BehaviorTree ID="MonsterSeesHealing">
    <OnEvent event="healing_seen">
      <Sequence>
        <HasThreat threats="{threats}" who="{patient}"/>
        <AddThreat threats="{threats}" who="{healer}" amount="{=amount * healing_threat}"/>
      </Sequence>
    </OnEvent>
  </BehaviorTree>
</root>
