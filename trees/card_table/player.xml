<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4" main_tree_to_execute="ReadTheTable">
  <!-- Friends and enemies -->
  <BehaviorTree ID="JudgeDeed">
    <Sequence>
      <Do name="Harming the captain's enemy helps the captain" code="side := target == 0 ? 1 : -sign(hostility[target])"/>
      <Do code="hostility[actor] := clamp(hostility[actor] + side * worth[kind].intent, -certainty, certainty)"/>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="ReadTheTable">
    <Sequence>
      <Do code="my_role := seats[me].role; crowd := 0; clear(stance); clear(menace)"/>
      <ForEach list="{seats}" item="{them}" index="{their_seat}">
        <Sequence>
          <SubTree ID="WeighEnmity" _autoremap="true"/>
          <Do code="push(stance, enmity &gt;= conviction ? ENEMY : enmity &lt;= -conviction ? FRIEND : NEUTRAL)"/>
          <Do code="push(menace, enmity + them.taunt * taunt_weight - them.life * life_weight)"/>
          <Do code="crowd -= their_seat != me &amp;&amp; them.life &gt; 0 ? stance[their_seat] : 0"/>
        </Sequence>
      </ForEach>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="WeighEnmity">
    <Fallback>
      <Sequence name="Myself">
        <Test if="their_seat == me"/>
        <Do code="enmity := -certainty"/>
      </Sequence>
      <Sequence name="The last two are enemies">
        <Test if="players_left == 2"/>
        <Do code="enmity := certainty"/>
      </Sequence>
      <Sequence name="The captain, whom the stowaway needs until last">
        <Test if="them.role == CAPTAIN"/>
        <Do code="enmity := my_role == MUTINEER ? certainty : -certainty"/>
      </Sequence>
      <Sequence name="With the mutiny over, mate and stowaway know each other">
        <Test if="mutineers_left == 0 &amp;&amp; my_role != CAPTAIN"/>
        <Do code="enmity := certainty"/>
      </Sequence>
      <Sequence name="A lone mutineer has no friends">
        <Test if="mutineers_left == 1 &amp;&amp; my_role == MUTINEER"/>
        <Do code="enmity := conviction"/>
      </Sequence>
      <Do name="Anyone else, by their deeds" code="enmity := suspicion[my_role] + (my_role == MUTINEER ? -1 : 1) * hostility[their_seat]"/>
    </Fallback>
  </BehaviorTree>

  <!-- The play phase, and using cards in reply -->
  <BehaviorTree ID="LearnCardWorth">
    <Sequence>
      <RepeatWithinTick name="A place for every kind" num_cycles="32">
        <Do code="push(worth, no_worth)"/>
      </RepeatWithinTick>
      <ForEach list="{card_worth}" item="{row}">
        <Do code="worth[row.kind] := row"/>
      </ForEach>
      <ForEach list="{own_worth}" item="{row}">
        <Do code="worth[row.kind] := row"/>
      </ForEach>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="Appraise">
    <Sequence>
      <Do code="clear(into)"/>
      <ForEach list="{these}" item="{each}">
        <Do code="push(into, @worth[each.kind].keep + (each.suit == @liked_suit || each.kind == @liked_kind ? @liking : 0))"/>
      </ForEach>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="BestMove">
    <Sequence>
      <SubTree ID="Appraise" these="{hand}" into="{hand_worth}"/>
      <Do code="clear(sensible)"/>
      <ForEach list="{moves}" item="{move}">
        <ForceSuccess>
          <Sequence>
            <SubTree ID="IsSensible" _autoremap="true"/>
            <Do code="push(sensible, move)"/>
          </Sequence>
        </ForceSuccess>
      </ForEach>
      <PickBest name="Priority, value, target, cost" list="{sensible}" scores="worth[it.kind].priority; worth[it.kind].value; stance[it.target] == FRIEND ? -seats[it.target].life : menace[it.target]; -it.converted; -hand_worth[it.card]" item="{move}"/>
      <Do code="pick := move.id"/>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="IsSensible">
    <Sequence>
      <Do code="aim := worth[move.kind].aim"/>
      <Fallback name="It is well aimed">
        <Test if="aim == ALWAYS"/>
        <Test if="aim == AT_ENEMY &amp;&amp; stance[move.target] == ENEMY"/>
        <Test if="aim == AT_FRIEND &amp;&amp; stance[move.target] == FRIEND"/>
        <Test name="More enemies than friends, and no friendly captain at risk" if="aim == AT_CROWD &amp;&amp; crowd &gt; 0 &amp;&amp; (me == 0 || stance[0] != FRIEND || seats[0].life &gt; 1)"/>
      </Fallback>
      <Test name="No better card is spent on it" if="!move.converted || hand_worth[move.card] &lt;= worth[move.kind].value"/>
      <Fallback name="A wager needs a high card to stake">
        <Test if="move.kind != WAGER"/>
        <PickBest list="{hand}" filter="it.rank &gt;= winning_rank &amp;&amp; it.kind != WAGER"/>
      </Fallback>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="CheapestMove">
    <Sequence>
      <SubTree ID="Appraise" these="{hand}" into="{hand_worth}"/>
      <PickBest name="A true card before a converted one" list="{moves}" scores="-it.converted; -hand_worth[it.card]" index="{pick}"/>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="RescueFriend">
    <Sequence>
      <Test if="stance[moves[0].target] == FRIEND"/>
      <SubTree ID="CheapestMove" _autoremap="true"/>
    </Sequence>
  </BehaviorTree>

  <!-- The default answers to the other questions -->
  <BehaviorTree ID="InvokeIfFrequent">
    <Do code="invoke := frequent"/>
  </BehaviorTree>

  <BehaviorTree ID="PresetOrAnyOption">
    <Fallback>
      <Sequence name="The skill's preset">
        <Test if="preset != none"/>
        <Do code="option := preset"/>
      </Sequence>
      <Do name="Any" code="option := options[random_int(0, count(options) - 1)]"/>
    </Fallback>
  </BehaviorTree>

  <BehaviorTree ID="AnyPlayer">
    <Do code="seat := candidates[random_int(0, count(candidates) - 1)]"/>
  </BehaviorTree>

  <BehaviorTree ID="AnyCard">
    <Do code="pick := random_int(0, count(cards) - 1)"/>
  </BehaviorTree>

  <BehaviorTree ID="AnySuit">
    <Do code="suit := suits[random_int(0, count(suits) - 1)]"/>
  </BehaviorTree>

  <BehaviorTree ID="ChooseTheirCard">
    <Fallback>
      <PickBest name="Disarm anyone but a friend" list="{cards}" filter="it.kind != ANY_KIND &amp;&amp; stance[other] != FRIEND" index="{pick}"/>
      <PickBest name="Any card in hand" list="{cards}" filter="it.kind == ANY_KIND" scores="random()" index="{pick}"/>
      <Do name="What is left" code="pick := 0"/>
    </Fallback>
  </BehaviorTree>

  <BehaviorTree ID="DearestCard">
    <Sequence>
      <SubTree ID="Appraise" these="{cards}" into="{appraisal}"/>
      <PickBest list="{appraisal}" scores="it" index="{pick}"/>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="DiscardCheapest">
    <Sequence>
      <SubTree ID="Appraise" these="{cards}" into="{appraisal}"/>
      <Fallback>
        <PickBest list="{appraisal}" filter="!refusable || it &lt; precious" scores="-it" index="{pick}"/>
        <Do name="All are too good to lose" code="pick := -1"/>
      </Fallback>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="StakeCard">
    <Fallback>
      <Sequence name="Let a weaker friend win">
        <Test if="stance[other] == FRIEND &amp;&amp; seats[other].life &lt; seats[me].life"/>
        <PickBest list="{cards}" scores="-it.rank" index="{pick}"/>
      </Sequence>
      <PickBest name="Play to win" list="{cards}" scores="it.rank" index="{pick}"/>
    </Fallback>
  </BehaviorTree>

  <BehaviorTree ID="GiveToFriend">
    <Sequence>
      <Test name="It has enough itself" if="count(hand) &gt;= spare_cards"/>
      <Fallback>
        <ForAny name="A card that a friend needs" list="{cards}" item="{gift}" index="{pick}">
          <PickBest list="{candidates}" filter="stance[it] == FRIEND &amp;&amp; (seats[it].liked_suit == gift.suit || seats[it].liked_kind == gift.kind)" scores="-seats[it].cards" item="{seat}"/>
        </ForAny>
        <Sequence name="The best card to a friend who holds fewer">
          <PickBest list="{candidates}" filter="stance[it] == FRIEND &amp;&amp; seats[it].cards &lt; count(hand)" scores="-seats[it].cards" item="{seat}"/>
          <SubTree ID="DearestCard" _autoremap="true"/>
        </Sequence>
      </Fallback>
    </Sequence>
  </BehaviorTree>

  <TreeNodesModel>
    <SubTree ID="Appraise">
      <inout_port name="these"/>
      <inout_port name="into"/>
    </SubTree>
    <Action ID="Do" _description="A Script whose text Groot2 does not check, for scripts that use Larch's extensions.">
      <input_port name="code" type="std::string">The script.</input_port>
    </Action>
    <Decorator ID="ForAny" _description="Runs its child for each item of a list, without yielding. SUCCESS as soon as the child succeeds, with the outputs at that item; else FAILURE.">
      <input_port name="list">A list key.</input_port>
      <output_port name="item">Gets each item.</output_port>
      <output_port name="index" type="int">Gets its index, from 0.</output_port>
    </Decorator>
    <Decorator ID="ForEach" _description="Runs its child for each item of a list, without yielding. FAILURE as soon as the child fails, else SUCCESS.">
      <input_port name="list">A list key.</input_port>
      <output_port name="item">Gets each item.</output_port>
      <output_port name="index" type="int">Gets its index, from 0.</output_port>
    </Decorator>
    <Action ID="PickBest" _description="Finds the best item of a list; the earliest wins a tie. FAILURE if no item counts.">
      <input_port name="list">A list key.</input_port>
      <input_port name="filter" type="std::string">Which items count; the item is `it`.</input_port>
      <input_port name="scores" type="std::string">Numbers with `;` between, compared in order; higher is better: `it.level; -it.cost`.</input_port>
      <output_port name="item">Gets the best item.</output_port>
      <output_port name="index" type="int">Gets its index, from 0.</output_port>
    </Action>
    <Decorator ID="RepeatWithinTick" _description="A Repeat that does not yield. Past the step budget it is suspended as RUNNING, with a fault.">
      <input_port name="num_cycles" type="int">How many times the child must succeed; -1 for ever.</input_port>
    </Decorator>
    <Condition ID="Test" _description="A ScriptCondition whose text Groot2 does not check, for scripts that use Larch's extensions.">
      <input_port name="if" type="std::string">The script.</input_port>
    </Condition>
  </TreeNodesModel>
</root>
