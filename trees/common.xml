<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4">
  <BehaviorTree ID="Sense">
    <SenseSelf position="{@position}" health="{@health}" dead="{@dead}" stunned="{@stunned}" casting="{@casting}" hidden="{@hidden}" can_move="{@can_move}"/>
  </BehaviorTree>

  <BehaviorTree ID="Search">
    <FindTarget range="{range}" priorities="{@type_priorities}" require="{@search_requires}" allow="{@search_allows}" exclude="{@search_excludes}" ignored="{@ignored}" target="{found}"/>
  </BehaviorTree>

  <BehaviorTree ID="IsValid">
    <IsValidTarget target="{who}" require="{@search_requires}" allow="{@search_allows}" exclude="{@search_excludes}"/>
  </BehaviorTree>

  <BehaviorTree ID="DropInvalidTarget">
    <Fallback _description="Always succeeds.">
      <Test if="@target == none"/>
      <SubTree ID="IsValid" who="{@target}"/>
      <SubTree ID="DropTarget"/>
    </Fallback>
  </BehaviorTree>

  <BehaviorTree ID="DropTarget">
    <Do code="@target := none; @next_skill := none; @skill_timer := none; @battle_point := none"/>
  </BehaviorTree>

  <BehaviorTree ID="WalkToPoint">
    <ForceFailure _description="RUNNING on the way. Once there, or stuck, it clears the point and lets the next row have its turn.">
      <ReactiveSequence>
        <Test if="point != none"/>
        <ForceSuccess>
          <MoveTo point="{point}" within="{within}" stuck_msec="{@stuck_msec}" stride="{@arrive_range}" _while="@can_move"/>
        </ForceSuccess>
        <Do code="point := none"/>
      </ReactiveSequence>
    </ForceFailure>
  </BehaviorTree>

  <BehaviorTree ID="MoveInBattle">
    <ReactiveSequence _description="Once a battle point is set, it moves with the target. It is dropped for a skill, or if the target is no longer valid.">
      <Test if="@battle_point != none"/>
      <Fallback>
        <Sequence>
          <Test if="@next_skill == none"/>
          <SubTree ID="IsValid" who="{@target}"/>
          <Observe who="{@target}" position="{@battle_point}"/>
        </Sequence>
        <Do code="@battle_point := none"/>
      </Fallback>
      <SubTree ID="WalkToPoint" point="{@battle_point}" within="{@attack_range}"/>
    </ReactiveSequence>
  </BehaviorTree>

  <BehaviorTree ID="PlanSkill">
    <ForceFailure _description="Only plans, so the next row always has its turn.">
      <Fallback>
        <Sequence name="Give up a skill that its timer has outlasted">
          <Test if="expired(@skill_timer)"/>
          <SubTree ID="DropTarget"/>
        </Sequence>
        <Sequence name="Choose one">
          <Test if="@target != none &amp;&amp; @next_skill == none &amp;&amp; !active(@next_strike)"/>
          <ChooseSkill skill="{@next_skill}" range="{@skill_range}"/>
          <Do code="@skill_timer := after(@skill_patience_msec); @battle_point := none"/>
        </Sequence>
      </Fallback>
    </ForceFailure>
  </BehaviorTree>

  <BehaviorTree ID="CastPlannedSkill">
    <ReactiveSequence>
      <Test if="@target != none &amp;&amp; @next_skill != none"/>
      <PriorityChain>
        <Sequence>
          <SubTree ID="CastAt" skill="{@next_skill}"/>
          <Do code="@next_skill := none; @skill_timer := none"/>
        </Sequence>
        <ForceFailure name="Get in range">
          <Approach target="{@target}" within="{@skill_range}" stuck_msec="{@stuck_msec}" stride="{@arrive_range}"/>
        </ForceFailure>
      </PriorityChain>
    </ReactiveSequence>
  </BehaviorTree>

  <BehaviorTree ID="CastAt">
    <Sequence>
      <Cast skill="{skill}" target="{@target}"/>
      <Do code="@next_strike := after(@attack_interval_msec)"/>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="Strike">
    <Fallback _description="Attacks if the interval has passed. Always succeeds.">
      <Test if="active(@next_strike)"/>
      <Sequence>
        <Attack target="{@target}"/>
        <Do code="@next_strike := after(@attack_interval_msec)"/>
      </Sequence>
    </Fallback>
  </BehaviorTree>

  <BehaviorTree ID="StrikeOrCloseIn">
    <Sequence _description="Out of reach, it sets the battle point and fails, so that the row that walks has its turn.">
      <Observe who="{@target}" position="{there}" distance="{gap}"/>
      <Do code="@battle_point := gap &gt; @attack_range ? there : none"/>
      <Test if="@battle_point == none"/>
      <SubTree ID="Strike"/>
    </Sequence>
  </BehaviorTree>

  <TreeNodesModel>
    <Action ID="Approach" _description="Walks after an entity until it is near. Fails if that is gone. A halt cancels only its own order.">
      <input_port name="target" type="entity">Whom.</input_port>
      <input_port name="within" type="float" default="0.5">How near is near enough.</input_port>
      <input_port name="stuck_msec" type="int" default="5000">It fails after this long without getting anywhere; 0 for never.</input_port>
      <input_port name="stride" type="float">The shortest move that counts as getting somewhere; by default half of `within`.</input_port>
    </Action>
    <Action ID="Attack" _description="Strikes once. The tree sees to the range and the interval.">
      <input_port name="target" type="entity">Whom.</input_port>
    </Action>
    <Action ID="Cast" _description="Uses a skill. It cannot start unless the unit has the skill, that is ready, and the target is in its range.">
      <input_port name="skill" type="int">Its id.</input_port>
      <input_port name="target" type="entity">On whom.</input_port>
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
    <Condition ID="FindTarget" _description="Finds the neighbour of the highest priority; then the nearest, then the lowest id. Fails if there is none, as always at range 0.">
      <input_port name="require" type="std::vector&lt;Trait&gt;" default="ENEMY">Traits that it must have, with `;` between.</input_port>
      <input_port name="allow" type="std::vector&lt;Trait&gt;" default="">Which of DEAD, HIDDEN and INVULNERABLE it may have.</input_port>
      <input_port name="exclude" type="std::vector&lt;Trait&gt;" default="">Traits that it must not have.</input_port>
      <input_port name="range" type="float">How far to look.</input_port>
      <input_port name="priorities" type="std::vector&lt;int&gt;" default="">By the game's type of entity, from type 0; higher comes first, and others have 0.</input_port>
      <input_port name="ignored" type="std::vector&lt;Ignored&gt;">See IgnoreTarget.</input_port>
      <output_port name="target" type="entity">Left as it is if none is found.</output_port>
    </Condition>
    <SubTree ID="IsValid">
      <inout_port name="who"/>
    </SubTree>
    <Condition ID="IsValidTarget" _description="Whether an entity is there, in this scene, and has the right traits.">
      <input_port name="require" type="std::vector&lt;Trait&gt;" default="ENEMY">Traits that it must have, with `;` between.</input_port>
      <input_port name="allow" type="std::vector&lt;Trait&gt;" default="">Which of DEAD, HIDDEN and INVULNERABLE it may have.</input_port>
      <input_port name="exclude" type="std::vector&lt;Trait&gt;" default="">Traits that it must not have.</input_port>
      <input_port name="target" type="entity">None is not valid.</input_port>
    </Condition>
    <Action ID="MoveTo" _description="Walks to a point, which may change meanwhile. A halt cancels only its own order.">
      <input_port name="point" type="vector">Where to.</input_port>
      <input_port name="within" type="float" default="0.5">How near is near enough.</input_port>
      <input_port name="stuck_msec" type="int" default="5000">It fails after this long without getting anywhere; 0 for never.</input_port>
      <input_port name="stride" type="float">The shortest move that counts as getting somewhere; by default half of `within`.</input_port>
    </Action>
    <Condition ID="Observe" _description="Reads another entity into keys. Fails if that is none, gone or in another scene.">
      <input_port name="who" type="entity">The entity.</input_port>
      <output_port name="position" type="vector">Where it is.</output_port>
      <output_port name="distance" type="float">How far that is.</output_port>
      <output_port name="moving" type="bool">It is moving.</output_port>
      <output_port name="target" type="entity">What it is attacking, or none.</output_port>
    </Condition>
    <Control ID="PriorityChain" _description="A ReactiveFallback that halts a running lower child before the first action of a higher one starts, so an old stop never cancels a new order. Conditions, scripts and an action that cannot start leave the lower child running."/>
    <SubTree ID="Search">
      <inout_port name="range"/>
      <inout_port name="found"/>
    </SubTree>
    <Condition ID="SenseSelf" _description="Reads the unit's own body into keys. Fails if the game no longer has it.">
      <output_port name="position" type="vector">Where it is.</output_port>
      <output_port name="health" type="float">From 0 to 1.</output_port>
      <output_port name="dead" type="bool">It is dead.</output_port>
      <output_port name="stunned" type="bool">It can do nothing.</output_port>
      <output_port name="casting" type="bool">It is in the middle of a skill.</output_port>
      <output_port name="hidden" type="bool">It is hiding.</output_port>
      <output_port name="can_move" type="bool">It is not dead, stunned or rooted.</output_port>
    </Condition>
    <Condition ID="Test" _description="A ScriptCondition whose text Groot2 does not check, for scripts that use Larch's extensions.">
      <input_port name="if" type="std::string">The script.</input_port>
    </Condition>
    <SubTree ID="WalkToPoint">
      <inout_port name="point"/>
      <inout_port name="within"/>
    </SubTree>
  </TreeNodesModel>
</root>
