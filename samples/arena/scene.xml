<?xml version="1.0" encoding="UTF-8"?>
<!-- Wolves to the north-west, kobolds to the south, and an ogre's keep to the east. README.md lists the fields. -->
<scene map_id="1" width="72" height="18" monsters="monsters.xml">
  <wall x="0" y="0" width="72"/>
  <wall x="0" y="17" width="72"/>
  <wall x="0" y="0" height="18"/>
  <wall x="71" y="0" height="18"/>
  <!-- A ridge. -->
  <wall x="12" y="9" width="12"/>
  <!-- The keep's front, with a gate. -->
  <wall x="52" y="0" height="7"/>
  <wall x="52" y="11" height="7"/>
  <!-- A tower that nothing can get into. -->
  <wall x="28" y="1" height="4"/>
  <wall x="32" y="1" height="4"/>
  <wall x="28" y="4" width="5"/>

  <spawn id="1" monster_id="1" x="17" y="4" radius="3" count="4" respawn_ms="20000"/>
  <spawn id="2" monster_id="2" x="26" y="13" radius="3" count="3" respawn_ms="25000"/>
  <spawn id="3" monster_id="4" x="51" y="8" radius="1" count="2" respawn_ms="90000"/>
  <spawn id="4" monster_id="5" x="38" y="3" respawn_ms="30000">
    <keys route="38,3; 46,3; 46,14; 38,14"/>
  </spawn>
  <spawn id="5" monster_id="3" x="64" y="8" radius="1" respawn_ms="40000" channel="world" on_restart="keep"/>

  <!-- A party works its way to the ogre: a knight, a conjurer and a healer. -->
  <player name="Astrid" party="1" x="3" y="4" level="8" hp="900" attack="22" defense="3">
    <attack at="4000" monster="wolf"/>
    <attack at="11000" monster="wolf"/>
    <attack at="17000" monster="wolf"/>
    <attack at="23000" monster="wolf"/>
    <attack at="31000" monster="kobold"/>
    <attack at="43000" monster="raider"/>
    <attack at="58000" monster="gatekeeper"/>
    <attack at="72000" monster="gatekeeper"/>
    <attack at="86000" monster="ogre"/>
    <taunt at="95000" monster="ogre"/>
    <taunt at="105000" monster="ogre"/>
    <move at="125000" x="36" y="9"/>
    <attack at="135000" monster="kobold"/>
    <attack at="150000" monster="wolf"/>
  </player>
  <player name="Bran" party="1" x="2" y="6" level="7" hp="500" attack="12" attack_range="4">
    <summon at="1000" monster="familiar"/>
    <move at="6000" x="9" y="6"/>
    <attack at="12000" monster="wolf"/>
    <attack at="22000" monster="wolf"/>
    <attack at="33000" monster="kobold"/>
    <move at="46000" x="36" y="9"/>
    <attack at="60000" monster="gatekeeper"/>
    <attack at="73000" monster="gatekeeper"/>
    <summon at="85000" monster="familiar"/>
    <attack at="89000" monster="ogre"/>
    <move at="126000" x="35" y="8"/>
    <attack at="138000" monster="kobold"/>
    <dismiss at="160000"/>
  </player>
  <player name="Cora" party="1" x="2" y="2" level="7" hp="400">
    <move at="7000" x="8" y="3"/>
    <heal at="15000" player="Astrid" amount="60"/>
    <move at="40000" x="34" y="7"/>
    <heal at="64000" player="Astrid" amount="150"/>
    <move at="87000" x="56" y="6"/>
    <heal at="98000" player="Astrid" amount="150"/>
    <heal at="108000" player="Astrid" amount="150"/>
    <move at="127000" x="34" y="7"/>
  </player>

  <!-- A thief who leads monsters off, hides from them, and leaves. -->
  <player name="Dag" x="3" y="14" level="5" hp="600" attack="6" defense="2" move_speed="5" repeat="60000">
    <attack at="5000" monster="kobold" blows="1"/>
    <move at="12000" x="2" y="15"/>
    <attack at="24000" monster="kobold" blows="2"/>
    <hide at="31000" for="9000"/>
    <move at="32000" x="4" y="12"/>
    <leave at="45000" for="10000"/>
  </player>

  <!-- An archer who shoots from the tower. -->
  <player name="Eir" x="30" y="2" level="4" attack="5" attack_range="16" repeat="70000">
    <attack at="50000" monster="wolf" blows="1"/>
  </player>
</scene>
