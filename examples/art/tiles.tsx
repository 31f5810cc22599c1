<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="16" tileheight="16" tilecount="24" columns="8">
 <image source="../../assets/art/tiles.png" width="128" height="48"/>
 <tile id="1" type="solid"/>
 <tile id="2" type="solid"/>
 <tile id="3" type="solid"/>
 <tile id="4" type="plank"/>
 <tile id="5" type="solid"/>
 <tile id="14" type="flag"/>
 <tile id="15" type="flag"/>
 <tile id="20" type="solid"/>
 <tile id="21" type="solid"/>
 <tile id="22" type="spikes"/>
</tileset>
