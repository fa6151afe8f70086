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
          <MoveTo point="{point}" within="{within}" stuck_msec="{@stuck_msec}" _while="@can_move"/>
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
          <Approach target="{@target}" within="{@skill_range}" stuck_msec="{@stuck_msec}"/>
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
</root>
