<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4" main_tree_to_execute="Reflexes">
  <BehaviorTree ID="Reflexes">
    <Sequence>
      <ListReadySkills skills="{skills}"/>
      <ForEach list="{skills}" item="{skill}">
        <ForceSuccess name="With no target it stays ready">
          <SubTree ID="FireSkill" _autoremap="true"/>
        </ForceSuccess>
      </ForEach>
      <SubTree ID="WatchAdverts"/>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="FireSkill">
    <Fallback>
      <Sequence name="On a piece" _skipIf="skill == Recycle || skill == Boss || skill == Net || skill == Fire">
        <ListTargets skill="{skill}" pieces="{pieces}"/>
        <Switch2 variable="{skill}" case_1="Rewrite" case_2="Steal">
          <PickBest name="Rarest, then lowest" list="{pieces}" scores="it.quality; -it.level" item="{piece}"/>
          <PickBest name="The rival's strongest" list="{pieces}" scores="it.level; it.quality" item="{piece}"/>
          <PickBest name="Fighting, then in the bag; highest first" list="{pieces}" item="{piece}"
                    scores="it.on_board &amp;&amp; it.fights; !it.on_board; it.level"/>
        </Switch2>
        <UseSkill skill="{skill}" target="{=piece.spot}"/>
      </Sequence>
      <Sequence name="On the foremost monster" _skipIf="skill != Net &amp;&amp; skill != Fire">
        <FindThreat spot="{threat}"/>
        <UseSkill skill="{skill}" target="{threat}"/>
      </Sequence>
      <UseSkill name="At the rival's entrance" skill="{skill}" _failureIf="skill != Boss"/>
    </Fallback>
  </BehaviorTree>

  <BehaviorTree ID="WatchAdverts">
    <Fallback>
      <Sequence name="Shield">
        <FindThreat distance="{distance}"/>
        <Test if="!has_shield() &amp;&amp; distance &lt;= @shield_distance"/>
        <Limit uses="{@shield_rolls}">
          <ForceSuccess name="A lost roll counts too">
            <Chance probability="{=group.advert_odds}">
              <GainShield/>
            </Chance>
          </ForceSuccess>
        </Limit>
      </Sequence>
      <Sequence name="Shovels">
        <Test if="free_tiles() == 0 &amp;&amp; bag_room() &gt; 0 &amp;&amp; shovels() == 0"/>
        <Limit uses="{@shovel_rolls}">
          <ForceSuccess name="A lost roll counts too">
            <Chance probability="{=group.advert_odds}">
              <GainShovels count="{=min(bag_room(), 2)}"/>
            </Chance>
          </ForceSuccess>
        </Limit>
      </Sequence>
    </Fallback>
  </BehaviorTree>

  <TreeNodesModel>
    <Decorator ID="Chance" _description="Starts its child with that probability, else gives FAILURE. It does not roll again while the child runs.">
      <input_port name="probability" type="float">From 0 to 1.</input_port>
    </Decorator>
    <Condition ID="FindThreat" _description="Finds the monster nearest to the gate. Fails if there is none.">
      <output_port name="spot" type="int">Gets where it stands.</output_port>
      <output_port name="distance" type="int">Gets its steps to the gate.</output_port>
    </Condition>
    <Decorator ID="ForEach" _description="Runs its child for each item of a list, without yielding. FAILURE as soon as the child fails, else SUCCESS.">
      <input_port name="list">A list key.</input_port>
      <output_port name="item">Gets each item.</output_port>
      <output_port name="index" type="int">Gets its index, from 0.</output_port>
    </Decorator>
    <Action ID="GainShield" _description="Stops the next monster that reaches the gate."/>
    <Action ID="GainShovels" _description="Puts shovels into the bag's free slots.">
      <input_port name="count" type="int">How many.</input_port>
    </Action>
    <Decorator ID="Limit" _description="Runs its child until that has succeeded so many times, and ever after gives FAILURE.">
      <input_port name="uses" type="int">How often the child may succeed in the unit's life.</input_port>
    </Decorator>
    <Condition ID="ListReadySkills" _description="Lists the skills whose cooldown is over. Transform is listed as what it has rolled.">
      <output_port name="skills" type="std::vector&lt;Skill&gt;">Gets the list.</output_port>
    </Condition>
    <Condition ID="ListTargets" _description="Lists the pieces that a skill may be aimed at. For Steal they are the rival's.">
      <output_port name="pieces" type="std::vector&lt;Piece&gt;">Gets the list.</output_port>
      <input_port name="skill" type="Skill">Which skill.</input_port>
    </Condition>
    <Action ID="PickBest" _description="Finds the best item of a list; the earliest wins a tie. FAILURE if no item counts.">
      <input_port name="list">A list key.</input_port>
      <input_port name="filter" type="std::string">Which items count; the item is `it`.</input_port>
      <input_port name="scores" type="std::string">Numbers with `;` between, compared in order; higher is better: `it.level; -it.cost`.</input_port>
      <output_port name="item">Gets the best item.</output_port>
      <output_port name="index" type="int">Gets its index, from 0.</output_port>
    </Action>
    <Condition ID="Test" _description="A ScriptCondition whose text Groot2 does not check, for scripts that use Larch's extensions.">
      <input_port name="if" type="std::string">The script.</input_port>
    </Condition>
    <Action ID="UseSkill" _description="Fires a skill. Fails, leaving it as it is, unless it is ready and the target is legal.">
      <input_port name="skill" type="Skill">Which skill.</input_port>
      <input_port name="target" type="int" default="-1">A spot, if it needs one.</input_port>
    </Action>
  </TreeNodesModel>
</root>
