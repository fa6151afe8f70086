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

  <TreeNodesModel>
    <Action ID="Do" _description="A Script whose text Groot2 does not check, for scripts that use Larch's extensions.">
      <input_port name="code" type="std::string">The script.</input_port>
    </Action>
    <Decorator ID="ForEach" _description="Runs its child for each item of a list, without yielding. FAILURE as soon as the child fails, else SUCCESS.">
      <input_port name="list">A list key.</input_port>
      <output_port name="item">Gets each item.</output_port>
      <output_port name="index" type="int">Gets its index, from 0.</output_port>
    </Decorator>
    <Decorator ID="ForEachPlan" _description="Runs its child for each attack plan, whatever the child gives. RUNNING when the tick's work is used up, SUCCESS after the last plan.">
      <input_port name="work" type="int">How many attackers it may try in one tick.</input_port>
      <input_port name="caution" type="float">In choosing a hex and weapon, what a point of damage taken costs in damage dealt.</input_port>
      <input_port name="cover_weight" type="float">Likewise, what one percent of cover is worth.</input_port>
      <output_port name="plan" type="Plan"/>
      <output_port name="strikes" type="std::vector&lt;Strike&gt;"/>
    </Decorator>
    <Condition ID="ListMoves" _description="Lists the moves of all troops that have yet to act, standing still included. Gives SUCCESS.">
      <output_port name="moves" type="std::vector&lt;Move&gt;"/>
    </Condition>
    <Action ID="OrderMove" _description="The troop walks to the hex, which ends its turn. FAILURE if the rules do not allow that.">
      <input_port name="move" type="Move"/>
    </Action>
    <Action ID="OrderStrike" _description="The attacker walks to the hex and strikes. FAILURE if the rules do not allow that.">
      <input_port name="strike" type="Strike"/>
    </Action>
    <Action ID="PickBest" _description="Finds the best item of a list; the earliest wins a tie. FAILURE if no item counts.">
      <input_port name="list">A list key.</input_port>
      <input_port name="filter" type="std::string">Which items count; the item is `it`.</input_port>
      <input_port name="scores" type="std::string">Numbers with `;` between, compared in order; higher is better: `it.level; -it.cost`.</input_port>
      <output_port name="item">Gets the best item.</output_port>
      <output_port name="index" type="int">Gets its index, from 0.</output_port>
    </Action>
  </TreeNodesModel>
</root>
