<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4" main_tree_to_execute="Planner">
  <BehaviorTree ID="Planner">
    <Sequence>
      <ListPieces pieces="{pieces}"/>
      <SubTree ID="ChooseFocus" _autoremap="true"/>
      <Fallback name="One action at most">
        <SubTree ID="MergePair" _autoremap="true"/>
        <SubTree ID="DigTile" _autoremap="true"/>
        <SubTree ID="PlacePiece" _autoremap="true"/>
        <SubTree ID="SwapInStronger" _autoremap="true"/>
        <SubTree ID="FollowPolicy" _autoremap="true"/>
        <SubTree ID="RemoveDuplicate" _autoremap="true"/>
        <SubTree ID="RefreshBag" _autoremap="true"/>
      </Fallback>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="ChooseFocus">
    <Fallback>
      <Sequence name="The one kind to raise">
        <Test if="group.policy == ONE_KIND"/>
        <PickBest list="{pieces}" filter="!it.maxed" scores="it.level; it.on_board; it.cover" item="{piece}"/>
        <Do code="focus_kind := piece.kind; focus_spot := piece.spot"/>
      </Sequence>
      <Script name="No focus" code="focus_kind := -1; focus_spot := -1"/>
    </Fallback>
  </BehaviorTree>

  <BehaviorTree ID="MergePair">
    <Sequence>
      <ListPairs pairs="{pairs}"/>
      <PickBest list="{pairs}" scores="it.kind == focus_kind; it.level; it.onto_board; it.onto_cover" item="{pair}"/>
      <Move name="merge" from="{=pair.from}" onto="{=pair.onto}"/>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="DigTile">
    <Sequence>
      <Test if="shovels() &gt; 0"/>
      <ListDigSites sites="{sites}"/>
      <Switch2 variable="{=group.dig_style}" case_1="ANYWHERE" case_2="OUTWARDS">
        <PickBest name="Anywhere" list="{sites}" scores="random()" item="{site}"/>
        <PickBest name="Outwards" list="{sites}" scores="it.by_open" item="{site}"/>
        <PickBest name="Inland" list="{sites}" scores="!it.on_edge; it.by_open; it.by_path" item="{site}"/>
      </Switch2>
      <Dig name="dig" spot="{=site.spot}"/>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="PlacePiece">
    <Sequence>
      <PickBest name="Short range first, non-fighters last" list="{pieces}" item="{piece}"
                filter="!it.on_board &amp;&amp; (it.can_cover || !it.fights)"
                scores="it.spot == focus_spot; it.fights; -it.range"/>
      <SubTree ID="FindBestTile" _autoremap="true" may_displace="false"/>
      <Move name="place" from="{=piece.spot}" onto="{=tile.spot}"/>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="SwapInStronger">
    <Sequence>
      <Test if="free_tiles() == 0"/>
      <PickBest name="Strongest in the bag" list="{pieces}" filter="!it.on_board" scores="it.level; it.quality" item="{piece}"/>
      <SubTree ID="FindWeakestHolder" _autoremap="true"/>
      <Test if="piece.level &gt; tile.level || (piece.level == tile.level &amp;&amp; piece.quality &gt; tile.quality)"/>
      <Move name="swap" from="{=piece.spot}" onto="{=tile.spot}"/>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="FollowPolicy">
    <Sequence>
      <PickBest name="The focus, else the highest fighter on the board" list="{pieces}" item="{piece}"
                filter="it.spot == focus_spot || (it.on_board &amp;&amp; it.fights)"
                scores="it.spot == focus_spot; it.level"/>
      <IfThenElse>
        <Test if="piece.on_board"/>
        <SubTree ID="FindBestTile" _autoremap="true" may_displace="true"/>
        <SubTree ID="FindWeakestHolder" _autoremap="true"/>
      </IfThenElse>
      <Test if="tile.spot != piece.spot"/>
      <Move name="policy" from="{=piece.spot}" onto="{=tile.spot}"/>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="RemoveDuplicate">
    <Sequence>
      <Test if="free_tiles() == 0"/>
      <PickBest name="A kind that the board lacks" list="{pieces}" filter="!it.kind_on_board" scores="it.level; it.quality" item="{piece}"/>
      <ListTiles piece="{=piece.spot}" tiles="{tiles}"/>
      <PickBest name="No stronger, or it would be swapped back" list="{tiles}" item="{tile}"
                filter="it.duplicate &amp;&amp; it.level &lt;= piece.level &amp;&amp; it.quality &lt;= piece.quality &amp;&amp; (it.cover &gt; 0 || !piece.fights)"/>
      <Move name="duplicate" from="{=piece.spot}" onto="{=tile.spot}"/>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="RefreshBag">
    <Sequence>
      <Test if="can_refresh()"/>
      <ForceSuccess name="Sell what would be thrown away">
        <Sequence>
          <PickBest list="{pieces}" filter="!it.on_board" scores="-it.level" item="{piece}"/>
          <UseSkill skill="Recycle" target="{=piece.spot}"/>
        </Sequence>
      </ForceSuccess>
      <Refresh name="refresh"/>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="FindBestTile">
    <Sequence>
      <ListTiles piece="{=piece.spot}" tiles="{tiles}"/>
      <IfThenElse>
        <Test if="piece.fights"/>
        <PickBest name="Exit, cover, short range in front" list="{tiles}" item="{tile}"
                  filter="it.cover &gt; 0 &amp;&amp; (it.level &lt; (may_displace ? piece.level : 1) || it.spot == piece.spot)"
                  scores="-it.exit_distance; it.cover; (piece.range - long_range) * it.path_distance; it.spot == piece.spot"/>
        <PickBest name="At the back, by the entrance" list="{tiles}" item="{tile}"
                  filter="it.level == 0 || it.spot == piece.spot"
                  scores="it.path_distance; -it.nearest_step; it.spot == piece.spot"/>
      </IfThenElse>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="FindWeakestHolder">
    <Sequence>
      <ListTiles piece="{=piece.spot}" tiles="{tiles}"/>
      <PickBest list="{tiles}" item="{tile}"
                filter="it.spot != focus_spot &amp;&amp; (it.cover &gt; 0 || !piece.fights)"
                scores="-it.level; -it.quality"/>
    </Sequence>
  </BehaviorTree>

  <TreeNodesModel>
    <Action ID="Dig" _description="Uses up a shovel to open a buried tile.">
      <input_port name="spot" type="int">The tile's spot.</input_port>
    </Action>
    <Action ID="Do" _description="A Script whose text Groot2 does not check, for scripts that use Larch's extensions.">
      <input_port name="code" type="std::string">The script.</input_port>
    </Action>
    <SubTree ID="FindBestTile">
      <input_port name="may_displace"/>
    </SubTree>
    <Condition ID="ListDigSites" _description="Lists the buried tiles.">
      <output_port name="sites" type="std::vector&lt;DigSite&gt;">Gets the list.</output_port>
    </Condition>
    <Condition ID="ListPairs" _description="Lists each piece that can gain a level, with the first of its like.">
      <output_port name="pairs" type="std::vector&lt;Pair&gt;">Gets the list.</output_port>
    </Condition>
    <Condition ID="ListPieces" _description="Lists the camp's pieces, but no shovels.">
      <output_port name="pieces" type="std::vector&lt;Piece&gt;">Gets the list.</output_port>
    </Condition>
    <Condition ID="ListTiles" _description="Lists the open tiles, free or held.">
      <output_port name="tiles" type="std::vector&lt;Tile&gt;">Gets the list.</output_port>
      <input_port name="piece" type="int">The spot of the piece whose range counts.</input_port>
    </Condition>
    <Action ID="Move" _description="Drags a piece. It merges with its like, takes a free tile, or swaps with a tile's holder.">
      <input_port name="from" type="int">The piece's spot.</input_port>
      <input_port name="onto" type="int">An open tile, or the spot of its like.</input_port>
    </Action>
    <Action ID="PickBest" _description="Finds the best item of a list; the earliest wins a tie. FAILURE if no item counts.">
      <input_port name="list">A list key.</input_port>
      <input_port name="filter" type="std::string">Which items count; the item is `it`.</input_port>
      <input_port name="scores" type="std::string">Numbers with `;` between, compared in order; higher is better: `it.level; -it.cost`.</input_port>
      <output_port name="item">Gets the best item.</output_port>
      <output_port name="index" type="int">Gets its index, from 0.</output_port>
    </Action>
    <Action ID="Refresh" _description="Pays for five new pieces in place of those in the bag."/>
    <Condition ID="Test" _description="A ScriptCondition whose text Groot2 does not check, for scripts that use Larch's extensions.">
      <input_port name="if" type="std::string">The script.</input_port>
    </Condition>
    <Action ID="UseSkill" _description="Fires a skill. Fails, leaving it as it is, unless it is ready and the target is legal.">
      <input_port name="skill" type="Skill">Which skill.</input_port>
      <input_port name="target" type="int" default="-1">A spot, if it needs one.</input_port>
    </Action>
  </TreeNodesModel>
</root>
