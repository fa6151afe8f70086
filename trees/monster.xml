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
          <Test if="anchor != none &amp;&amp; (distance_between(position, anchor) &gt; leash_range || distance_between(position, home) &gt; (roam_range == none ? 2 * leash_range : roam_range))"/>
          <SubTree ID="MonsterEvades" _autoremap="true"/>
        </Sequence>
        <ReactiveSequence name="Return">
          <Test if="state == EVADE || state == RETURN"/>
          <SubTree ID="MonsterReturns" _autoremap="true"/>
        </ReactiveSequence>
        <ReactiveSequence name="Fight">
          <Fallback name="Have a target">
            <PickThreat threats="{threats}" target="{target}" margin="{switch_margin}" forget_msec="{forget_msec}" allow="{search_allows}" seen="{target_seen}" place="{target_place}"/>
            <Sequence name="Notice one">
              <SubTree ID="Search" range="{sight_range}" found="{target}"/>
              <AddThreat threats="{threats}" who="{target}" amount="1"/>
              <PickThreat threats="{threats}" target="{target}" allow="{search_allows}" seen="{target_seen}" place="{target_place}"/>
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
        <Approach target="{target}" within="{attack_range}" stuck_msec="{stuck_msec}" stride="{arrive_range}"/>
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

  <TreeNodesModel>
    <Condition ID="AddThreat" _description="Adds to an entity's threat. A full table drops its lowest entry for a higher one. Always succeeds.">
      <inout_port name="threats" type="std::vector&lt;Threat&gt;">The unit's table.</inout_port>
      <input_port name="who" type="entity">The entity.</input_port>
      <input_port name="amount" type="float">How much.</input_port>
    </Condition>
    <Action ID="Approach" _description="Walks after an entity until it is near. Fails if that is gone. A halt cancels only its own order.">
      <input_port name="target" type="entity">Whom.</input_port>
      <input_port name="within" type="float" default="0.5">How near is near enough.</input_port>
      <input_port name="stuck_msec" type="int" default="5000">It fails after this long without getting anywhere; 0 for never.</input_port>
      <input_port name="stride" type="float">The shortest move that counts as getting somewhere; by default half of `within`.</input_port>
    </Action>
    <SubTree ID="CastAt">
      <inout_port name="skill"/>
    </SubTree>
    <Condition ID="ChooseSkill" _description="Rolls among the unit's own skills that are ready, by their probabilities. Fails if none comes up.">
      <input_port name="phase" type="int" default="0">The boss phase; skills of later ones are left out.</input_port>
      <input_port name="distance" type="float" default="0">Skills of a shorter range are left out.</input_port>
      <output_port name="skill" type="int">Its id.</output_port>
      <output_port name="range" type="float">Its range.</output_port>
    </Condition>
    <Action ID="Do" _description="A Script whose text Groot2 does not check, for scripts that use Larch's extensions.">
      <input_port name="code" type="std::string">The script.</input_port>
    </Action>
    <Condition ID="DropThreat" _description="Takes an entity out of the table. Always succeeds.">
      <inout_port name="threats" type="std::vector&lt;Threat&gt;">The unit's table.</inout_port>
      <input_port name="who" type="entity">The entity.</input_port>
    </Condition>
    <Condition ID="HasThreat" _description="Whether an entity is in the table.">
      <input_port name="threats" type="std::vector&lt;Threat&gt;">The unit's table.</input_port>
      <input_port name="who" type="entity">The entity.</input_port>
    </Condition>
    <Action ID="Heal" _description="Restores some of the unit's own health.">
      <input_port name="health" type="float">A share of its full health.</input_port>
    </Action>
    <Condition ID="IgnoreTarget" _description="Has FindTarget pass over an entity for a time. Always succeeds.">
      <input_port name="target" type="entity">Whom.</input_port>
      <input_port name="msec" type="int">For how long.</input_port>
      <inout_port name="ignored" type="std::vector&lt;Ignored&gt;">The unit's table.</inout_port>
    </Condition>
    <Action ID="Interrupt" _description="In a handler, halts the main tree, so that its next tick starts afresh. Gives SUCCESS.">
      <input_port name="wake" type="bool" default="true">Also tick the unit in the next step.</input_port>
    </Action>
    <Action ID="MoveTo" _description="Walks to a point, which may change meanwhile. A halt cancels only its own order.">
      <input_port name="point" type="vector">Where to.</input_port>
      <input_port name="within" type="float" default="0.5">How near is near enough.</input_port>
      <input_port name="stuck_msec" type="int" default="5000">It fails after this long without getting anywhere; 0 for never.</input_port>
      <input_port name="stride" type="float">The shortest move that counts as getting somewhere; by default half of `within`.</input_port>
    </Action>
    <Decorator ID="OnEvent" _description="At the top of a tree in the main tree's file, makes that tree a handler of the event.">
      <input_port name="event" type="std::string">`add`, `remove` or a game's event.</input_port>
    </Decorator>
    <Condition ID="PickThreat" _description="Drops entries that are dead, gone or long unseen, then picks the target. Fails, and makes the target none, if the table is empty.">
      <inout_port name="threats" type="std::vector&lt;Threat&gt;">The unit's table.</inout_port>
      <inout_port name="target" type="entity">The current target.</inout_port>
      <input_port name="margin" type="float" default="0.1">By what share another's threat must exceed the current target's.</input_port>
      <input_port name="forget_msec" type="int" default="5000">How long one that is hidden or invulnerable stays in the table.</input_port>
      <input_port name="allow" type="std::vector&lt;Trait&gt;" default="">Which of HIDDEN and INVULNERABLE leave a target in sight.</input_port>
      <output_port name="seen" type="bool">The target is in sight.</output_port>
      <output_port name="place" type="vector">Where it was last seen.</output_port>
    </Condition>
    <Condition ID="PointAwayFrom" _description="Picks a point to flee to, where the unit can stand. Fails if it finds none.">
      <input_port name="threat" type="vector">Away from where.</input_port>
      <input_port name="distance" type="float">About how far.</input_port>
      <output_port name="point" type="vector">The point.</output_port>
    </Condition>
    <Control ID="PriorityChain" _description="A ReactiveFallback that halts a running lower child before the first action of a higher one starts, so an old stop never cancels a new order. Conditions, scripts and an action that cannot start leave the lower child running."/>
    <Condition ID="RaiseThreatToTop" _description="Puts an entity at the top of the table, as a taunt does. Fails if it is gone.">
      <inout_port name="threats" type="std::vector&lt;Threat&gt;">The unit's table.</inout_port>
      <input_port name="who" type="entity">The entity.</input_port>
    </Condition>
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
    <Condition ID="SetState" _description="Writes the state and, if that changes it, tells the game. Always succeeds.">
      <input_port name="to" type="State">The new state.</input_port>
      <inout_port name="state" type="State" default="{@state}">The key that holds it.</inout_port>
    </Condition>
    <Action ID="Teleport" _description="Jumps to a point. Fails if the game has no teleports.">
      <input_port name="point" type="vector">Where to.</input_port>
    </Action>
    <Condition ID="Test" _description="A ScriptCondition whose text Groot2 does not check, for scripts that use Larch's extensions.">
      <input_port name="if" type="std::string">The script.</input_port>
    </Condition>
  </TreeNodesModel>
</root>
