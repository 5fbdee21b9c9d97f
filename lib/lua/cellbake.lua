-- Plays maps that cellbake has baked, in LuaJIT and in LÖVE 11. Its native library lies beside this file.
-- A box is {x, y, width, height}, a point {x, y} and a place {column, row}. A call that fails raises an error.
-- The build makes one file of this, drawing.lua and cellbake.h.
local drawing = require("drawing")
local ffi = require("ffi")

ffi.cdef([[@DECLARATIONS@]])

local function loadLibrary()
  local name = ({ Windows = "cellbake-loader.dll", OSX = "libcellbake-loader.dylib" })[ffi.os] or "libcellbake-loader.so"
  local path = debug.getinfo(1, "S").source:match("^@(.-)[^/\\]*$") .. name
  local bytes = love and love.filesystem.read(path)
  if not bytes then
    return ffi.load(path:find("[/\\]") and path or "./" .. path)
  end
  -- The system cannot load a library from inside a .love file.
  local copy = love.data.encode("string", "hex", love.data.hash("md5", bytes)) .. "-" .. name
  if (love.filesystem.getInfo(copy) or {}).size ~= #bytes then
    assert(love.filesystem.write(copy, bytes))
  end
  return ffi.load(love.filesystem.getSaveDirectory() .. "/" .. copy)
end

local C = loadLibrary()

-- Each function here turns a struct of cellbake.h into Lua's own values.
local read = { text = ffi.string }

function read.plain(value)
  return value
end

local function listOf(readItem)
  return function(list)
    local items = {}
    for i = 1, tonumber(list.count) do
      items[i] = readItem(list.items[i - 1])
    end
    return items
  end
end

-- `fields` has words such as "name:text". A field with no reader is a number or a boolean.
local function recordOf(fields)
  local readers = {}
  for name, reader in fields:gmatch("([%w_]+):?(%S*)") do
    readers[name] = { (name:gsub("_(.)", string.upper)), read[reader] or read.plain }
  end
  return function(struct)
    local record = {}
    for name, how in pairs(readers) do
      record[how[1]] = how[2](struct[name])
    end
    return record
  end
end

local function valueOf(property)
  local kind, text = ffi.string(property.type), ffi.string(property.value)
  if kind == "class" then
    return read.properties(property.members)
  elseif kind == "list" then
    return listOf(valueOf)(property.members)
  elseif kind == "bool" then
    return text == "true"
  end
  return (kind == "int" or kind == "float" or kind == "object") and tonumber(text) or text
end

function read.properties(list)
  local values = {}
  for i = 0, tonumber(list.count) - 1 do
    values[ffi.string(list.items[i].name)] = valueOf(list.items[i])
  end
  return values
end

read.point, read.place, read.box = recordOf("x y"), recordOf("column row"), recordOf("x y width height")
read.points, read.places, read.ids = listOf(read.point), listOf(read.place), listOf(read.plain)
read.rings = listOf(read.points)
local readTile = recordOf("tileset:text id flips class_name:text properties:properties")
function read.tile(tile)
  return tile.id >= 0 and readTile(tile) or nil
end
local meaning = "class_name:text properties:properties "
read.wall = recordOf(meaning .. "id entity layer:text points:points before:point after:point closed")
read.walls = listOf(read.wall)
read.zones = listOf(recordOf(meaning .. "id name:text layer:text tile:tile rings:rings"))
read.entities = listOf(recordOf(meaning .. "id name:text layer:text shape:text text:text text_style:properties "
  .. "box:box rotation points:points colliders:walls tile:tile hidden"))
read.part = recordOf(meaning .. "name:text bounds:box background:text colliders:walls is_separate is_live")
read.parts = listOf(read.part)
read.layout = recordOf("map:part maps:parts layers:parts tilesets:parts places:box tile_size:point cell_size:point")
read.cells = listOf(recordOf("id walls:walls"))
read.changes = recordOf("woken_cells:cells woken_entities:entities slept_cells:ids slept_entities:ids")
read.contact = recordOf("wall:wall point:point normal:point is_front")
read.contacts = listOf(read.contact)
read.bool, read.size_t = read.plain, tonumber
function read.bytes(bytes)
  return ffi.string(bytes.items, bytes.count)
end

local Box, Point, Place = ffi.typeof("cb_box"), ffi.typeof("cb_point"), ffi.typeof("cb_place")

local function check(isDone)
  if not isDone then
    error(ffi.string(C.cb_error()), 0)
  end
end

local Map = setmetatable({}, { __index = drawing.methods })
Map.__index = Map

local function handleOf(map)
  return map.handle or error("the map is closed, or is asked from inside its own callback", 0)
end

-- Gives the array of one that a call fills in.
local function newAnswer(kind)
  return ffi.new(((kind == "bool" or kind == "size_t") and kind or "cb_" .. kind) .. "[1]")
end

-- Makes a method of a call whose last parameter is its answer. `arguments` gives the others.
local function query(name, kind, arguments)
  local call, answer = C["cb_" .. name], newAnswer(kind)
  local function finish(map, ...)
    local all, count = { ... }, select("#", ...) + 1
    all[count] = answer
    check(call(handleOf(map), unpack(all, 1, count)))
    return read[kind](answer[0])
  end
  return function(map, ...)
    return finish(map, arguments(...))
  end
end

local function same(...)
  return ...
end

local function first(method)
  return function(...)
    return method(...)[1]
  end
end

