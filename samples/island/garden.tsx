<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="garden" tilewidth="32" tileheight="32" tilecount="6" columns="0">
 <tile id="0">
  <properties>
   <property name="becomes" type="int" value="1"/>
  </properties>
  <image width="32" height="32" source="sprites/fallow.png"/>
 </tile>
 <tile id="1">
  <properties>
   <property name="becomes" type="int" value="2"/>
  </properties>
  <image width="32" height="32" source="sprites/dug.png"/>
 </tile>
 <tile id="2">
  <properties>
   <property name="becomes" type="int" value="0"/>
  </properties>
  <image width="32" height="32" source="sprites/sown.png"/>
 </tile>
 <tile id="3">
  <properties>
   <property name="becomes" type="int" value="4"/>
  </properties>
  <image width="32" height="32" source="sprites/boulder.png"/>
  <objectgroup draworder="index">
   <object id="1" x="2" y="8" width="28" height="22"/>
  </objectgroup>
 </tile>
 <tile id="4">
  <properties>
   <property name="becomes" type="int" value="5"/>
  </properties>
  <image width="32" height="32" source="sprites/boulder-cracked.png"/>
  <objectgroup draworder="index">
   <object id="1" x="2" y="8" width="28" height="22"/>
  </objectgroup>
 </tile>
 <tile id="5">
  <properties>
   <property name="becomes" type="int" value="-1"/>
  </properties>
  <image width="32" height="32" source="sprites/rubble.png"/>
 </tile>
</tileset>
