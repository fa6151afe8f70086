<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4">
  <BehaviorTree ID="RollPersonality">
    <Sequence>
      <WeightedChoice name="How to dig">
        <Weight weight="{=dig_weights[0]}">
          <Script code="dig_style := ANYWHERE"/>
        </Weight>
        <Weight weight="{=dig_weights[1]}">
          <Script code="dig_style := OUTWARDS"/>
        </Weight>
        <Weight weight="{=dig_weights[2]}">
          <Script code="dig_style := INLAND"/>
        </Weight>
      </WeightedChoice>
      <WeightedChoice name="Which pieces to favour">
        <Weight weight="{=policy_weights[0]}">
          <Script code="policy := HIGHEST_LEVEL"/>
        </Weight>
        <Weight weight="{=policy_weights[1]}">
          <Script code="policy := ONE_KIND"/>
        </Weight>
      </WeightedChoice>
      <Script code="advert_odds := advert_chance / 10000"/>
    </Sequence>
  </BehaviorTree>

  <TreeNodesModel>
    <Decorator ID="Weight" _description="One option of a WeightedChoice.">
      <input_port name="weight" type="float">0 or more.</input_port>
    </Decorator>
    <Control ID="WeightedChoice" _description="Runs one child, picked at random by its Weight, and gives that child's result. Weights that are negative or all zero are a fault.">
      <input_port name="keep" type="bool" default="false">Roll once in the unit's life, as for a personality.</input_port>
    </Control>
  </TreeNodesModel>
</root>