local function ofPlace(column, row)
  return Place(column, row)
end

local function ofPoint(x, y)
  return Point(x, y)
end

local function ofBox(box)
  return Box(box)
end

Map.update = query("update", "changes", function(view) return Box(view), false end)
Map.load = query("update", "changes", function(view) return Box(view), true end)
Map.switchLayer = query("switch_layer", "changes", function(name, on) return name, not not on end)
Map.isLayerOn = query("is_layer_on", "bool", same)
Map.hasObjectsUnder = query("has_objects_under", "bool", ofBox)
Map.zonesAt = query("zones_at", "zones", function(x, y, w, h) return Box(x, y, w or 0, h or 0) end)
Map.wallsTouching = query("walls_touching", "walls", ofBox)
Map.castRay = first(query("cast_ray", "contacts", function(from, to) return Point(from), Point(to) end))
Map.entities = query("find_entities", "entities", function(by)
  by = by or {}
  return by.name, by.className, by.layer
end)
Map.frameAt = first(query("frame_at", "parts", function(tile, time) return tile.tileset, tile.id, time end))
Map.placeAt = query("place_at", "place", ofPoint)
Map.centreOf = query("centre_of", "point", ofPlace)
Map.neighboursOf = query("neighbours_of", "places", function(column, row, diagonal)
  return Place(column, row), not not diagonal
end)
Map.isInsideWall = query("is_inside_wall", "bool", ofPoint)
Map.isBlocked = query("is_blocked", "bool", ofPlace)
Map.canStep = query("can_step", "bool", function(from, to) return Place(from), Place(to) end)
Map.tileAt = query("tile_at", "tile", function(layer, column, row) return layer, Place(column, row) end)
Map.saveChanges = query("save_changes", "bytes", same)
Map.restoreChanges = query("restore_changes", "size_t", function(saved) return saved, #saved end)
local layoutOf = query("get_layout", "layout", same)

function Map:findEntity(name)
  return self:entities({ name = name })[1]
end

function Map:setTile(layer, column, row, tile)
  tile = tile or { id = 0 }
  check(C.cb_set_tile(handleOf(self), layer, Place(column, row), tile.tileset, tile.id, tile.flips or 0))
end

-- Runs `call` with the handle and a C function. An error cannot pass through C, so it waits.
local function callingBack(map, kind, callback, refusal, call)
  local handle, failure = handleOf(map), nil
  local pointer = callback and ffi.cast(kind, function(...)
    if not failure then
      local isDone, result = pcall(callback, ...)
      if isDone then
        return result
      end
      failure = { result }
    end
    return refusal
  end)
  map.handle = nil
  local isCalled, isDone = pcall(call, handle, pointer)
  map.handle = handle
  if pointer then
    pointer:free()
  end
  if failure or not isCalled then
    error(failure and failure[1] or isDone, 0)
  end
  check(isDone)
end

-- Gives the point moved by, and the contacts. `options` may have `isRound`, and `blocks` for a contact.
function Map:slide(body, move, options)
  options = options or {}
  local moved, contacts = Point(move), newAnswer("contacts")
  local blocks = options.blocks and function(contact) return not not options.blocks(read.contact(contact)) end
  callingBack(self, "cb_wall_filter", blocks, true, function(handle, filter)
    return C.cb_slide(handle, Box(body), not not options.isRound, moved, filter, nil, contacts)
  end)
  return read.point(moved), read.contacts(contacts[0])
end
jit.off(Map.slide, true) -- Compiled code may not call C that calls back.

-- With both ends, or nil. `options` may have `diagonal`, `cost` for a step, and `leastCost`.
function Map:findPath(from, to, options)
  options = options or {}
  local path = newAnswer("places")
  local cost = options.cost and function(a, b) return options.cost(read.place(a), read.place(b)) + 0 end
  callingBack(self, "cb_step_cost", cost, math.huge, function(handle, pointer)
    return C.cb_find_path(handle, Place(from), Place(to), not not options.diagonal, pointer, options.leastCost or 1, nil, path)
  end)
  return path[0].count > 0 and read.places(path[0]) or nil
end
jit.off(Map.findPath, true)

-- For a renderer of your own. It gives a cb_frame, which lasts until the next call on the map.
function Map:frame(view, milliseconds, scale, viewport)
  local frame = ffi.new("cb_frame")
  C.cb_drop_pixels(handleOf(self))
  check(C.cb_draw(handleOf(self), viewport or 0, Box(view), scale or 1, milliseconds, false, frame))
  return frame
end

function Map.reduction(_, scale)
  return C.cb_reduction(scale)
end

function Map:close()
  if self.handle then
    C.cb_close(ffi.gc(self.handle, nil))
  end
  self.handle = nil
  drawing.stop(self)
end

-- Opens a pack of the game, or a folder or pack on the disk. `options` may have `zoom`, `reach` and `margin`.
local function open(path, options)
  options = options or {}
  local reach, margin = options.reach or 1, options.margin or 0.5
  local bytes = love and love.filesystem.getInfo(path, "file") and love.filesystem.read(path)
  local handle = bytes and C.cb_open_bytes(bytes, #bytes, path, reach, margin) or C.cb_open(path, reach, margin)
  check(handle ~= nil)
  local map = setmetatable({ handle = ffi.gc(handle, C.cb_close) }, Map)
  map.layout = layoutOf(map)
  drawing.start(map, options.zoom or 1)
  return map
end

return { open = open }
