<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="terrain" tilewidth="32" tileheight="32" tilecount="4512" columns="48">
<image source="terrain.png" width="1536" height="3008"/>
<tile id="209" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="210" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="265" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="266" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="267" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="268" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="269" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="275" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="276" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="313" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="314" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="315" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="316" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="330" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="343" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="344" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="345" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="346" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="348" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="378" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="379" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="383" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="394" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="395" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="414" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="415" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="423" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="424" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="425" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="428" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="429" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="439" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="444" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="454" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="455" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="472" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="473" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="477" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="478" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="484" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="494" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="495" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="496" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="497" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="498" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="506" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="507" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="524" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="550" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="551" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="581" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="598" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="637" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="654" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="697" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="714" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="751" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="767" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="802" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="803" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="820" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="857" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="858" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="859" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="876" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="905" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="906" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="926" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="962" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="981" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1019" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1037" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1071" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1087" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1126" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1143" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1144" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1187" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1202" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1241" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1242" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1257" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1299" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1314" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1315" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1356" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1357" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1370" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1371" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1413" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1414" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1429" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1430" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1470" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1471" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1485" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1486" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1487" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1521" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1522" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1537" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1538" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1539" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1578" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1579" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1595" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1596" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1597" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1628" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1629" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1645" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1646" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1647" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1682" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1683" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1684" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1702" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1703" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1734" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1735" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1751" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1752" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1753" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1781" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1782" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1785" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1786" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1787" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1788" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1791" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1792" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1812" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1813" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1837" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1838" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1839" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1840" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1843" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1844" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1845" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1846" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1847" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1848" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1849" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1850" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1871" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1891" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1892" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1893" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1894" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1902" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1903" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1904" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1905" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1928" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1929" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1930" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1949" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1950" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1986" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1987" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="1988" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2008" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2009" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2045" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2046" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2047" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2065" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2066" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2067" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2097" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2098" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2099" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2100" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2106" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2107" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2108" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2109" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2113" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2114" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2118" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2119" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2120" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2126" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2127" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2128" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2147" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2148" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2149" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2158" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2159" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2160" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2161" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2162" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2168" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2169" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2170" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2171" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2172" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2173" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2174" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2175" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2176" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2177" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2178" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2179" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2183" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2184" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2185" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2186" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2187" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2188" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2189" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2190" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2191" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2209" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2210" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2211" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2212" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2213" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2214" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2215" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2222" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2223" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2224" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2225" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2226" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2234" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2235" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2236" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2237" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2238" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2239" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2240" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2241" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2242" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2243" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2248" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2249" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2250" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2251" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2252" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2253" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2254" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2255" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2256" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2271" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2272" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2273" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2274" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2295" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2296" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2297" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2298" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2299" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2300" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2309" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2310" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2311" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2312" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2329" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2330" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2331" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2332" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2333" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2334" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2389" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2390" type="sand"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
<tile id="2562"><animation><frame tileid="2562" duration="300"/><frame tileid="2563" duration="300"/><frame tileid="2564" duration="300"/><frame tileid="2565" duration="300"/></animation></tile>
<tile id="2566"><animation><frame tileid="2566" duration="300"/><frame tileid="2567" duration="300"/><frame tileid="2568" duration="300"/><frame tileid="2569" duration="300"/></animation></tile>
<tile id="2570"><animation><frame tileid="2570" duration="300"/><frame tileid="2571" duration="300"/><frame tileid="2572" duration="300"/><frame tileid="2573" duration="300"/></animation></tile>
<tile id="2574"><animation><frame tileid="2574" duration="300"/><frame tileid="2575" duration="300"/><frame tileid="2576" duration="300"/><frame tileid="2577" duration="300"/></animation></tile>
<tile id="2578"><animation><frame tileid="2578" duration="300"/><frame tileid="2579" duration="300"/><frame tileid="2580" duration="300"/><frame tileid="2581" duration="300"/></animation></tile>
<tile id="2582"><animation><frame tileid="2582" duration="300"/><frame tileid="2583" duration="300"/><frame tileid="2584" duration="300"/><frame tileid="2585" duration="300"/></animation></tile>
<tile id="2586"><animation><frame tileid="2586" duration="300"/><frame tileid="2587" duration="300"/><frame tileid="2588" duration="300"/><frame tileid="2589" duration="300"/></animation></tile>
<tile id="2590"><animation><frame tileid="2590" duration="300"/><frame tileid="2591" duration="300"/><frame tileid="2592" duration="300"/><frame tileid="2593" duration="300"/></animation></tile>
<tile id="2594"><animation><frame tileid="2594" duration="300"/><frame tileid="2595" duration="300"/><frame tileid="2596" duration="300"/><frame tileid="2597" duration="300"/></animation></tile>
<tile id="2598"><animation><frame tileid="2598" duration="300"/><frame tileid="2599" duration="300"/><frame tileid="2600" duration="300"/><frame tileid="2601" duration="300"/></animation></tile>
<tile id="2602"><animation><frame tileid="2602" duration="300"/><frame tileid="2603" duration="300"/><frame tileid="2604" duration="300"/><frame tileid="2605" duration="300"/></animation></tile>
<tile id="2606"><animation><frame tileid="2606" duration="300"/><frame tileid="2607" duration="300"/><frame tileid="2608" duration="300"/><frame tileid="2609" duration="300"/></animation></tile>
<tile id="2610"><animation><frame tileid="2610" duration="300"/><frame tileid="2611" duration="300"/><frame tileid="2612" duration="300"/><frame tileid="2613" duration="300"/></animation></tile>
<tile id="2614"><animation><frame tileid="2614" duration="300"/><frame tileid="2615" duration="300"/><frame tileid="2616" duration="300"/><frame tileid="2617" duration="300"/></animation></tile>
<tile id="2618"><animation><frame tileid="2618" duration="300"/><frame tileid="2619" duration="300"/><frame tileid="2620" duration="300"/><frame tileid="2621" duration="300"/></animation></tile>
<tile id="2622"><animation><frame tileid="2622" duration="300"/><frame tileid="2623" duration="300"/><frame tileid="2624" duration="300"/><frame tileid="2625" duration="300"/></animation></tile>
<tile id="2626"><animation><frame tileid="2626" duration="300"/><frame tileid="2627" duration="300"/><frame tileid="2628" duration="300"/><frame tileid="2629" duration="300"/></animation></tile>
<tile id="2630"><animation><frame tileid="2630" duration="300"/><frame tileid="2631" duration="300"/><frame tileid="2632" duration="300"/><frame tileid="2633" duration="300"/></animation></tile>
<tile id="2634"><animation><frame tileid="2634" duration="300"/><frame tileid="2635" duration="300"/><frame tileid="2636" duration="300"/><frame tileid="2637" duration="300"/></animation></tile>
<tile id="2638"><animation><frame tileid="2638" duration="300"/><frame tileid="2639" duration="300"/><frame tileid="2640" duration="300"/><frame tileid="2641" duration="300"/></animation></tile>
<tile id="2642"><animation><frame tileid="2642" duration="300"/><frame tileid="2643" duration="300"/><frame tileid="2644" duration="300"/><frame tileid="2645" duration="300"/></animation></tile>
<tile id="2646"><animation><frame tileid="2646" duration="300"/><frame tileid="2647" duration="300"/><frame tileid="2648" duration="300"/><frame tileid="2649" duration="300"/></animation></tile>
<tile id="2650"><animation><frame tileid="2650" duration="300"/><frame tileid="2651" duration="300"/><frame tileid="2652" duration="300"/><frame tileid="2653" duration="300"/></animation></tile>
<tile id="2654"><animation><frame tileid="2654" duration="300"/><frame tileid="2655" duration="300"/><frame tileid="2656" duration="300"/><frame tileid="2657" duration="300"/></animation></tile>
<tile id="2658"><animation><frame tileid="2658" duration="300"/><frame tileid="2659" duration="300"/><frame tileid="2660" duration="300"/><frame tileid="2661" duration="300"/></animation></tile>
<tile id="2662"><animation><frame tileid="2662" duration="300"/><frame tileid="2663" duration="300"/><frame tileid="2664" duration="300"/><frame tileid="2665" duration="300"/></animation></tile>
<tile id="2666"><animation><frame tileid="2666" duration="300"/><frame tileid="2667" duration="300"/><frame tileid="2668" duration="300"/><frame tileid="2669" duration="300"/></animation></tile>
<tile id="2670"><animation><frame tileid="2670" duration="300"/><frame tileid="2671" duration="300"/><frame tileid="2672" duration="300"/><frame tileid="2673" duration="300"/></animation></tile>
<tile id="2674"><animation><frame tileid="2674" duration="300"/><frame tileid="2675" duration="300"/><frame tileid="2676" duration="300"/><frame tileid="2677" duration="300"/></animation></tile>
<tile id="2678"><animation><frame tileid="2678" duration="300"/><frame tileid="2679" duration="300"/><frame tileid="2680" duration="300"/><frame tileid="2681" duration="300"/></animation></tile>
<tile id="2682"><animation><frame tileid="2682" duration="300"/><frame tileid="2683" duration="300"/><frame tileid="2684" duration="300"/><frame tileid="2685" duration="300"/></animation></tile>
<tile id="2686"><animation><frame tileid="2686" duration="300"/><frame tileid="2687" duration="300"/><frame tileid="2688" duration="300"/><frame tileid="2689" duration="300"/></animation></tile>
<tile id="2690"><animation><frame tileid="2690" duration="300"/><frame tileid="2691" duration="300"/><frame tileid="2692" duration="300"/><frame tileid="2693" duration="300"/></animation></tile>
<tile id="2694"><animation><frame tileid="2694" duration="300"/><frame tileid="2695" duration="300"/><frame tileid="2696" duration="300"/><frame tileid="2697" duration="300"/></animation></tile>
<tile id="2698"><animation><frame tileid="2698" duration="300"/><frame tileid="2699" duration="300"/><frame tileid="2700" duration="300"/><frame tileid="2701" duration="300"/></animation></tile>
<tile id="2702"><animation><frame tileid="2702" duration="300"/><frame tileid="2703" duration="300"/><frame tileid="2704" duration="300"/><frame tileid="2705" duration="300"/></animation></tile>
<tile id="2706"><animation><frame tileid="2706" duration="300"/><frame tileid="2707" duration="300"/><frame tileid="2708" duration="300"/><frame tileid="2709" duration="300"/></animation></tile>
<tile id="2710"><animation><frame tileid="2710" duration="300"/><frame tileid="2711" duration="300"/><frame tileid="2712" duration="300"/><frame tileid="2713" duration="300"/></animation></tile>
<tile id="2714"><animation><frame tileid="2714" duration="300"/><frame tileid="2715" duration="300"/><frame tileid="2716" duration="300"/><frame tileid="2717" duration="300"/></animation></tile>
<tile id="2718"><animation><frame tileid="2718" duration="300"/><frame tileid="2719" duration="300"/><frame tileid="2720" duration="300"/><frame tileid="2721" duration="300"/></animation></tile>
<tile id="2722"><animation><frame tileid="2722" duration="300"/><frame tileid="2723" duration="300"/><frame tileid="2724" duration="300"/><frame tileid="2725" duration="300"/></animation></tile>
<tile id="2726"><animation><frame tileid="2726" duration="300"/><frame tileid="2727" duration="300"/><frame tileid="2728" duration="300"/><frame tileid="2729" duration="300"/></animation></tile>
<tile id="2730"><animation><frame tileid="2730" duration="300"/><frame tileid="2731" duration="300"/><frame tileid="2732" duration="300"/><frame tileid="2733" duration="300"/></animation></tile>
<tile id="2734"><animation><frame tileid="2734" duration="300"/><frame tileid="2735" duration="300"/><frame tileid="2736" duration="300"/><frame tileid="2737" duration="300"/></animation></tile>
<tile id="2738"><animation><frame tileid="2738" duration="300"/><frame tileid="2739" duration="300"/><frame tileid="2740" duration="300"/><frame tileid="2741" duration="300"/></animation></tile>
<tile id="2742"><animation><frame tileid="2742" duration="300"/><frame tileid="2743" duration="300"/><frame tileid="2744" duration="300"/><frame tileid="2745" duration="300"/></animation></tile>
<tile id="2746"><animation><frame tileid="2746" duration="300"/><frame tileid="2747" duration="300"/><frame tileid="2748" duration="300"/><frame tileid="2749" duration="300"/></animation></tile>
<tile id="2750"><animation><frame tileid="2750" duration="300"/><frame tileid="2751" duration="300"/><frame tileid="2752" duration="300"/><frame tileid="2753" duration="300"/></animation></tile>
<tile id="2754"><animation><frame tileid="2754" duration="300"/><frame tileid="2755" duration="300"/><frame tileid="2756" duration="300"/><frame tileid="2757" duration="300"/></animation></tile>
<tile id="2758"><animation><frame tileid="2758" duration="300"/><frame tileid="2759" duration="300"/><frame tileid="2760" duration="300"/><frame tileid="2761" duration="300"/></animation></tile>
<tile id="2762"><animation><frame tileid="2762" duration="300"/><frame tileid="2763" duration="300"/><frame tileid="2764" duration="300"/><frame tileid="2765" duration="300"/></animation></tile>
<tile id="2766"><animation><frame tileid="2766" duration="300"/><frame tileid="2767" duration="300"/><frame tileid="2768" duration="300"/><frame tileid="2769" duration="300"/></animation></tile>
<tile id="2770"><animation><frame tileid="2770" duration="300"/><frame tileid="2771" duration="300"/><frame tileid="2772" duration="300"/><frame tileid="2773" duration="300"/></animation></tile>
<tile id="2774"><animation><frame tileid="2774" duration="300"/><frame tileid="2775" duration="300"/><frame tileid="2776" duration="300"/><frame tileid="2777" duration="300"/></animation></tile>
<tile id="2778"><animation><frame tileid="2778" duration="300"/><frame tileid="2779" duration="300"/><frame tileid="2780" duration="300"/><frame tileid="2781" duration="300"/></animation></tile>
<tile id="2782"><animation><frame tileid="2782" duration="300"/><frame tileid="2783" duration="300"/><frame tileid="2784" duration="300"/><frame tileid="2785" duration="300"/></animation></tile>
<tile id="2786"><animation><frame tileid="2786" duration="300"/><frame tileid="2787" duration="300"/><frame tileid="2788" duration="300"/><frame tileid="2789" duration="300"/></animation></tile>
<tile id="2790"><animation><frame tileid="2790" duration="300"/><frame tileid="2791" duration="300"/><frame tileid="2792" duration="300"/><frame tileid="2793" duration="300"/></animation></tile>
<tile id="2794"><animation><frame tileid="2794" duration="300"/><frame tileid="2795" duration="300"/><frame tileid="2796" duration="300"/><frame tileid="2797" duration="300"/></animation></tile>
<tile id="2798"><animation><frame tileid="2798" duration="300"/><frame tileid="2799" duration="300"/><frame tileid="2800" duration="300"/><frame tileid="2801" duration="300"/></animation></tile>
<tile id="2802"><animation><frame tileid="2802" duration="300"/><frame tileid="2803" duration="300"/><frame tileid="2804" duration="300"/><frame tileid="2805" duration="300"/></animation></tile>
<tile id="2806"><animation><frame tileid="2806" duration="300"/><frame tileid="2807" duration="300"/><frame tileid="2808" duration="300"/><frame tileid="2809" duration="300"/></animation></tile>
<tile id="2810"><animation><frame tileid="2810" duration="300"/><frame tileid="2811" duration="300"/><frame tileid="2812" duration="300"/><frame tileid="2813" duration="300"/></animation></tile>
<tile id="2814"><animation><frame tileid="2814" duration="300"/><frame tileid="2815" duration="300"/><frame tileid="2816" duration="300"/><frame tileid="2817" duration="300"/></animation></tile>
<tile id="2818"><animation><frame tileid="2818" duration="300"/><frame tileid="2819" duration="300"/><frame tileid="2820" duration="300"/><frame tileid="2821" duration="300"/></animation></tile>
<tile id="2822"><animation><frame tileid="2822" duration="300"/><frame tileid="2823" duration="300"/><frame tileid="2824" duration="300"/><frame tileid="2825" duration="300"/></animation></tile>
<tile id="2826"><animation><frame tileid="2826" duration="300"/><frame tileid="2827" duration="300"/><frame tileid="2828" duration="300"/><frame tileid="2829" duration="300"/></animation></tile>
<tile id="2830"><animation><frame tileid="2830" duration="300"/><frame tileid="2831" duration="300"/><frame tileid="2832" duration="300"/><frame tileid="2833" duration="300"/></animation></tile>
<tile id="2834"><animation><frame tileid="2834" duration="300"/><frame tileid="2835" duration="300"/><frame tileid="2836" duration="300"/><frame tileid="2837" duration="300"/></animation></tile>
<tile id="2838"><animation><frame tileid="2838" duration="300"/><frame tileid="2839" duration="300"/><frame tileid="2840" duration="300"/><frame tileid="2841" duration="300"/></animation></tile>
<tile id="2842"><animation><frame tileid="2842" duration="300"/><frame tileid="2843" duration="300"/><frame tileid="2844" duration="300"/><frame tileid="2845" duration="300"/></animation></tile>
<tile id="2846"><animation><frame tileid="2846" duration="300"/><frame tileid="2847" duration="300"/><frame tileid="2848" duration="300"/><frame tileid="2849" duration="300"/></animation></tile>
<tile id="2850"><animation><frame tileid="2850" duration="300"/><frame tileid="2851" duration="300"/><frame tileid="2852" duration="300"/><frame tileid="2853" duration="300"/></animation></tile>
<tile id="2854"><animation><frame tileid="2854" duration="300"/><frame tileid="2855" duration="300"/><frame tileid="2856" duration="300"/><frame tileid="2857" duration="300"/></animation></tile>
<tile id="2858"><animation><frame tileid="2858" duration="300"/><frame tileid="2859" duration="300"/><frame tileid="2860" duration="300"/><frame tileid="2861" duration="300"/></animation></tile>
<tile id="2862"><animation><frame tileid="2862" duration="300"/><frame tileid="2863" duration="300"/><frame tileid="2864" duration="300"/><frame tileid="2865" duration="300"/></animation></tile>
<tile id="2866"><animation><frame tileid="2866" duration="300"/><frame tileid="2867" duration="300"/><frame tileid="2868" duration="300"/><frame tileid="2869" duration="300"/></animation></tile>
<tile id="2870"><animation><frame tileid="2870" duration="300"/><frame tileid="2871" duration="300"/><frame tileid="2872" duration="300"/><frame tileid="2873" duration="300"/></animation></tile>
<tile id="2874"><animation><frame tileid="2874" duration="300"/><frame tileid="2875" duration="300"/><frame tileid="2876" duration="300"/><frame tileid="2877" duration="300"/></animation></tile>
<tile id="2878"><animation><frame tileid="2878" duration="300"/><frame tileid="2879" duration="300"/><frame tileid="2880" duration="300"/><frame tileid="2881" duration="300"/></animation></tile>
<tile id="2882"><animation><frame tileid="2882" duration="300"/><frame tileid="2883" duration="300"/><frame tileid="2884" duration="300"/><frame tileid="2885" duration="300"/></animation></tile>
<tile id="2886"><animation><frame tileid="2886" duration="300"/><frame tileid="2887" duration="300"/><frame tileid="2888" duration="300"/><frame tileid="2889" duration="300"/></animation></tile>
<tile id="2890"><animation><frame tileid="2890" duration="300"/><frame tileid="2891" duration="300"/><frame tileid="2892" duration="300"/><frame tileid="2893" duration="300"/></animation></tile>
<tile id="2894"><animation><frame tileid="2894" duration="300"/><frame tileid="2895" duration="300"/><frame tileid="2896" duration="300"/><frame tileid="2897" duration="300"/></animation></tile>
<tile id="2898"><animation><frame tileid="2898" duration="300"/><frame tileid="2899" duration="300"/><frame tileid="2900" duration="300"/><frame tileid="2901" duration="300"/></animation></tile>
<tile id="2902"><animation><frame tileid="2902" duration="300"/><frame tileid="2903" duration="300"/><frame tileid="2904" duration="300"/><frame tileid="2905" duration="300"/></animation></tile>
<tile id="2906"><animation><frame tileid="2906" duration="300"/><frame tileid="2907" duration="300"/><frame tileid="2908" duration="300"/><frame tileid="2909" duration="300"/></animation></tile>
<tile id="2910"><animation><frame tileid="2910" duration="300"/><frame tileid="2911" duration="300"/><frame tileid="2912" duration="300"/><frame tileid="2913" duration="300"/></animation></tile>
<tile id="2914"><animation><frame tileid="2914" duration="300"/><frame tileid="2915" duration="300"/><frame tileid="2916" duration="300"/><frame tileid="2917" duration="300"/></animation></tile>
<tile id="2918"><animation><frame tileid="2918" duration="300"/><frame tileid="2919" duration="300"/><frame tileid="2920" duration="300"/><frame tileid="2921" duration="300"/></animation></tile>
<tile id="2922"><animation><frame tileid="2922" duration="300"/><frame tileid="2923" duration="300"/><frame tileid="2924" duration="300"/><frame tileid="2925" duration="300"/></animation></tile>
<tile id="2926"><animation><frame tileid="2926" duration="300"/><frame tileid="2927" duration="300"/><frame tileid="2928" duration="300"/><frame tileid="2929" duration="300"/></animation></tile>
<tile id="2930"><animation><frame tileid="2930" duration="300"/><frame tileid="2931" duration="300"/><frame tileid="2932" duration="300"/><frame tileid="2933" duration="300"/></animation></tile>
<tile id="2934"><animation><frame tileid="2934" duration="300"/><frame tileid="2935" duration="300"/><frame tileid="2936" duration="300"/><frame tileid="2937" duration="300"/></animation></tile>
<tile id="2938"><animation><frame tileid="2938" duration="300"/><frame tileid="2939" duration="300"/><frame tileid="2940" duration="300"/><frame tileid="2941" duration="300"/></animation></tile>
<tile id="2942"><animation><frame tileid="2942" duration="300"/><frame tileid="2943" duration="300"/><frame tileid="2944" duration="300"/><frame tileid="2945" duration="300"/></animation></tile>
<tile id="2946"><animation><frame tileid="2946" duration="300"/><frame tileid="2947" duration="300"/><frame tileid="2948" duration="300"/><frame tileid="2949" duration="300"/></animation></tile>
<tile id="2950"><animation><frame tileid="2950" duration="300"/><frame tileid="2951" duration="300"/><frame tileid="2952" duration="300"/><frame tileid="2953" duration="300"/></animation></tile>
<tile id="2954"><animation><frame tileid="2954" duration="300"/><frame tileid="2955" duration="300"/><frame tileid="2956" duration="300"/><frame tileid="2957" duration="300"/></animation></tile>
<tile id="2958"><animation><frame tileid="2958" duration="300"/><frame tileid="2959" duration="300"/><frame tileid="2960" duration="300"/><frame tileid="2961" duration="300"/></animation></tile>
<tile id="2962"><animation><frame tileid="2962" duration="300"/><frame tileid="2963" duration="300"/><frame tileid="2964" duration="300"/><frame tileid="2965" duration="300"/></animation></tile>
<tile id="2966"><animation><frame tileid="2966" duration="300"/><frame tileid="2967" duration="300"/><frame tileid="2968" duration="300"/><frame tileid="2969" duration="300"/></animation></tile>
<tile id="2970"><animation><frame tileid="2970" duration="300"/><frame tileid="2971" duration="300"/><frame tileid="2972" duration="300"/><frame tileid="2973" duration="300"/></animation></tile>
<tile id="2974"><animation><frame tileid="2974" duration="300"/><frame tileid="2975" duration="300"/><frame tileid="2976" duration="300"/><frame tileid="2977" duration="300"/></animation></tile>
<tile id="2978"><animation><frame tileid="2978" duration="300"/><frame tileid="2979" duration="300"/><frame tileid="2980" duration="300"/><frame tileid="2981" duration="300"/></animation></tile>
<tile id="2982"><animation><frame tileid="2982" duration="300"/><frame tileid="2983" duration="300"/><frame tileid="2984" duration="300"/><frame tileid="2985" duration="300"/></animation></tile>
<tile id="2986"><animation><frame tileid="2986" duration="300"/><frame tileid="2987" duration="300"/><frame tileid="2988" duration="300"/><frame tileid="2989" duration="300"/></animation></tile>
<tile id="2990"><animation><frame tileid="2990" duration="300"/><frame tileid="2991" duration="300"/><frame tileid="2992" duration="300"/><frame tileid="2993" duration="300"/></animation></tile>
<tile id="2994"><animation><frame tileid="2994" duration="300"/><frame tileid="2995" duration="300"/><frame tileid="2996" duration="300"/><frame tileid="2997" duration="300"/></animation></tile>
<tile id="2998"><animation><frame tileid="2998" duration="300"/><frame tileid="2999" duration="300"/><frame tileid="3000" duration="300"/><frame tileid="3001" duration="300"/></animation></tile>
<tile id="3002"><animation><frame tileid="3002" duration="300"/><frame tileid="3003" duration="300"/><frame tileid="3004" duration="300"/><frame tileid="3005" duration="300"/></animation></tile>
<tile id="3006"><animation><frame tileid="3006" duration="300"/><frame tileid="3007" duration="300"/><frame tileid="3008" duration="300"/><frame tileid="3009" duration="300"/></animation></tile>
<tile id="3010"><animation><frame tileid="3010" duration="300"/><frame tileid="3011" duration="300"/><frame tileid="3012" duration="300"/><frame tileid="3013" duration="300"/></animation></tile>
<tile id="3014"><animation><frame tileid="3014" duration="300"/><frame tileid="3015" duration="300"/><frame tileid="3016" duration="300"/><frame tileid="3017" duration="300"/></animation></tile>
<tile id="3018"><animation><frame tileid="3018" duration="300"/><frame tileid="3019" duration="300"/><frame tileid="3020" duration="300"/><frame tileid="3021" duration="300"/></animation></tile>
<tile id="3022"><animation><frame tileid="3022" duration="300"/><frame tileid="3023" duration="300"/><frame tileid="3024" duration="300"/><frame tileid="3025" duration="300"/></animation></tile>
<tile id="3026"><animation><frame tileid="3026" duration="300"/><frame tileid="3027" duration="300"/><frame tileid="3028" duration="300"/><frame tileid="3029" duration="300"/></animation></tile>
<tile id="3030"><animation><frame tileid="3030" duration="300"/><frame tileid="3031" duration="300"/><frame tileid="3032" duration="300"/><frame tileid="3033" duration="300"/></animation></tile>
<tile id="3034"><animation><frame tileid="3034" duration="300"/><frame tileid="3035" duration="300"/><frame tileid="3036" duration="300"/><frame tileid="3037" duration="300"/></animation></tile>
<tile id="3038"><animation><frame tileid="3038" duration="300"/><frame tileid="3039" duration="300"/><frame tileid="3040" duration="300"/><frame tileid="3041" duration="300"/></animation></tile>
<tile id="3042"><animation><frame tileid="3042" duration="300"/><frame tileid="3043" duration="300"/><frame tileid="3044" duration="300"/><frame tileid="3045" duration="300"/></animation></tile>
<tile id="3046"><animation><frame tileid="3046" duration="300"/><frame tileid="3047" duration="300"/><frame tileid="3048" duration="300"/><frame tileid="3049" duration="300"/></animation></tile>
<tile id="3050"><animation><frame tileid="3050" duration="300"/><frame tileid="3051" duration="300"/><frame tileid="3052" duration="300"/><frame tileid="3053" duration="300"/></animation></tile>
<tile id="3054"><animation><frame tileid="3054" duration="300"/><frame tileid="3055" duration="300"/><frame tileid="3056" duration="300"/><frame tileid="3057" duration="300"/></animation></tile>
<tile id="3058"><animation><frame tileid="3058" duration="300"/><frame tileid="3059" duration="300"/><frame tileid="3060" duration="300"/><frame tileid="3061" duration="300"/></animation></tile>
<tile id="3062"><animation><frame tileid="3062" duration="300"/><frame tileid="3063" duration="300"/><frame tileid="3064" duration="300"/><frame tileid="3065" duration="300"/></animation></tile>
<tile id="3066"><animation><frame tileid="3066" duration="300"/><frame tileid="3067" duration="300"/><frame tileid="3068" duration="300"/><frame tileid="3069" duration="300"/></animation></tile>
<tile id="3070"><animation><frame tileid="3070" duration="300"/><frame tileid="3071" duration="300"/><frame tileid="3072" duration="300"/><frame tileid="3073" duration="300"/></animation></tile>
<tile id="3074"><animation><frame tileid="3074" duration="300"/><frame tileid="3075" duration="300"/><frame tileid="3076" duration="300"/><frame tileid="3077" duration="300"/></animation></tile>
<tile id="3078"><animation><frame tileid="3078" duration="300"/><frame tileid="3079" duration="300"/><frame tileid="3080" duration="300"/><frame tileid="3081" duration="300"/></animation></tile>
<tile id="3082"><animation><frame tileid="3082" duration="300"/><frame tileid="3083" duration="300"/><frame tileid="3084" duration="300"/><frame tileid="3085" duration="300"/></animation></tile>
<tile id="3086"><animation><frame tileid="3086" duration="300"/><frame tileid="3087" duration="300"/><frame tileid="3088" duration="300"/><frame tileid="3089" duration="300"/></animation></tile>
<tile id="3090"><animation><frame tileid="3090" duration="300"/><frame tileid="3091" duration="300"/><frame tileid="3092" duration="300"/><frame tileid="3093" duration="300"/></animation></tile>
<tile id="3094"><animation><frame tileid="3094" duration="300"/><frame tileid="3095" duration="300"/><frame tileid="3096" duration="300"/><frame tileid="3097" duration="300"/></animation></tile>
<tile id="3098"><animation><frame tileid="3098" duration="300"/><frame tileid="3099" duration="300"/><frame tileid="3100" duration="300"/><frame tileid="3101" duration="300"/></animation></tile>
<tile id="3102"><animation><frame tileid="3102" duration="300"/><frame tileid="3103" duration="300"/><frame tileid="3104" duration="300"/><frame tileid="3105" duration="300"/></animation></tile>
<tile id="3106"><animation><frame tileid="3106" duration="300"/><frame tileid="3107" duration="300"/><frame tileid="3108" duration="300"/><frame tileid="3109" duration="300"/></animation></tile>
<tile id="3110"><animation><frame tileid="3110" duration="300"/><frame tileid="3111" duration="300"/><frame tileid="3112" duration="300"/><frame tileid="3113" duration="300"/></animation></tile>
<tile id="3114"><animation><frame tileid="3114" duration="300"/><frame tileid="3115" duration="300"/><frame tileid="3116" duration="300"/><frame tileid="3117" duration="300"/></animation></tile>
<tile id="3118"><animation><frame tileid="3118" duration="300"/><frame tileid="3119" duration="300"/><frame tileid="3120" duration="300"/><frame tileid="3121" duration="300"/></animation></tile>
<tile id="3122"><animation><frame tileid="3122" duration="300"/><frame tileid="3123" duration="300"/><frame tileid="3124" duration="300"/><frame tileid="3125" duration="300"/></animation></tile>
<tile id="3126"><animation><frame tileid="3126" duration="300"/><frame tileid="3127" duration="300"/><frame tileid="3128" duration="300"/><frame tileid="3129" duration="300"/></animation></tile>
<tile id="3130"><animation><frame tileid="3130" duration="300"/><frame tileid="3131" duration="300"/><frame tileid="3132" duration="300"/><frame tileid="3133" duration="300"/></animation></tile>
<tile id="3134"><animation><frame tileid="3134" duration="300"/><frame tileid="3135" duration="300"/><frame tileid="3136" duration="300"/><frame tileid="3137" duration="300"/></animation></tile>
<tile id="3138"><animation><frame tileid="3138" duration="300"/><frame tileid="3139" duration="300"/><frame tileid="3140" duration="300"/><frame tileid="3141" duration="300"/></animation></tile>
<tile id="3142"><animation><frame tileid="3142" duration="300"/><frame tileid="3143" duration="300"/><frame tileid="3144" duration="300"/><frame tileid="3145" duration="300"/></animation></tile>
<tile id="3146"><animation><frame tileid="3146" duration="300"/><frame tileid="3147" duration="300"/><frame tileid="3148" duration="300"/><frame tileid="3149" duration="300"/></animation></tile>
<tile id="3150"><animation><frame tileid="3150" duration="300"/><frame tileid="3151" duration="300"/><frame tileid="3152" duration="300"/><frame tileid="3153" duration="300"/></animation></tile>
<tile id="3154"><animation><frame tileid="3154" duration="300"/><frame tileid="3155" duration="300"/><frame tileid="3156" duration="300"/><frame tileid="3157" duration="300"/></animation></tile>
<tile id="3158"><animation><frame tileid="3158" duration="300"/><frame tileid="3159" duration="300"/><frame tileid="3160" duration="300"/><frame tileid="3161" duration="300"/></animation></tile>
<tile id="3162"><animation><frame tileid="3162" duration="300"/><frame tileid="3163" duration="300"/><frame tileid="3164" duration="300"/><frame tileid="3165" duration="300"/></animation></tile>
<tile id="3166"><animation><frame tileid="3166" duration="300"/><frame tileid="3167" duration="300"/><frame tileid="3168" duration="300"/><frame tileid="3169" duration="300"/></animation></tile>
<tile id="3170"><animation><frame tileid="3170" duration="300"/><frame tileid="3171" duration="300"/><frame tileid="3172" duration="300"/><frame tileid="3173" duration="300"/></animation></tile>
<tile id="3174"><animation><frame tileid="3174" duration="300"/><frame tileid="3175" duration="300"/><frame tileid="3176" duration="300"/><frame tileid="3177" duration="300"/></animation></tile>
<tile id="3178"><animation><frame tileid="3178" duration="300"/><frame tileid="3179" duration="300"/><frame tileid="3180" duration="300"/><frame tileid="3181" duration="300"/></animation></tile>
<tile id="3182"><animation><frame tileid="3182" duration="300"/><frame tileid="3183" duration="300"/><frame tileid="3184" duration="300"/><frame tileid="3185" duration="300"/></animation></tile>
<tile id="3186"><animation><frame tileid="3186" duration="300"/><frame tileid="3187" duration="300"/><frame tileid="3188" duration="300"/><frame tileid="3189" duration="300"/></animation></tile>
<tile id="3190"><animation><frame tileid="3190" duration="300"/><frame tileid="3191" duration="300"/><frame tileid="3192" duration="300"/><frame tileid="3193" duration="300"/></animation></tile>
<tile id="3194"><animation><frame tileid="3194" duration="300"/><frame tileid="3195" duration="300"/><frame tileid="3196" duration="300"/><frame tileid="3197" duration="300"/></animation></tile>
<tile id="3198"><animation><frame tileid="3198" duration="300"/><frame tileid="3199" duration="300"/><frame tileid="3200" duration="300"/><frame tileid="3201" duration="300"/></animation></tile>
<tile id="3202"><animation><frame tileid="3202" duration="300"/><frame tileid="3203" duration="300"/><frame tileid="3204" duration="300"/><frame tileid="3205" duration="300"/></animation></tile>
<tile id="3206"><animation><frame tileid="3206" duration="300"/><frame tileid="3207" duration="300"/><frame tileid="3208" duration="300"/><frame tileid="3209" duration="300"/></animation></tile>
<tile id="3210"><animation><frame tileid="3210" duration="300"/><frame tileid="3211" duration="300"/><frame tileid="3212" duration="300"/><frame tileid="3213" duration="300"/></animation></tile>
<tile id="3214"><animation><frame tileid="3214" duration="300"/><frame tileid="3215" duration="300"/><frame tileid="3216" duration="300"/><frame tileid="3217" duration="300"/></animation></tile>
<tile id="3218"><animation><frame tileid="3218" duration="300"/><frame tileid="3219" duration="300"/><frame tileid="3220" duration="300"/><frame tileid="3221" duration="300"/></animation></tile>
<tile id="3222"><animation><frame tileid="3222" duration="300"/><frame tileid="3223" duration="300"/><frame tileid="3224" duration="300"/><frame tileid="3225" duration="300"/></animation></tile>
<tile id="3226"><animation><frame tileid="3226" duration="300"/><frame tileid="3227" duration="300"/><frame tileid="3228" duration="300"/><frame tileid="3229" duration="300"/></animation></tile>
<tile id="3230"><animation><frame tileid="3230" duration="300"/><frame tileid="3231" duration="300"/><frame tileid="3232" duration="300"/><frame tileid="3233" duration="300"/></animation></tile>
<tile id="3234"><animation><frame tileid="3234" duration="300"/><frame tileid="3235" duration="300"/><frame tileid="3236" duration="300"/><frame tileid="3237" duration="300"/></animation></tile>
<tile id="3238"><animation><frame tileid="3238" duration="300"/><frame tileid="3239" duration="300"/><frame tileid="3240" duration="300"/><frame tileid="3241" duration="300"/></animation></tile>
<tile id="3242"><animation><frame tileid="3242" duration="300"/><frame tileid="3243" duration="300"/><frame tileid="3244" duration="300"/><frame tileid="3245" duration="300"/></animation></tile>
<tile id="3246"><animation><frame tileid="3246" duration="300"/><frame tileid="3247" duration="300"/><frame tileid="3248" duration="300"/><frame tileid="3249" duration="300"/></animation></tile>
<tile id="3250"><animation><frame tileid="3250" duration="300"/><frame tileid="3251" duration="300"/><frame tileid="3252" duration="300"/><frame tileid="3253" duration="300"/></animation></tile>
<tile id="3254"><animation><frame tileid="3254" duration="300"/><frame tileid="3255" duration="300"/><frame tileid="3256" duration="300"/><frame tileid="3257" duration="300"/></animation></tile>
<tile id="3258"><animation><frame tileid="3258" duration="300"/><frame tileid="3259" duration="300"/><frame tileid="3260" duration="300"/><frame tileid="3261" duration="300"/></animation></tile>
<tile id="3262"><animation><frame tileid="3262" duration="300"/><frame tileid="3263" duration="300"/><frame tileid="3264" duration="300"/><frame tileid="3265" duration="300"/></animation></tile>
<tile id="3266"><animation><frame tileid="3266" duration="300"/><frame tileid="3267" duration="300"/><frame tileid="3268" duration="300"/><frame tileid="3269" duration="300"/></animation></tile>
<tile id="3270"><animation><frame tileid="3270" duration="300"/><frame tileid="3271" duration="300"/><frame tileid="3272" duration="300"/><frame tileid="3273" duration="300"/></animation></tile>
<tile id="3274"><animation><frame tileid="3274" duration="300"/><frame tileid="3275" duration="300"/><frame tileid="3276" duration="300"/><frame tileid="3277" duration="300"/></animation></tile>
<tile id="3278"><animation><frame tileid="3278" duration="300"/><frame tileid="3279" duration="300"/><frame tileid="3280" duration="300"/><frame tileid="3281" duration="300"/></animation></tile>
<tile id="3282"><animation><frame tileid="3282" duration="300"/><frame tileid="3283" duration="300"/><frame tileid="3284" duration="300"/><frame tileid="3285" duration="300"/></animation></tile>
<tile id="3286"><animation><frame tileid="3286" duration="300"/><frame tileid="3287" duration="300"/><frame tileid="3288" duration="300"/><frame tileid="3289" duration="300"/></animation></tile>
<tile id="3290"><animation><frame tileid="3290" duration="300"/><frame tileid="3291" duration="300"/><frame tileid="3292" duration="300"/><frame tileid="3293" duration="300"/></animation></tile>
<tile id="3294"><animation><frame tileid="3294" duration="300"/><frame tileid="3295" duration="300"/><frame tileid="3296" duration="300"/><frame tileid="3297" duration="300"/></animation></tile>
<tile id="3298"><animation><frame tileid="3298" duration="300"/><frame tileid="3299" duration="300"/><frame tileid="3300" duration="300"/><frame tileid="3301" duration="300"/></animation></tile>
<tile id="3302"><animation><frame tileid="3302" duration="300"/><frame tileid="3303" duration="300"/><frame tileid="3304" duration="300"/><frame tileid="3305" duration="300"/></animation></tile>
<tile id="3306"><animation><frame tileid="3306" duration="300"/><frame tileid="3307" duration="300"/><frame tileid="3308" duration="300"/><frame tileid="3309" duration="300"/></animation></tile>
<tile id="3310"><animation><frame tileid="3310" duration="300"/><frame tileid="3311" duration="300"/><frame tileid="3312" duration="300"/><frame tileid="3313" duration="300"/></animation></tile>
<tile id="3314"><animation><frame tileid="3314" duration="300"/><frame tileid="3315" duration="300"/><frame tileid="3316" duration="300"/><frame tileid="3317" duration="300"/></animation></tile>
<tile id="3318"><animation><frame tileid="3318" duration="300"/><frame tileid="3319" duration="300"/><frame tileid="3320" duration="300"/><frame tileid="3321" duration="300"/></animation></tile>
<tile id="3322"><animation><frame tileid="3322" duration="300"/><frame tileid="3323" duration="300"/><frame tileid="3324" duration="300"/><frame tileid="3325" duration="300"/></animation></tile>
<tile id="3326"><animation><frame tileid="3326" duration="300"/><frame tileid="3327" duration="300"/><frame tileid="3328" duration="300"/><frame tileid="3329" duration="300"/></animation></tile>
<tile id="3330"><animation><frame tileid="3330" duration="300"/><frame tileid="3331" duration="300"/><frame tileid="3332" duration="300"/><frame tileid="3333" duration="300"/></animation></tile>
<tile id="3334"><animation><frame tileid="3334" duration="300"/><frame tileid="3335" duration="300"/><frame tileid="3336" duration="300"/><frame tileid="3337" duration="300"/></animation></tile>
<tile id="3338"><animation><frame tileid="3338" duration="300"/><frame tileid="3339" duration="300"/><frame tileid="3340" duration="300"/><frame tileid="3341" duration="300"/></animation></tile>
<tile id="3342"><animation><frame tileid="3342" duration="300"/><frame tileid="3343" duration="300"/><frame tileid="3344" duration="300"/><frame tileid="3345" duration="300"/></animation></tile>
<tile id="3346"><animation><frame tileid="3346" duration="300"/><frame tileid="3347" duration="300"/><frame tileid="3348" duration="300"/><frame tileid="3349" duration="300"/></animation></tile>
<tile id="3350"><animation><frame tileid="3350" duration="300"/><frame tileid="3351" duration="300"/><frame tileid="3352" duration="300"/><frame tileid="3353" duration="300"/></animation></tile>
<tile id="3354"><animation><frame tileid="3354" duration="300"/><frame tileid="3355" duration="300"/><frame tileid="3356" duration="300"/><frame tileid="3357" duration="300"/></animation></tile>
<tile id="3358"><animation><frame tileid="3358" duration="300"/><frame tileid="3359" duration="300"/><frame tileid="3360" duration="300"/><frame tileid="3361" duration="300"/></animation></tile>
<tile id="3362"><animation><frame tileid="3362" duration="300"/><frame tileid="3363" duration="300"/><frame tileid="3364" duration="300"/><frame tileid="3365" duration="300"/></animation></tile>
<tile id="3366"><animation><frame tileid="3366" duration="300"/><frame tileid="3367" duration="300"/><frame tileid="3368" duration="300"/><frame tileid="3369" duration="300"/></animation></tile>
<tile id="3370"><animation><frame tileid="3370" duration="300"/><frame tileid="3371" duration="300"/><frame tileid="3372" duration="300"/><frame tileid="3373" duration="300"/></animation></tile>
<tile id="3374"><animation><frame tileid="3374" duration="300"/><frame tileid="3375" duration="300"/><frame tileid="3376" duration="300"/><frame tileid="3377" duration="300"/></animation></tile>
<tile id="3378"><animation><frame tileid="3378" duration="300"/><frame tileid="3379" duration="300"/><frame tileid="3380" duration="300"/><frame tileid="3381" duration="300"/></animation></tile>
<tile id="3382"><animation><frame tileid="3382" duration="300"/><frame tileid="3383" duration="300"/><frame tileid="3384" duration="300"/><frame tileid="3385" duration="300"/></animation></tile>
<tile id="3386"><animation><frame tileid="3386" duration="300"/><frame tileid="3387" duration="300"/><frame tileid="3388" duration="300"/><frame tileid="3389" duration="300"/></animation></tile>
<tile id="3390"><animation><frame tileid="3390" duration="300"/><frame tileid="3391" duration="300"/><frame tileid="3392" duration="300"/><frame tileid="3393" duration="300"/></animation></tile>
<tile id="3394"><animation><frame tileid="3394" duration="300"/><frame tileid="3395" duration="300"/><frame tileid="3396" duration="300"/><frame tileid="3397" duration="300"/></animation></tile>
<tile id="3398"><animation><frame tileid="3398" duration="300"/><frame tileid="3399" duration="300"/><frame tileid="3400" duration="300"/><frame tileid="3401" duration="300"/></animation></tile>
<tile id="3402"><animation><frame tileid="3402" duration="300"/><frame tileid="3403" duration="300"/><frame tileid="3404" duration="300"/><frame tileid="3405" duration="300"/></animation></tile>
<tile id="3406"><animation><frame tileid="3406" duration="300"/><frame tileid="3407" duration="300"/><frame tileid="3408" duration="300"/><frame tileid="3409" duration="300"/></animation></tile>
<tile id="3410"><animation><frame tileid="3410" duration="300"/><frame tileid="3411" duration="300"/><frame tileid="3412" duration="300"/><frame tileid="3413" duration="300"/></animation></tile>
<tile id="3414"><animation><frame tileid="3414" duration="300"/><frame tileid="3415" duration="300"/><frame tileid="3416" duration="300"/><frame tileid="3417" duration="300"/></animation></tile>
<tile id="3418"><animation><frame tileid="3418" duration="300"/><frame tileid="3419" duration="300"/><frame tileid="3420" duration="300"/><frame tileid="3421" duration="300"/></animation></tile>
<tile id="3422"><animation><frame tileid="3422" duration="300"/><frame tileid="3423" duration="300"/><frame tileid="3424" duration="300"/><frame tileid="3425" duration="300"/></animation></tile>
<tile id="3426"><animation><frame tileid="3426" duration="300"/><frame tileid="3427" duration="300"/><frame tileid="3428" duration="300"/><frame tileid="3429" duration="300"/></animation></tile>
<tile id="3430"><animation><frame tileid="3430" duration="300"/><frame tileid="3431" duration="300"/><frame tileid="3432" duration="300"/><frame tileid="3433" duration="300"/></animation></tile>
<tile id="3434"><animation><frame tileid="3434" duration="300"/><frame tileid="3435" duration="300"/><frame tileid="3436" duration="300"/><frame tileid="3437" duration="300"/></animation></tile>
<tile id="3438"><animation><frame tileid="3438" duration="300"/><frame tileid="3439" duration="300"/><frame tileid="3440" duration="300"/><frame tileid="3441" duration="300"/></animation></tile>
<tile id="3442"><animation><frame tileid="3442" duration="300"/><frame tileid="3443" duration="300"/><frame tileid="3444" duration="300"/><frame tileid="3445" duration="300"/></animation></tile>
<tile id="3446"><animation><frame tileid="3446" duration="300"/><frame tileid="3447" duration="300"/><frame tileid="3448" duration="300"/><frame tileid="3449" duration="300"/></animation></tile>
<tile id="3450"><animation><frame tileid="3450" duration="300"/><frame tileid="3451" duration="300"/><frame tileid="3452" duration="300"/><frame tileid="3453" duration="300"/></animation></tile>
<tile id="3454"><animation><frame tileid="3454" duration="300"/><frame tileid="3455" duration="300"/><frame tileid="3456" duration="300"/><frame tileid="3457" duration="300"/></animation></tile>
<tile id="3458"><animation><frame tileid="3458" duration="300"/><frame tileid="3459" duration="300"/><frame tileid="3460" duration="300"/><frame tileid="3461" duration="300"/></animation></tile>
<tile id="3462"><animation><frame tileid="3462" duration="300"/><frame tileid="3463" duration="300"/><frame tileid="3464" duration="300"/><frame tileid="3465" duration="300"/></animation></tile>
<tile id="3466"><animation><frame tileid="3466" duration="300"/><frame tileid="3467" duration="300"/><frame tileid="3468" duration="300"/><frame tileid="3469" duration="300"/></animation></tile>
<tile id="3470"><animation><frame tileid="3470" duration="300"/><frame tileid="3471" duration="300"/><frame tileid="3472" duration="300"/><frame tileid="3473" duration="300"/></animation></tile>
<tile id="3474"><animation><frame tileid="3474" duration="300"/><frame tileid="3475" duration="300"/><frame tileid="3476" duration="300"/><frame tileid="3477" duration="300"/></animation></tile>
<tile id="3478"><animation><frame tileid="3478" duration="300"/><frame tileid="3479" duration="300"/><frame tileid="3480" duration="300"/><frame tileid="3481" duration="300"/></animation></tile>
<tile id="3482"><animation><frame tileid="3482" duration="300"/><frame tileid="3483" duration="300"/><frame tileid="3484" duration="300"/><frame tileid="3485" duration="300"/></animation></tile>
<tile id="3486"><animation><frame tileid="3486" duration="300"/><frame tileid="3487" duration="300"/><frame tileid="3488" duration="300"/><frame tileid="3489" duration="300"/></animation></tile>
<tile id="3490"><animation><frame tileid="3490" duration="300"/><frame tileid="3491" duration="300"/><frame tileid="3492" duration="300"/><frame tileid="3493" duration="300"/></animation></tile>
<tile id="3494"><animation><frame tileid="3494" duration="300"/><frame tileid="3495" duration="300"/><frame tileid="3496" duration="300"/><frame tileid="3497" duration="300"/></animation></tile>
<tile id="3498"><animation><frame tileid="3498" duration="300"/><frame tileid="3499" duration="300"/><frame tileid="3500" duration="300"/><frame tileid="3501" duration="300"/></animation></tile>
<tile id="3502"><animation><frame tileid="3502" duration="300"/><frame tileid="3503" duration="300"/><frame tileid="3504" duration="300"/><frame tileid="3505" duration="300"/></animation></tile>
<tile id="3506"><animation><frame tileid="3506" duration="300"/><frame tileid="3507" duration="300"/><frame tileid="3508" duration="300"/><frame tileid="3509" duration="300"/></animation></tile>
<tile id="3510"><animation><frame tileid="3510" duration="300"/><frame tileid="3511" duration="300"/><frame tileid="3512" duration="300"/><frame tileid="3513" duration="300"/></animation></tile>
<tile id="3514"><animation><frame tileid="3514" duration="300"/><frame tileid="3515" duration="300"/><frame tileid="3516" duration="300"/><frame tileid="3517" duration="300"/></animation></tile>
<tile id="3518"><animation><frame tileid="3518" duration="300"/><frame tileid="3519" duration="300"/><frame tileid="3520" duration="300"/><frame tileid="3521" duration="300"/></animation></tile>
<tile id="3522"><animation><frame tileid="3522" duration="300"/><frame tileid="3523" duration="300"/><frame tileid="3524" duration="300"/><frame tileid="3525" duration="300"/></animation></tile>
<tile id="3526"><animation><frame tileid="3526" duration="300"/><frame tileid="3527" duration="300"/><frame tileid="3528" duration="300"/><frame tileid="3529" duration="300"/></animation></tile>
<tile id="3530"><animation><frame tileid="3530" duration="300"/><frame tileid="3531" duration="300"/><frame tileid="3532" duration="300"/><frame tileid="3533" duration="300"/></animation></tile>
<tile id="3534"><animation><frame tileid="3534" duration="300"/><frame tileid="3535" duration="300"/><frame tileid="3536" duration="300"/><frame tileid="3537" duration="300"/></animation></tile>
<tile id="3538"><animation><frame tileid="3538" duration="300"/><frame tileid="3539" duration="300"/><frame tileid="3540" duration="300"/><frame tileid="3541" duration="300"/></animation></tile>
<tile id="3542"><animation><frame tileid="3542" duration="300"/><frame tileid="3543" duration="300"/><frame tileid="3544" duration="300"/><frame tileid="3545" duration="300"/></animation></tile>
<tile id="3546"><animation><frame tileid="3546" duration="300"/><frame tileid="3547" duration="300"/><frame tileid="3548" duration="300"/><frame tileid="3549" duration="300"/></animation></tile>
<tile id="3550"><animation><frame tileid="3550" duration="300"/><frame tileid="3551" duration="300"/><frame tileid="3552" duration="300"/><frame tileid="3553" duration="300"/></animation></tile>
<tile id="3554"><animation><frame tileid="3554" duration="300"/><frame tileid="3555" duration="300"/><frame tileid="3556" duration="300"/><frame tileid="3557" duration="300"/></animation></tile>
<tile id="3558"><animation><frame tileid="3558" duration="300"/><frame tileid="3559" duration="300"/><frame tileid="3560" duration="300"/><frame tileid="3561" duration="300"/></animation></tile>
<tile id="3562"><animation><frame tileid="3562" duration="300"/><frame tileid="3563" duration="300"/><frame tileid="3564" duration="300"/><frame tileid="3565" duration="300"/></animation></tile>
<tile id="3566"><animation><frame tileid="3566" duration="300"/><frame tileid="3567" duration="300"/><frame tileid="3568" duration="300"/><frame tileid="3569" duration="300"/></animation></tile>
<tile id="3570"><animation><frame tileid="3570" duration="300"/><frame tileid="3571" duration="300"/><frame tileid="3572" duration="300"/><frame tileid="3573" duration="300"/></animation></tile>
<tile id="3574"><animation><frame tileid="3574" duration="300"/><frame tileid="3575" duration="300"/><frame tileid="3576" duration="300"/><frame tileid="3577" duration="300"/></animation></tile>
<tile id="3578"><animation><frame tileid="3578" duration="300"/><frame tileid="3579" duration="300"/><frame tileid="3580" duration="300"/><frame tileid="3581" duration="300"/></animation></tile>
<tile id="3582"><animation><frame tileid="3582" duration="300"/><frame tileid="3583" duration="300"/><frame tileid="3584" duration="300"/><frame tileid="3585" duration="300"/></animation></tile>
<tile id="3586"><animation><frame tileid="3586" duration="300"/><frame tileid="3587" duration="300"/><frame tileid="3588" duration="300"/><frame tileid="3589" duration="300"/></animation></tile>
<tile id="3590"><animation><frame tileid="3590" duration="300"/><frame tileid="3591" duration="300"/><frame tileid="3592" duration="300"/><frame tileid="3593" duration="300"/></animation></tile>
<tile id="3594"><animation><frame tileid="3594" duration="300"/><frame tileid="3595" duration="300"/><frame tileid="3596" duration="300"/><frame tileid="3597" duration="300"/></animation></tile>
<tile id="3598"><animation><frame tileid="3598" duration="300"/><frame tileid="3599" duration="300"/><frame tileid="3600" duration="300"/><frame tileid="3601" duration="300"/></animation></tile>
<tile id="3602"><animation><frame tileid="3602" duration="300"/><frame tileid="3603" duration="300"/><frame tileid="3604" duration="300"/><frame tileid="3605" duration="300"/></animation></tile>
<tile id="3606"><animation><frame tileid="3606" duration="300"/><frame tileid="3607" duration="300"/><frame tileid="3608" duration="300"/><frame tileid="3609" duration="300"/></animation></tile>
<tile id="3610"><animation><frame tileid="3610" duration="300"/><frame tileid="3611" duration="300"/><frame tileid="3612" duration="300"/><frame tileid="3613" duration="300"/></animation></tile>
<tile id="3614"><animation><frame tileid="3614" duration="300"/><frame tileid="3615" duration="300"/><frame tileid="3616" duration="300"/><frame tileid="3617" duration="300"/></animation></tile>
<tile id="3618"><animation><frame tileid="3618" duration="300"/><frame tileid="3619" duration="300"/><frame tileid="3620" duration="300"/><frame tileid="3621" duration="300"/></animation></tile>
<tile id="3622"><animation><frame tileid="3622" duration="300"/><frame tileid="3623" duration="300"/><frame tileid="3624" duration="300"/><frame tileid="3625" duration="300"/></animation></tile>
<tile id="3626"><animation><frame tileid="3626" duration="300"/><frame tileid="3627" duration="300"/><frame tileid="3628" duration="300"/><frame tileid="3629" duration="300"/></animation></tile>
<tile id="3630"><animation><frame tileid="3630" duration="300"/><frame tileid="3631" duration="300"/><frame tileid="3632" duration="300"/><frame tileid="3633" duration="300"/></animation></tile>
<tile id="3634"><animation><frame tileid="3634" duration="300"/><frame tileid="3635" duration="300"/><frame tileid="3636" duration="300"/><frame tileid="3637" duration="300"/></animation></tile>
<tile id="3638"><animation><frame tileid="3638" duration="300"/><frame tileid="3639" duration="300"/><frame tileid="3640" duration="300"/><frame tileid="3641" duration="300"/></animation></tile>
<tile id="3642"><animation><frame tileid="3642" duration="300"/><frame tileid="3643" duration="300"/><frame tileid="3644" duration="300"/><frame tileid="3645" duration="300"/></animation></tile>
<tile id="3646"><animation><frame tileid="3646" duration="300"/><frame tileid="3647" duration="300"/><frame tileid="3648" duration="300"/><frame tileid="3649" duration="300"/></animation></tile>
<tile id="3650"><animation><frame tileid="3650" duration="300"/><frame tileid="3651" duration="300"/><frame tileid="3652" duration="300"/><frame tileid="3653" duration="300"/></animation></tile>
<tile id="3654"><animation><frame tileid="3654" duration="300"/><frame tileid="3655" duration="300"/><frame tileid="3656" duration="300"/><frame tileid="3657" duration="300"/></animation></tile>
<tile id="3658"><animation><frame tileid="3658" duration="300"/><frame tileid="3659" duration="300"/><frame tileid="3660" duration="300"/><frame tileid="3661" duration="300"/></animation></tile>
<tile id="3662"><animation><frame tileid="3662" duration="300"/><frame tileid="3663" duration="300"/><frame tileid="3664" duration="300"/><frame tileid="3665" duration="300"/></animation></tile>
<tile id="3666"><animation><frame tileid="3666" duration="300"/><frame tileid="3667" duration="300"/><frame tileid="3668" duration="300"/><frame tileid="3669" duration="300"/></animation></tile>
<tile id="3670"><animation><frame tileid="3670" duration="300"/><frame tileid="3671" duration="300"/><frame tileid="3672" duration="300"/><frame tileid="3673" duration="300"/></animation></tile>
<tile id="3674"><animation><frame tileid="3674" duration="300"/><frame tileid="3675" duration="300"/><frame tileid="3676" duration="300"/><frame tileid="3677" duration="300"/></animation></tile>
<tile id="3678"><animation><frame tileid="3678" duration="300"/><frame tileid="3679" duration="300"/><frame tileid="3680" duration="300"/><frame tileid="3681" duration="300"/></animation></tile>
<tile id="3682"><animation><frame tileid="3682" duration="300"/><frame tileid="3683" duration="300"/><frame tileid="3684" duration="300"/><frame tileid="3685" duration="300"/></animation></tile>
<tile id="3686"><animation><frame tileid="3686" duration="300"/><frame tileid="3687" duration="300"/><frame tileid="3688" duration="300"/><frame tileid="3689" duration="300"/></animation></tile>
<tile id="3690"><animation><frame tileid="3690" duration="300"/><frame tileid="3691" duration="300"/><frame tileid="3692" duration="300"/><frame tileid="3693" duration="300"/></animation></tile>
<tile id="3694"><animation><frame tileid="3694" duration="300"/><frame tileid="3695" duration="300"/><frame tileid="3696" duration="300"/><frame tileid="3697" duration="300"/></animation></tile>
<tile id="3698"><animation><frame tileid="3698" duration="300"/><frame tileid="3699" duration="300"/><frame tileid="3700" duration="300"/><frame tileid="3701" duration="300"/></animation></tile>
<tile id="3702"><animation><frame tileid="3702" duration="300"/><frame tileid="3703" duration="300"/><frame tileid="3704" duration="300"/><frame tileid="3705" duration="300"/></animation></tile>
<tile id="3706"><animation><frame tileid="3706" duration="300"/><frame tileid="3707" duration="300"/><frame tileid="3708" duration="300"/><frame tileid="3709" duration="300"/></animation></tile>
<tile id="3710"><animation><frame tileid="3710" duration="300"/><frame tileid="3711" duration="300"/><frame tileid="3712" duration="300"/><frame tileid="3713" duration="300"/></animation></tile>
<tile id="3714"><animation><frame tileid="3714" duration="300"/><frame tileid="3715" duration="300"/><frame tileid="3716" duration="300"/><frame tileid="3717" duration="300"/></animation></tile>
<tile id="3718"><animation><frame tileid="3718" duration="300"/><frame tileid="3719" duration="300"/><frame tileid="3720" duration="300"/><frame tileid="3721" duration="300"/></animation></tile>
<tile id="3722"><animation><frame tileid="3722" duration="300"/><frame tileid="3723" duration="300"/><frame tileid="3724" duration="300"/><frame tileid="3725" duration="300"/></animation></tile>
<tile id="3726"><animation><frame tileid="3726" duration="300"/><frame tileid="3727" duration="300"/><frame tileid="3728" duration="300"/><frame tileid="3729" duration="300"/></animation></tile>
<tile id="3730"><animation><frame tileid="3730" duration="300"/><frame tileid="3731" duration="300"/><frame tileid="3732" duration="300"/><frame tileid="3733" duration="300"/></animation></tile>
<tile id="3734"><animation><frame tileid="3734" duration="300"/><frame tileid="3735" duration="300"/><frame tileid="3736" duration="300"/><frame tileid="3737" duration="300"/></animation></tile>
<tile id="3738"><animation><frame tileid="3738" duration="300"/><frame tileid="3739" duration="300"/><frame tileid="3740" duration="300"/><frame tileid="3741" duration="300"/></animation></tile>
<tile id="3742"><animation><frame tileid="3742" duration="300"/><frame tileid="3743" duration="300"/><frame tileid="3744" duration="300"/><frame tileid="3745" duration="300"/></animation></tile>
<tile id="3746"><animation><frame tileid="3746" duration="300"/><frame tileid="3747" duration="300"/><frame tileid="3748" duration="300"/><frame tileid="3749" duration="300"/></animation></tile>
<tile id="3750"><animation><frame tileid="3750" duration="300"/><frame tileid="3751" duration="300"/><frame tileid="3752" duration="300"/><frame tileid="3753" duration="300"/></animation></tile>
<tile id="3754"><animation><frame tileid="3754" duration="300"/><frame tileid="3755" duration="300"/><frame tileid="3756" duration="300"/><frame tileid="3757" duration="300"/></animation></tile>
<tile id="3758"><animation><frame tileid="3758" duration="300"/><frame tileid="3759" duration="300"/><frame tileid="3760" duration="300"/><frame tileid="3761" duration="300"/></animation></tile>
<tile id="3762"><animation><frame tileid="3762" duration="300"/><frame tileid="3763" duration="300"/><frame tileid="3764" duration="300"/><frame tileid="3765" duration="300"/></animation></tile>
<tile id="3766"><animation><frame tileid="3766" duration="300"/><frame tileid="3767" duration="300"/><frame tileid="3768" duration="300"/><frame tileid="3769" duration="300"/></animation></tile>
<tile id="3770"><animation><frame tileid="3770" duration="300"/><frame tileid="3771" duration="300"/><frame tileid="3772" duration="300"/><frame tileid="3773" duration="300"/></animation></tile>
<tile id="3774"><animation><frame tileid="3774" duration="300"/><frame tileid="3775" duration="300"/><frame tileid="3776" duration="300"/><frame tileid="3777" duration="300"/></animation></tile>
<tile id="3778"><animation><frame tileid="3778" duration="300"/><frame tileid="3779" duration="300"/><frame tileid="3780" duration="300"/><frame tileid="3781" duration="300"/></animation></tile>
<tile id="3782"><animation><frame tileid="3782" duration="300"/><frame tileid="3783" duration="300"/><frame tileid="3784" duration="300"/><frame tileid="3785" duration="300"/></animation></tile>
<tile id="3786"><animation><frame tileid="3786" duration="300"/><frame tileid="3787" duration="300"/><frame tileid="3788" duration="300"/><frame tileid="3789" duration="300"/></animation></tile>
<tile id="3790"><animation><frame tileid="3790" duration="300"/><frame tileid="3791" duration="300"/><frame tileid="3792" duration="300"/><frame tileid="3793" duration="300"/></animation></tile>
<tile id="3794"><animation><frame tileid="3794" duration="300"/><frame tileid="3795" duration="300"/><frame tileid="3796" duration="300"/><frame tileid="3797" duration="300"/></animation></tile>
<tile id="3798"><animation><frame tileid="3798" duration="300"/><frame tileid="3799" duration="300"/><frame tileid="3800" duration="300"/><frame tileid="3801" duration="300"/></animation></tile>
<tile id="3802"><animation><frame tileid="3802" duration="300"/><frame tileid="3803" duration="300"/><frame tileid="3804" duration="300"/><frame tileid="3805" duration="300"/></animation></tile>
<tile id="3806"><animation><frame tileid="3806" duration="300"/><frame tileid="3807" duration="300"/><frame tileid="3808" duration="300"/><frame tileid="3809" duration="300"/></animation></tile>
<tile id="3810"><animation><frame tileid="3810" duration="300"/><frame tileid="3811" duration="300"/><frame tileid="3812" duration="300"/><frame tileid="3813" duration="300"/></animation></tile>
<tile id="3814"><animation><frame tileid="3814" duration="300"/><frame tileid="3815" duration="300"/><frame tileid="3816" duration="300"/><frame tileid="3817" duration="300"/></animation></tile>
<tile id="3818"><animation><frame tileid="3818" duration="300"/><frame tileid="3819" duration="300"/><frame tileid="3820" duration="300"/><frame tileid="3821" duration="300"/></animation></tile>
<tile id="3822"><animation><frame tileid="3822" duration="300"/><frame tileid="3823" duration="300"/><frame tileid="3824" duration="300"/><frame tileid="3825" duration="300"/></animation></tile>
<tile id="3826"><animation><frame tileid="3826" duration="300"/><frame tileid="3827" duration="300"/><frame tileid="3828" duration="300"/><frame tileid="3829" duration="300"/></animation></tile>
<tile id="3830"><animation><frame tileid="3830" duration="300"/><frame tileid="3831" duration="300"/><frame tileid="3832" duration="300"/><frame tileid="3833" duration="300"/></animation></tile>
<tile id="3834"><animation><frame tileid="3834" duration="300"/><frame tileid="3835" duration="300"/><frame tileid="3836" duration="300"/><frame tileid="3837" duration="300"/></animation></tile>
<tile id="3838"><animation><frame tileid="3838" duration="300"/><frame tileid="3839" duration="300"/><frame tileid="3840" duration="300"/><frame tileid="3841" duration="300"/></animation></tile>
<tile id="3842"><animation><frame tileid="3842" duration="300"/><frame tileid="3843" duration="300"/><frame tileid="3844" duration="300"/><frame tileid="3845" duration="300"/></animation></tile>
<tile id="3846"><animation><frame tileid="3846" duration="300"/><frame tileid="3847" duration="300"/><frame tileid="3848" duration="300"/><frame tileid="3849" duration="300"/></animation></tile>
<tile id="3850"><animation><frame tileid="3850" duration="300"/><frame tileid="3851" duration="300"/><frame tileid="3852" duration="300"/><frame tileid="3853" duration="300"/></animation></tile>
<tile id="3854"><animation><frame tileid="3854" duration="300"/><frame tileid="3855" duration="300"/><frame tileid="3856" duration="300"/><frame tileid="3857" duration="300"/></animation></tile>
<tile id="3858"><animation><frame tileid="3858" duration="300"/><frame tileid="3859" duration="300"/><frame tileid="3860" duration="300"/><frame tileid="3861" duration="300"/></animation></tile>
<tile id="3862"><animation><frame tileid="3862" duration="300"/><frame tileid="3863" duration="300"/><frame tileid="3864" duration="300"/><frame tileid="3865" duration="300"/></animation></tile>
<tile id="3866"><animation><frame tileid="3866" duration="300"/><frame tileid="3867" duration="300"/><frame tileid="3868" duration="300"/><frame tileid="3869" duration="300"/></animation></tile>
<tile id="3870"><animation><frame tileid="3870" duration="300"/><frame tileid="3871" duration="300"/><frame tileid="3872" duration="300"/><frame tileid="3873" duration="300"/></animation></tile>
<tile id="3874"><animation><frame tileid="3874" duration="300"/><frame tileid="3875" duration="300"/><frame tileid="3876" duration="300"/><frame tileid="3877" duration="300"/></animation></tile>
<tile id="3878"><animation><frame tileid="3878" duration="300"/><frame tileid="3879" duration="300"/><frame tileid="3880" duration="300"/><frame tileid="3881" duration="300"/></animation></tile>
<tile id="3882"><animation><frame tileid="3882" duration="300"/><frame tileid="3883" duration="300"/><frame tileid="3884" duration="300"/><frame tileid="3885" duration="300"/></animation></tile>
<tile id="3886"><animation><frame tileid="3886" duration="300"/><frame tileid="3887" duration="300"/><frame tileid="3888" duration="300"/><frame tileid="3889" duration="300"/></animation></tile>
<tile id="3890"><animation><frame tileid="3890" duration="300"/><frame tileid="3891" duration="300"/><frame tileid="3892" duration="300"/><frame tileid="3893" duration="300"/></animation></tile>
<tile id="3894"><animation><frame tileid="3894" duration="300"/><frame tileid="3895" duration="300"/><frame tileid="3896" duration="300"/><frame tileid="3897" duration="300"/></animation></tile>
<tile id="3898"><animation><frame tileid="3898" duration="300"/><frame tileid="3899" duration="300"/><frame tileid="3900" duration="300"/><frame tileid="3901" duration="300"/></animation></tile>
<tile id="3902"><animation><frame tileid="3902" duration="300"/><frame tileid="3903" duration="300"/><frame tileid="3904" duration="300"/><frame tileid="3905" duration="300"/></animation></tile>
<tile id="3906"><animation><frame tileid="3906" duration="300"/><frame tileid="3907" duration="300"/><frame tileid="3908" duration="300"/><frame tileid="3909" duration="300"/></animation></tile>
<tile id="3910"><animation><frame tileid="3910" duration="300"/><frame tileid="3911" duration="300"/><frame tileid="3912" duration="300"/><frame tileid="3913" duration="300"/></animation></tile>
<tile id="3914"><animation><frame tileid="3914" duration="300"/><frame tileid="3915" duration="300"/><frame tileid="3916" duration="300"/><frame tileid="3917" duration="300"/></animation></tile>
<tile id="3918"><animation><frame tileid="3918" duration="300"/><frame tileid="3919" duration="300"/><frame tileid="3920" duration="300"/><frame tileid="3921" duration="300"/></animation></tile>
<tile id="3922"><animation><frame tileid="3922" duration="300"/><frame tileid="3923" duration="300"/><frame tileid="3924" duration="300"/><frame tileid="3925" duration="300"/></animation></tile>
<tile id="3926"><animation><frame tileid="3926" duration="300"/><frame tileid="3927" duration="300"/><frame tileid="3928" duration="300"/><frame tileid="3929" duration="300"/></animation></tile>
<tile id="3930"><animation><frame tileid="3930" duration="300"/><frame tileid="3931" duration="300"/><frame tileid="3932" duration="300"/><frame tileid="3933" duration="300"/></animation></tile>
<tile id="3934"><animation><frame tileid="3934" duration="300"/><frame tileid="3935" duration="300"/><frame tileid="3936" duration="300"/><frame tileid="3937" duration="300"/></animation></tile>
<tile id="3938"><animation><frame tileid="3938" duration="300"/><frame tileid="3939" duration="300"/><frame tileid="3940" duration="300"/><frame tileid="3941" duration="300"/></animation></tile>
<tile id="3942"><animation><frame tileid="3942" duration="300"/><frame tileid="3943" duration="300"/><frame tileid="3944" duration="300"/><frame tileid="3945" duration="300"/></animation></tile>
<tile id="3946"><animation><frame tileid="3946" duration="300"/><frame tileid="3947" duration="300"/><frame tileid="3948" duration="300"/><frame tileid="3949" duration="300"/></animation></tile>
<tile id="3950"><animation><frame tileid="3950" duration="300"/><frame tileid="3951" duration="300"/><frame tileid="3952" duration="300"/><frame tileid="3953" duration="300"/></animation></tile>
<tile id="3954"><animation><frame tileid="3954" duration="300"/><frame tileid="3955" duration="300"/><frame tileid="3956" duration="300"/><frame tileid="3957" duration="300"/></animation></tile>
<tile id="3958"><animation><frame tileid="3958" duration="300"/><frame tileid="3959" duration="300"/><frame tileid="3960" duration="300"/><frame tileid="3961" duration="300"/></animation></tile>
<tile id="3962"><animation><frame tileid="3962" duration="300"/><frame tileid="3963" duration="300"/><frame tileid="3964" duration="300"/><frame tileid="3965" duration="300"/></animation></tile>
<tile id="3966"><animation><frame tileid="3966" duration="300"/><frame tileid="3967" duration="300"/><frame tileid="3968" duration="300"/><frame tileid="3969" duration="300"/></animation></tile>
<tile id="3970"><animation><frame tileid="3970" duration="300"/><frame tileid="3971" duration="300"/><frame tileid="3972" duration="300"/><frame tileid="3973" duration="300"/></animation></tile>
<tile id="3974"><animation><frame tileid="3974" duration="300"/><frame tileid="3975" duration="300"/><frame tileid="3976" duration="300"/><frame tileid="3977" duration="300"/></animation></tile>
<tile id="3978"><animation><frame tileid="3978" duration="300"/><frame tileid="3979" duration="300"/><frame tileid="3980" duration="300"/><frame tileid="3981" duration="300"/></animation></tile>
<tile id="3982"><animation><frame tileid="3982" duration="300"/><frame tileid="3983" duration="300"/><frame tileid="3984" duration="300"/><frame tileid="3985" duration="300"/></animation></tile>
<tile id="3986"><animation><frame tileid="3986" duration="300"/><frame tileid="3987" duration="300"/><frame tileid="3988" duration="300"/><frame tileid="3989" duration="300"/></animation></tile>
<tile id="3990"><animation><frame tileid="3990" duration="300"/><frame tileid="3991" duration="300"/><frame tileid="3992" duration="300"/><frame tileid="3993" duration="300"/></animation></tile>
<tile id="3994"><animation><frame tileid="3994" duration="300"/><frame tileid="3995" duration="300"/><frame tileid="3996" duration="300"/><frame tileid="3997" duration="300"/></animation></tile>
<tile id="3998"><animation><frame tileid="3998" duration="300"/><frame tileid="3999" duration="300"/><frame tileid="4000" duration="300"/><frame tileid="4001" duration="300"/></animation></tile>
<tile id="4002"><animation><frame tileid="4002" duration="300"/><frame tileid="4003" duration="300"/><frame tileid="4004" duration="300"/><frame tileid="4005" duration="300"/></animation></tile>
<tile id="4006"><animation><frame tileid="4006" duration="300"/><frame tileid="4007" duration="300"/><frame tileid="4008" duration="300"/><frame tileid="4009" duration="300"/></animation></tile>
<tile id="4010"><animation><frame tileid="4010" duration="300"/><frame tileid="4011" duration="300"/><frame tileid="4012" duration="300"/><frame tileid="4013" duration="300"/></animation></tile>
<tile id="4014"><animation><frame tileid="4014" duration="300"/><frame tileid="4015" duration="300"/><frame tileid="4016" duration="300"/><frame tileid="4017" duration="300"/></animation></tile>
<tile id="4018"><animation><frame tileid="4018" duration="300"/><frame tileid="4019" duration="300"/><frame tileid="4020" duration="300"/><frame tileid="4021" duration="300"/></animation></tile>
<tile id="4022"><animation><frame tileid="4022" duration="300"/><frame tileid="4023" duration="300"/><frame tileid="4024" duration="300"/><frame tileid="4025" duration="300"/></animation></tile>
<tile id="4026"><animation><frame tileid="4026" duration="300"/><frame tileid="4027" duration="300"/><frame tileid="4028" duration="300"/><frame tileid="4029" duration="300"/></animation></tile>
<tile id="4030"><animation><frame tileid="4030" duration="300"/><frame tileid="4031" duration="300"/><frame tileid="4032" duration="300"/><frame tileid="4033" duration="300"/></animation></tile>
<tile id="4034"><animation><frame tileid="4034" duration="300"/><frame tileid="4035" duration="300"/><frame tileid="4036" duration="300"/><frame tileid="4037" duration="300"/></animation></tile>
<tile id="4038"><animation><frame tileid="4038" duration="300"/><frame tileid="4039" duration="300"/><frame tileid="4040" duration="300"/><frame tileid="4041" duration="300"/></animation></tile>
<tile id="4042"><animation><frame tileid="4042" duration="300"/><frame tileid="4043" duration="300"/><frame tileid="4044" duration="300"/><frame tileid="4045" duration="300"/></animation></tile>
<tile id="4046"><animation><frame tileid="4046" duration="300"/><frame tileid="4047" duration="300"/><frame tileid="4048" duration="300"/><frame tileid="4049" duration="300"/></animation></tile>
<tile id="4050"><animation><frame tileid="4050" duration="300"/><frame tileid="4051" duration="300"/><frame tileid="4052" duration="300"/><frame tileid="4053" duration="300"/></animation></tile>
<tile id="4054"><animation><frame tileid="4054" duration="300"/><frame tileid="4055" duration="300"/><frame tileid="4056" duration="300"/><frame tileid="4057" duration="300"/></animation></tile>
<tile id="4058"><animation><frame tileid="4058" duration="300"/><frame tileid="4059" duration="300"/><frame tileid="4060" duration="300"/><frame tileid="4061" duration="300"/></animation></tile>
<tile id="4062"><animation><frame tileid="4062" duration="300"/><frame tileid="4063" duration="300"/><frame tileid="4064" duration="300"/><frame tileid="4065" duration="300"/></animation></tile>
<tile id="4066"><animation><frame tileid="4066" duration="300"/><frame tileid="4067" duration="300"/><frame tileid="4068" duration="300"/><frame tileid="4069" duration="300"/></animation></tile>
<tile id="4070"><animation><frame tileid="4070" duration="300"/><frame tileid="4071" duration="300"/><frame tileid="4072" duration="300"/><frame tileid="4073" duration="300"/></animation></tile>
<tile id="4074"><animation><frame tileid="4074" duration="300"/><frame tileid="4075" duration="300"/><frame tileid="4076" duration="300"/><frame tileid="4077" duration="300"/></animation></tile>
<tile id="4078"><animation><frame tileid="4078" duration="300"/><frame tileid="4079" duration="300"/><frame tileid="4080" duration="300"/><frame tileid="4081" duration="300"/></animation></tile>
<tile id="4082"><animation><frame tileid="4082" duration="300"/><frame tileid="4083" duration="300"/><frame tileid="4084" duration="300"/><frame tileid="4085" duration="300"/></animation></tile>
<tile id="4086"><animation><frame tileid="4086" duration="300"/><frame tileid="4087" duration="300"/><frame tileid="4088" duration="300"/><frame tileid="4089" duration="300"/></animation></tile>
<tile id="4090"><animation><frame tileid="4090" duration="300"/><frame tileid="4091" duration="300"/><frame tileid="4092" duration="300"/><frame tileid="4093" duration="300"/></animation></tile>
<tile id="4094"><animation><frame tileid="4094" duration="300"/><frame tileid="4095" duration="300"/><frame tileid="4096" duration="300"/><frame tileid="4097" duration="300"/></animation></tile>
<tile id="4098"><animation><frame tileid="4098" duration="300"/><frame tileid="4099" duration="300"/><frame tileid="4100" duration="300"/><frame tileid="4101" duration="300"/></animation></tile>
<tile id="4102"><animation><frame tileid="4102" duration="300"/><frame tileid="4103" duration="300"/><frame tileid="4104" duration="300"/><frame tileid="4105" duration="300"/></animation></tile>
<tile id="4106"><animation><frame tileid="4106" duration="300"/><frame tileid="4107" duration="300"/><frame tileid="4108" duration="300"/><frame tileid="4109" duration="300"/></animation></tile>
<tile id="4110"><animation><frame tileid="4110" duration="300"/><frame tileid="4111" duration="300"/><frame tileid="4112" duration="300"/><frame tileid="4113" duration="300"/></animation></tile>
<tile id="4114"><animation><frame tileid="4114" duration="300"/><frame tileid="4115" duration="300"/><frame tileid="4116" duration="300"/><frame tileid="4117" duration="300"/></animation></tile>
<tile id="4118"><animation><frame tileid="4118" duration="300"/><frame tileid="4119" duration="300"/><frame tileid="4120" duration="300"/><frame tileid="4121" duration="300"/></animation></tile>
<tile id="4122"><animation><frame tileid="4122" duration="300"/><frame tileid="4123" duration="300"/><frame tileid="4124" duration="300"/><frame tileid="4125" duration="300"/></animation></tile>
<tile id="4126"><animation><frame tileid="4126" duration="300"/><frame tileid="4127" duration="300"/><frame tileid="4128" duration="300"/><frame tileid="4129" duration="300"/></animation></tile>
<tile id="4130"><animation><frame tileid="4130" duration="300"/><frame tileid="4131" duration="300"/><frame tileid="4132" duration="300"/><frame tileid="4133" duration="300"/></animation></tile>
<tile id="4134"><animation><frame tileid="4134" duration="300"/><frame tileid="4135" duration="300"/><frame tileid="4136" duration="300"/><frame tileid="4137" duration="300"/></animation></tile>
<tile id="4138"><animation><frame tileid="4138" duration="300"/><frame tileid="4139" duration="300"/><frame tileid="4140" duration="300"/><frame tileid="4141" duration="300"/></animation></tile>
<tile id="4142"><animation><frame tileid="4142" duration="300"/><frame tileid="4143" duration="300"/><frame tileid="4144" duration="300"/><frame tileid="4145" duration="300"/></animation></tile>
<tile id="4146"><animation><frame tileid="4146" duration="300"/><frame tileid="4147" duration="300"/><frame tileid="4148" duration="300"/><frame tileid="4149" duration="300"/></animation></tile>
<tile id="4150"><animation><frame tileid="4150" duration="300"/><frame tileid="4151" duration="300"/><frame tileid="4152" duration="300"/><frame tileid="4153" duration="300"/></animation></tile>
<tile id="4154"><animation><frame tileid="4154" duration="300"/><frame tileid="4155" duration="300"/><frame tileid="4156" duration="300"/><frame tileid="4157" duration="300"/></animation></tile>
<tile id="4158"><animation><frame tileid="4158" duration="300"/><frame tileid="4159" duration="300"/><frame tileid="4160" duration="300"/><frame tileid="4161" duration="300"/></animation></tile>
<tile id="4162"><animation><frame tileid="4162" duration="300"/><frame tileid="4163" duration="300"/><frame tileid="4164" duration="300"/><frame tileid="4165" duration="300"/></animation></tile>
<tile id="4166"><animation><frame tileid="4166" duration="300"/><frame tileid="4167" duration="300"/><frame tileid="4168" duration="300"/><frame tileid="4169" duration="300"/></animation></tile>
<tile id="4170"><animation><frame tileid="4170" duration="300"/><frame tileid="4171" duration="300"/><frame tileid="4172" duration="300"/><frame tileid="4173" duration="300"/></animation></tile>
<tile id="4174"><animation><frame tileid="4174" duration="300"/><frame tileid="4175" duration="300"/><frame tileid="4176" duration="300"/><frame tileid="4177" duration="300"/></animation></tile>
<tile id="4178"><animation><frame tileid="4178" duration="300"/><frame tileid="4179" duration="300"/><frame tileid="4180" duration="300"/><frame tileid="4181" duration="300"/></animation></tile>
<tile id="4182"><animation><frame tileid="4182" duration="300"/><frame tileid="4183" duration="300"/><frame tileid="4184" duration="300"/><frame tileid="4185" duration="300"/></animation></tile>
<tile id="4186"><animation><frame tileid="4186" duration="300"/><frame tileid="4187" duration="300"/><frame tileid="4188" duration="300"/><frame tileid="4189" duration="300"/></animation></tile>
<tile id="4190"><animation><frame tileid="4190" duration="300"/><frame tileid="4191" duration="300"/><frame tileid="4192" duration="300"/><frame tileid="4193" duration="300"/></animation></tile>
<tile id="4194"><animation><frame tileid="4194" duration="300"/><frame tileid="4195" duration="300"/><frame tileid="4196" duration="300"/><frame tileid="4197" duration="300"/></animation></tile>
<tile id="4198"><animation><frame tileid="4198" duration="300"/><frame tileid="4199" duration="300"/><frame tileid="4200" duration="300"/><frame tileid="4201" duration="300"/></animation></tile>
<tile id="4202"><animation><frame tileid="4202" duration="300"/><frame tileid="4203" duration="300"/><frame tileid="4204" duration="300"/><frame tileid="4205" duration="300"/></animation></tile>
<tile id="4206"><animation><frame tileid="4206" duration="300"/><frame tileid="4207" duration="300"/><frame tileid="4208" duration="300"/><frame tileid="4209" duration="300"/></animation></tile>
<tile id="4210"><animation><frame tileid="4210" duration="300"/><frame tileid="4211" duration="300"/><frame tileid="4212" duration="300"/><frame tileid="4213" duration="300"/></animation></tile>
<tile id="4214"><animation><frame tileid="4214" duration="300"/><frame tileid="4215" duration="300"/><frame tileid="4216" duration="300"/><frame tileid="4217" duration="300"/></animation></tile>
<tile id="4218"><animation><frame tileid="4218" duration="300"/><frame tileid="4219" duration="300"/><frame tileid="4220" duration="300"/><frame tileid="4221" duration="300"/></animation></tile>
<tile id="4222"><animation><frame tileid="4222" duration="300"/><frame tileid="4223" duration="300"/><frame tileid="4224" duration="300"/><frame tileid="4225" duration="300"/></animation></tile>
<tile id="4226"><animation><frame tileid="4226" duration="300"/><frame tileid="4227" duration="300"/><frame tileid="4228" duration="300"/><frame tileid="4229" duration="300"/></animation></tile>
<tile id="4230"><animation><frame tileid="4230" duration="300"/><frame tileid="4231" duration="300"/><frame tileid="4232" duration="300"/><frame tileid="4233" duration="300"/></animation></tile>
<tile id="4234"><animation><frame tileid="4234" duration="300"/><frame tileid="4235" duration="300"/><frame tileid="4236" duration="300"/><frame tileid="4237" duration="300"/></animation></tile>
<tile id="4238"><animation><frame tileid="4238" duration="300"/><frame tileid="4239" duration="300"/><frame tileid="4240" duration="300"/><frame tileid="4241" duration="300"/></animation></tile>
<tile id="4242"><animation><frame tileid="4242" duration="300"/><frame tileid="4243" duration="300"/><frame tileid="4244" duration="300"/><frame tileid="4245" duration="300"/></animation></tile>
<tile id="4246"><animation><frame tileid="4246" duration="300"/><frame tileid="4247" duration="300"/><frame tileid="4248" duration="300"/><frame tileid="4249" duration="300"/></animation></tile>
<tile id="4250"><animation><frame tileid="4250" duration="300"/><frame tileid="4251" duration="300"/><frame tileid="4252" duration="300"/><frame tileid="4253" duration="300"/></animation></tile>
<tile id="4254"><animation><frame tileid="4254" duration="300"/><frame tileid="4255" duration="300"/><frame tileid="4256" duration="300"/><frame tileid="4257" duration="300"/></animation></tile>
<tile id="4258"><animation><frame tileid="4258" duration="300"/><frame tileid="4259" duration="300"/><frame tileid="4260" duration="300"/><frame tileid="4261" duration="300"/></animation></tile>
<tile id="4262"><animation><frame tileid="4262" duration="300"/><frame tileid="4263" duration="300"/><frame tileid="4264" duration="300"/><frame tileid="4265" duration="300"/></animation></tile>
<tile id="4266"><animation><frame tileid="4266" duration="300"/><frame tileid="4267" duration="300"/><frame tileid="4268" duration="300"/><frame tileid="4269" duration="300"/></animation></tile>
<tile id="4270"><animation><frame tileid="4270" duration="300"/><frame tileid="4271" duration="300"/><frame tileid="4272" duration="300"/><frame tileid="4273" duration="300"/></animation></tile>
<tile id="4274"><animation><frame tileid="4274" duration="300"/><frame tileid="4275" duration="300"/><frame tileid="4276" duration="300"/><frame tileid="4277" duration="300"/></animation></tile>
<tile id="4278"><animation><frame tileid="4278" duration="300"/><frame tileid="4279" duration="300"/><frame tileid="4280" duration="300"/><frame tileid="4281" duration="300"/></animation></tile>
<tile id="4282"><animation><frame tileid="4282" duration="300"/><frame tileid="4283" duration="300"/><frame tileid="4284" duration="300"/><frame tileid="4285" duration="300"/></animation></tile>
<tile id="4286"><animation><frame tileid="4286" duration="300"/><frame tileid="4287" duration="300"/><frame tileid="4288" duration="300"/><frame tileid="4289" duration="300"/></animation></tile>
<tile id="4290"><animation><frame tileid="4290" duration="300"/><frame tileid="4291" duration="300"/><frame tileid="4292" duration="300"/><frame tileid="4293" duration="300"/></animation></tile>
<tile id="4294"><animation><frame tileid="4294" duration="300"/><frame tileid="4295" duration="300"/><frame tileid="4296" duration="300"/><frame tileid="4297" duration="300"/></animation></tile>
<tile id="4298"><animation><frame tileid="4298" duration="300"/><frame tileid="4299" duration="300"/><frame tileid="4300" duration="300"/><frame tileid="4301" duration="300"/></animation></tile>
<tile id="4302"><animation><frame tileid="4302" duration="300"/><frame tileid="4303" duration="300"/><frame tileid="4304" duration="300"/><frame tileid="4305" duration="300"/></animation></tile>
<tile id="4306"><animation><frame tileid="4306" duration="300"/><frame tileid="4307" duration="300"/><frame tileid="4308" duration="300"/><frame tileid="4309" duration="300"/></animation></tile>
<tile id="4310"><animation><frame tileid="4310" duration="300"/><frame tileid="4311" duration="300"/><frame tileid="4312" duration="300"/><frame tileid="4313" duration="300"/></animation></tile>
<tile id="4314"><animation><frame tileid="4314" duration="300"/><frame tileid="4315" duration="300"/><frame tileid="4316" duration="300"/><frame tileid="4317" duration="300"/></animation></tile>
<tile id="4318"><animation><frame tileid="4318" duration="300"/><frame tileid="4319" duration="300"/><frame tileid="4320" duration="300"/><frame tileid="4321" duration="300"/></animation></tile>
<tile id="4322"><animation><frame tileid="4322" duration="300"/><frame tileid="4323" duration="300"/><frame tileid="4324" duration="300"/><frame tileid="4325" duration="300"/></animation></tile>
<tile id="4326"><animation><frame tileid="4326" duration="300"/><frame tileid="4327" duration="300"/><frame tileid="4328" duration="300"/><frame tileid="4329" duration="300"/></animation></tile>
<tile id="4330"><animation><frame tileid="4330" duration="300"/><frame tileid="4331" duration="300"/><frame tileid="4332" duration="300"/><frame tileid="4333" duration="300"/></animation></tile>
<tile id="4334"><animation><frame tileid="4334" duration="300"/><frame tileid="4335" duration="300"/><frame tileid="4336" duration="300"/><frame tileid="4337" duration="300"/></animation></tile>
<tile id="4338"><animation><frame tileid="4338" duration="300"/><frame tileid="4339" duration="300"/><frame tileid="4340" duration="300"/><frame tileid="4341" duration="300"/></animation></tile>
<tile id="4342"><animation><frame tileid="4342" duration="300"/><frame tileid="4343" duration="300"/><frame tileid="4344" duration="300"/><frame tileid="4345" duration="300"/></animation></tile>
<tile id="4346"><animation><frame tileid="4346" duration="300"/><frame tileid="4347" duration="300"/><frame tileid="4348" duration="300"/><frame tileid="4349" duration="300"/></animation></tile>
<tile id="4350"><animation><frame tileid="4350" duration="300"/><frame tileid="4351" duration="300"/><frame tileid="4352" duration="300"/><frame tileid="4353" duration="300"/></animation></tile>
<tile id="4354"><animation><frame tileid="4354" duration="300"/><frame tileid="4355" duration="300"/><frame tileid="4356" duration="300"/><frame tileid="4357" duration="300"/></animation></tile>
<tile id="4358"><animation><frame tileid="4358" duration="300"/><frame tileid="4359" duration="300"/><frame tileid="4360" duration="300"/><frame tileid="4361" duration="300"/></animation></tile>
<tile id="4362"><animation><frame tileid="4362" duration="300"/><frame tileid="4363" duration="300"/><frame tileid="4364" duration="300"/><frame tileid="4365" duration="300"/></animation></tile>
<tile id="4366"><animation><frame tileid="4366" duration="300"/><frame tileid="4367" duration="300"/><frame tileid="4368" duration="300"/><frame tileid="4369" duration="300"/></animation></tile>
<tile id="4370"><animation><frame tileid="4370" duration="300"/><frame tileid="4371" duration="300"/><frame tileid="4372" duration="300"/><frame tileid="4373" duration="300"/></animation></tile>
<tile id="4374"><animation><frame tileid="4374" duration="300"/><frame tileid="4375" duration="300"/><frame tileid="4376" duration="300"/><frame tileid="4377" duration="300"/></animation></tile>
<tile id="4378"><animation><frame tileid="4378" duration="300"/><frame tileid="4379" duration="300"/><frame tileid="4380" duration="300"/><frame tileid="4381" duration="300"/></animation></tile>
<tile id="4382"><animation><frame tileid="4382" duration="300"/><frame tileid="4383" duration="300"/><frame tileid="4384" duration="300"/><frame tileid="4385" duration="300"/></animation></tile>
<tile id="4386"><animation><frame tileid="4386" duration="300"/><frame tileid="4387" duration="300"/><frame tileid="4388" duration="300"/><frame tileid="4389" duration="300"/></animation></tile>
</tileset>
