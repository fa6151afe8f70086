<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4" main_tree_to_execute="Turn">
  <BehaviorTree ID="Turn">
    <ForceSuccess>
      <KeepRunningUntilFailure name="Until no order is left">
        <Fallback>
          <SubTree ID="Attack" _autoremap="true"/>
          <SubTree ID="Rest" _autoremap="true"/>
          <SubTree ID="Advance" _autoremap="true"/>
        </Fallback>
      </KeepRunningUntilFailure>
    </ForceSuccess>
  </BehaviorTree>

  <BehaviorTree ID="Attack">
    <Sequence>
      <Script code="best_score := worthwhile"/>
      <ForEachPlan work="{work_per_tick}" caution="{caution}" cover_weight="{cover_weight}" plan="{plan}" strikes="{strikes}">
        <Sequence name="Keep the best">
          <SubTree ID="ScorePlan" _autoremap="true"/>
          <ScriptCondition code="score &gt; best_score"/>
          <Do code="best_score := score; best_strikes := strikes"/>
        </Sequence>
      </ForEachPlan>
      <ScriptCondition name="Is any worthwhile?" code="best_score &gt; worthwhile"/>
      <ForceSuccess name="A refused strike leads to a new plan">
        <ForEach list="{best_strikes}" item="{strike}">
          <OrderStrike strike="{strike}"/>
        </ForEach>
      </ForceSuccess>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="ScorePlan">
    <Sequence>
      <Do name="Harm done" code="score := plan.harm"/>
      <Do name="A kill" code="score += plan.kills ? kill_bonus * plan.target_worth : 0"/>
      <Do name="Own wounds" code="score -= caution * plan.own_harm"/>
      <Do name="Own dead" code="score -= loss_penalty * plan.own_losses"/>
      <Do name="Troops used up" code="score -= strike_cost * plan.strike_count"/>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="Rest">
    <Sequence>
      <ListMoves moves="{moves}"/>
      <PickBest name="The worst wounded first" list="{moves}" filter="it.health &lt; rest_below &amp;&amp; it.healing &gt; 0" scores="-it.health; it.enemy_distance" item="{move}"/>
      <OrderMove move="{move}"/>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="Advance">
    <Sequence>
      <ListMoves moves="{moves}"/>
      <PickBest name="Near the enemy, in cover" list="{moves}" scores="it.cover / cover_per_hex - it.enemy_distance" item="{move}"/>
      <OrderMove move="{move}"/>
    </Sequence>
  </BehaviorTree>
</root>
