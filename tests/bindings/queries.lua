-- Asks the farm of conftest.py all that the Lua binding can.
local cellbake = require("cellbake")

local function fails(message, call, ...)
  local isDone, failure = pcall(call, ...)
  assert(not isDone and failure:find(message, 1, true), failure)
end

local map = cellbake.open("map.cellpack")
local place, centre = map:placeAt(33, 17), map:centreOf(2, 1)
assert(place.column == 2 and place.row == 1 and centre.x == 40 and centre.y == 24)
assert(map.layout.places.width == 6 and map.layout.layers[3].name == "yard/gate" and #map:neighboursOf(0, 0, true) == 8)
assert(map:isBlocked(2, 1) and map:isInsideWall(40, 24) and not map:isBlocked(2, 2) and map:canStep({ 1, 2 }, { 2, 2 }))
for _ = 1, 300 do -- Often enough for it to be compiled.
  assert(#map:findPath({ 1, 1 }, { 3, 1 }) == 5)
  assert(not map:findPath({ 1, 1 }, { 3, 1 }, { cost = function(_, to) return to.column == 2 and math.huge or 1 end }))
end
fails("mine", map.findPath, map, { 1, 1 }, { 3, 1 }, { cost = function() error("mine") end })

local view = { 0, 0, 96, 64 }
local guard = map:load(view).wokenEntities[1]
assert(guard.name == "guard" and guard.tile.flips == 8 and map:entities({ layer = "things" })[1].id == guard.id)
assert(map:hasObjectsUnder(view) and #map:update(view).wokenCells == 0 and not map:findEntity("nobody"))
local gate = map:switchLayer("yard", true).wokenCells[1]
assert(map:isLayerOn("yard") and #gate.walls[1].points == 4 and map:switchLayer("yard", false).sleptCells[1] == gate.id)
local hit = map:castRay({ 0, 8 }, { 90, 8 })
assert(hit.point.x == 32 and hit.normal.x == -1 and hit.wall.className == "rock" and not map:castRay({ 0, 8 }, { 9, 8 }))
assert(map:wallsTouching({ 70, 45, 5, 9 })[1].id == 1 and map:zonesAt(40, 8)[1].properties.hard == 2)
assert(map:frameAt(map:zonesAt(88, 8)[1].tile, 150).className == "rock")
local moved, contacts = map:slide({ 10, 2, 8, 8 }, { 100, 4 })
assert(math.abs(moved.x - 14) < 0.05 and contacts[1].isFront)
assert(map:slide({ 70, 54, 8, 8 }, { 0, -20 }, { blocks = function(contact) return contact.isFront end }).y == -20)

local rock = map:tileAt("Crops", 2, 0)
assert(rock.tileset == "sheet" and rock.id == 0 and rock.className == "rock" and not map:tileAt("Crops", 0, 0))
map:setTile("Crops", 0, 0, rock)
map:setTile("Crops", 2, 0, nil)
local later = cellbake.open("map.cellpack")
assert(later:restoreChanges(map:saveChanges()) == 0 and later:isBlocked(0, 0) and not later:isBlocked(2, 0))

fails("--live-layer", map.tileAt, map, "vents", 0, 0)
fails("damaged.cellpack: ", cellbake.open, "damaged.cellpack")
map:close()
fails("closed", map.isBlocked, map, 0, 0)
