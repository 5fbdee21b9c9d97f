<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="sprites" tilewidth="176" tileheight="224" tilecount="64" columns="0">
 <tile id="0">
  <image width="128" height="128" source="sprites/cherry-0-trunk.png"/>
  <objectgroup draworder="index">
   <object id="1" x="42" y="96" width="16" height="12">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="1" type="high">
  <image width="128" height="128" source="sprites/cherry-0-crown.png"/>
 </tile>
 <tile id="2">
  <image width="128" height="128" source="sprites/cherry-1-trunk.png"/>
  <objectgroup draworder="index">
   <object id="1" x="54" y="102" width="16" height="12">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="3" type="high">
  <image width="128" height="128" source="sprites/cherry-1-crown.png"/>
 </tile>
 <tile id="4">
  <image width="128" height="128" source="sprites/maple-trunk.png"/>
  <objectgroup draworder="index">
   <object id="1" x="54" y="92" width="16" height="12">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="5" type="high">
  <image width="128" height="128" source="sprites/maple-crown.png"/>
 </tile>
 <tile id="6">
  <image width="128" height="128" source="sprites/pine-0-trunk.png"/>
  <objectgroup draworder="index">
   <object id="1" x="46" y="96" width="16" height="12">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="7" type="high">
  <image width="128" height="128" source="sprites/pine-0-crown.png"/>
 </tile>
 <tile id="8">
  <image width="128" height="128" source="sprites/palm-0-trunk.png"/>
  <objectgroup draworder="index">
   <object id="1" x="42" y="104" width="12" height="10">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="9" type="high">
  <image width="128" height="128" source="sprites/palm-0-crown.png"/>
 </tile>
 <tile id="10">
  <image width="128" height="128" source="sprites/palm-1-trunk.png"/>
  <objectgroup draworder="index">
   <object id="1" x="42" y="104" width="12" height="10">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="11" type="high">
  <image width="128" height="128" source="sprites/palm-1-crown.png"/>
 </tile>
 <tile id="12">
  <image width="128" height="128" source="sprites/pine-1-trunk.png"/>
  <objectgroup draworder="index">
   <object id="1" x="34" y="98" width="16" height="12">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="13" type="high">
  <image width="128" height="128" source="sprites/pine-1-crown.png"/>
 </tile>
 <tile id="14">
  <image width="128" height="128" source="sprites/oak-0-trunk.png"/>
  <objectgroup draworder="index">
   <object id="1" x="42" y="102" width="16" height="12">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="15" type="high">
  <image width="128" height="128" source="sprites/oak-0-crown.png"/>
 </tile>
 <tile id="16">
  <image width="128" height="128" source="sprites/pine-2-trunk.png"/>
  <objectgroup draworder="index">
   <object id="1" x="32" y="98" width="16" height="12">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="17" type="high">
  <image width="128" height="128" source="sprites/pine-2-crown.png"/>
 </tile>
 <tile id="18">
  <image width="128" height="128" source="sprites/oak-1-trunk.png"/>
  <objectgroup draworder="index">
   <object id="1" x="40" y="96" width="16" height="12">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="19" type="high">
  <image width="128" height="128" source="sprites/oak-1-crown.png"/>
 </tile>
 <tile id="20">
  <image width="128" height="128" source="sprites/oak-4-trunk.png"/>
  <objectgroup draworder="index">
   <object id="1" x="48" y="94" width="16" height="12">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="21" type="high">
  <image width="128" height="128" source="sprites/oak-4-crown.png"/>
 </tile>
 <tile id="22">
  <image width="128" height="128" source="sprites/oak-3-trunk.png"/>
  <objectgroup draworder="index">
   <object id="1" x="44" y="98" width="16" height="12">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="23" type="high">
  <image width="128" height="128" source="sprites/oak-3-crown.png"/>
 </tile>
 <tile id="24">
  <image width="128" height="128" source="sprites/pine-3-trunk.png"/>
  <objectgroup draworder="index">
   <object id="1" x="32" y="96" width="16" height="12">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="25" type="high">
  <image width="128" height="128" source="sprites/pine-3-crown.png"/>
 </tile>
 <tile id="26">
  <image width="128" height="128" source="sprites/oak-2-trunk.png"/>
  <objectgroup draworder="index">
   <object id="1" x="40" y="94" width="16" height="12">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="27" type="high">
  <image width="128" height="128" source="sprites/oak-2-crown.png"/>
 </tile>
 <tile id="28">
  <image width="48" height="44" source="sprites/bush-2.png"/>
  <objectgroup draworder="index">
   <object id="1" x="8" y="24" width="28" height="14">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="29">
  <image width="60" height="56" source="sprites/rock-2.png"/>
  <objectgroup draworder="index">
   <object id="1" x="8" y="16" width="40" height="26">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="30">
  <image width="64" height="60" source="sprites/reef-2.png"/>
  <objectgroup draworder="index">
   <object id="1" x="8" y="18" width="44" height="28">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="31">
  <image width="36" height="32" source="sprites/reef-0.png"/>
  <objectgroup draworder="index">
   <object id="1" x="8" y="10" width="16" height="12">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="32">
  <image width="48" height="44" source="sprites/bush-0.png"/>
  <objectgroup draworder="index">
   <object id="1" x="8" y="24" width="28" height="14">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="33">
  <image width="48" height="44" source="sprites/bush-1.png"/>
  <objectgroup draworder="index">
   <object id="1" x="8" y="24" width="28" height="14">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="34">
  <image width="40" height="36" source="sprites/rock-0.png"/>
  <objectgroup draworder="index">
   <object id="1" x="8" y="12" width="20" height="14">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="35">
  <image width="48" height="44" source="sprites/reef-1.png"/>
  <objectgroup draworder="index">
   <object id="1" x="8" y="14" width="28" height="18">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="36">
  <image width="48" height="44" source="sprites/rock-1.png"/>
  <objectgroup draworder="index">
   <object id="1" x="8" y="14" width="28" height="18">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="37">
  <image width="176" height="160" source="sprites/walls-open.png"/>
 </tile>
 <tile id="38">
  <image width="176" height="160" source="sprites/roof-0.png"/>
 </tile>
 <tile id="39">
  <image width="176" height="160" source="sprites/walls-1.png"/>
  <objectgroup draworder="index">
   <object id="1" x="22" y="84" width="116" height="68"/>
  </objectgroup>
 </tile>
 <tile id="40">
  <image width="176" height="160" source="sprites/roof-1.png"/>
 </tile>
 <tile id="41">
  <image width="176" height="160" source="sprites/walls-0.png"/>
  <objectgroup draworder="index">
   <object id="1" x="22" y="84" width="116" height="68"/>
  </objectgroup>
 </tile>
 <tile id="42">
  <image width="176" height="160" source="sprites/roof-2.png"/>
 </tile>
 <tile id="43">
  <image width="176" height="160" source="sprites/roof-3.png"/>
 </tile>
 <tile id="44">
  <image width="176" height="160" source="sprites/roof-4.png"/>
 </tile>
 <tile id="45">
  <image width="144" height="224" source="sprites/lighthouse-foot.png"/>
  <objectgroup draworder="index">
   <object id="1" x="32" y="176" width="64" height="44">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="46">
  <image width="144" height="224" source="sprites/lighthouse-top.png"/>
 </tile>
 <tile id="47">
  <image width="176" height="160" source="sprites/room.png"/>
 </tile>
 <tile id="48">
  <image width="32" height="64" source="sprites/sunflower-2.png"/>
 </tile>
 <tile id="49">
  <image width="32" height="64" source="sprites/sunflower-0.png"/>
 </tile>
 <tile id="50">
  <image width="32" height="64" source="sprites/sunflower-1.png"/>
 </tile>
 <tile id="51">
  <image width="96" height="64" source="sprites/gate-shut.png"/>
  <objectgroup draworder="index">
   <object id="1" x="16" y="50" width="64" height="6"/>
  </objectgroup>
 </tile>
 <tile id="52">
  <image width="96" height="64" source="sprites/gate-open.png"/>
 </tile>
 <tile id="53">
  <image width="64" height="72" source="sprites/well.png"/>
  <objectgroup draworder="index">
   <object id="1" x="4" y="36" width="48" height="34">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="54">
  <image width="48" height="48" source="sprites/campfire-0.png"/>
  <objectgroup draworder="index">
   <object id="1" x="6" y="24" width="36" height="22">
    <ellipse/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="54" duration="120"/>
   <frame tileid="55" duration="120"/>
   <frame tileid="56" duration="120"/>
   <frame tileid="57" duration="120"/>
  </animation>
 </tile>
 <tile id="55">
  <image width="48" height="48" source="sprites/campfire-1.png"/>
  <objectgroup draworder="index">
   <object id="1" x="6" y="24" width="36" height="22">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="56">
  <image width="48" height="48" source="sprites/campfire-2.png"/>
  <objectgroup draworder="index">
   <object id="1" x="6" y="24" width="36" height="22">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="57">
  <image width="48" height="48" source="sprites/campfire-3.png"/>
  <objectgroup draworder="index">
   <object id="1" x="6" y="24" width="36" height="22">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="58">
  <image width="88" height="64" source="sprites/tent.png"/>
  <objectgroup draworder="index">
   <object id="1" x="4" y="34" width="72" height="24"/>
  </objectgroup>
 </tile>
 <tile id="59">
  <image width="104" height="104" source="sprites/boat.png"/>
  <objectgroup draworder="index">
   <object id="1" x="6" y="66" width="90" height="30">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="60">
  <image width="32" height="32" source="sprites/barrel.png"/>
  <objectgroup draworder="index">
   <object id="1" x="2" y="14" width="24" height="16">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="61">
  <image width="32" height="64" source="sprites/lamp.png"/>
  <objectgroup draworder="index">
   <object id="1" x="10" y="52" width="12" height="8"/>
  </objectgroup>
 </tile>
 <tile id="62">
  <image width="36" height="32" source="sprites/chest.png"/>
  <objectgroup draworder="index">
   <object id="1" x="2" y="12" width="30" height="16"/>
  </objectgroup>
 </tile>
 <tile id="63">
  <image width="32" height="36" source="sprites/sign.png"/>
  <objectgroup draworder="index">
   <object id="1" x="12" y="26" width="8" height="8"/>
  </objectgroup>
 </tile>
</tileset>
