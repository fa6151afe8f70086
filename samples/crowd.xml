<?xml version="1.0" encoding="UTF-8"?>
<!-- The tree of samples/crowd.c. The game writes hp, hero_distance and home_distance before each tick, and shows an
     action's name as the reason for it. An earlier branch interrupts a later one. -->
<root BTCPP_format="4" main_tree_to_execute="Crowd">
  <BehaviorTree ID="Crowd">
    <ReactiveFallback>
      <ReactiveSequence>
        <ScriptCondition code="hp &lt; 30 &amp;&amp; hero_distance &lt; 10"/>
        <Flee name="badly hurt, and the hero is near" speed="4"/>
      </ReactiveSequence>
      <Sequence>
        <ScriptCondition code="hp &lt; 30"/>
        <ReturnHome name="hurt, but out of danger" speed="2.5"/>
      </Sequence>
      <Sequence _description="Not reactive: once it has given up, it walks all the way home.">
        <ScriptCondition code="home_distance &gt; 12"/>
        <ReturnHome name="strayed too far" speed="2.5"/>
      </Sequence>
      <Sequence>
        <ScriptCondition code="hero_distance &lt; 2.5"/>
        <Attack name="the hero is within reach"/>
        <Sleep msec="750"/>
      </Sequence>
      <ReactiveSequence>
        <ScriptCondition code="hero_distance &lt; 10"/>
        <Chase name="the hero is in sight" speed="3.5"/>
      </ReactiveSequence>
      <Patrol name="nothing in sight" speed="1" range="3"/>
    </ReactiveFallback>
  </BehaviorTree>
  <TreeNodesModel>
    <Action ID="Patrol">
      <input_port name="speed" type="float">Metres a second.</input_port>
      <input_port name="range" type="float">How far from home to wander, in metres.</input_port>
    </Action>
    <Action ID="Chase">
      <input_port name="speed" type="float">Metres a second.</input_port>
    </Action>
    <Action ID="Attack"/>
    <Action ID="Flee">
      <input_port name="speed" type="float">Metres a second.</input_port>
    </Action>
    <Action ID="ReturnHome">
      <input_port name="speed" type="float">Metres a second.</input_port>
    </Action>
  </TreeNodesModel>
</root>
