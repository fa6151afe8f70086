<?xml version="1.0" encoding="UTF-8"?>
<!-- Times are in milliseconds and ranges in cells. README.md lists the fields. Edit this while the arena runs. -->
<monsters>
  <skill id="1" name="bite" damage="14" cooldown="4000"/>
  <skill id="2" name="bolt" range="5" damage="12" cooldown="5000" cast_time="500"/>
  <skill id="3" name="slam" range="2" damage="25" cooldown="6000" cast_time="1000" stun_time="1000"/>
  <skill id="4" name="quake" range="6" damage="40" cooldown="8000" cast_time="1500"/>

  <drop_group id="1">
    <item name="pelt" probability="0.7"/>
    <item name="fang" probability="0.3"/>
  </drop_group>
  <drop_group id="2">
    <item name="crown"/>
    <item name="ruby" probability="0.5"/>
  </drop_group>

  <monster id="1" name="wolf" level="3" hp="70" attack="7" defense="1" sight_range="4" attack_range="1"
           attack_interval="1000" move_speed="4" leash_range="14" drop_group="1" exp="12" gold="5" corpse_time="8000">
    <skill id="1" probability="0.3"/>
  </monster>

  <monster id="2" name="kobold" level="2" hp="90" attack="5" sight_range="4" attack_range="1" attack_interval="1200"
           move_speed="4" leash_range="12" exp="8" gold="9" corpse_time="8000">
    <keys flee_below="0.4" patrol_range="2"/>
  </monster>

  <monster id="3" name="ogre" rank="boss" level="10" hp="900" attack="16" defense="4" sight_range="5" attack_range="1"
           attack_interval="1500" move_speed="3" leash_range="16" drop_group="2" exp="300" gold="200"
           corpse_time="20000">
    <skill id="3" probability="0.4"/>
    <skill id="4" probability="0.6" phase="1"/>
    <keys phase_thresholds="0.6; 0.3" patrol_range="2" teleports_when_stuck="true"/>
  </monster>

  <monster id="4" name="gatekeeper" rank="elite" brain="guard" level="6" hp="220" attack="9" defense="2" sight_range="4"
           attack_range="1" move_speed="3" leash_range="8" exp="40" gold="25">
    <skill id="2" probability="0.5"/>
  </monster>

  <monster id="5" name="raider" brain="route_walker" level="4" hp="120" attack="8" sight_range="3" attack_range="1"
           move_speed="3" leash_range="6" exp="20" gold="15">
    <keys loops="true" pause_msec="1500"/>
  </monster>

  <monster id="6" name="familiar" brain="summon" level="4" hp="250" attack="8" defense="3" sight_range="4"
           attack_range="1" move_speed="5">
    <skill id="2" probability="0.4"/>
  </monster>
</monsters>
