-- Draws a map in LÖVE, and the game's actors among its sprites.
-- All goes on whole pixels of one canvas, which is then scaled as a whole, so that no zoom opens a seam.
local ffi = require("ffi")
local graphics = love and love.graphics

-- By the formulas of SVG compositing, over an opaque backdrop. The modes are numbered as in cb_blend_name.
local blendShader = [[
  uniform Image backdrop;
  uniform float mode, fade;
  vec3 hard(vec3 s, vec3 b) { return mix(2.0 * s * b, 1.0 - 2.0 * (1.0 - s) * (1.0 - b), step(0.5, s)); }
  vec4 effect(vec4 colour, Image image, vec2 at, vec2 onScreen) {
    vec4 top = Texel(image, at), under = Texel(backdrop, onScreen / love_ScreenSize.xy);
    vec3 s = top.rgb, b = under.rgb;
    float alpha = mix(under.a, 1.0, top.a);
    if (mode == 1.0) return vec4(b + min(s * top.a, fade * (1.0 - b)), alpha);
    vec3 lit = mix(((16.0 * b - 12.0) * b + 4.0) * b, sqrt(b), step(0.25, b));
    vec3 mixed = mode == 2.0 ? s * b : mode == 3.0 ? s + b - s * b : mode == 4.0 ? hard(b, s)
      : mode == 5.0 ? min(s, b) : mode == 6.0 ? max(s, b) : mode == 7.0 ? min(vec3(1.0), b / max(1.0 - s, 0.001))
      : mode == 8.0 ? max(vec3(0.0), 1.0 - (1.0 - b) / max(s, 0.001)) : mode == 9.0 ? hard(s, b)
      : mode == 10.0 ? b + (2.0 * s - 1.0) * mix(b * (1.0 - b), lit - b, step(0.5, s))
      : mode == 11.0 ? abs(s - b) : s + b - 2.0 * s * b;
    return vec4(mix(b, mixed, top.a), alpha);
  }
]]
local shader, part

-- Rounds halves up, even those that have lost a last bit, so that neighbours round alike.
local function round(value)
  return math.floor(value + 0.5001)
end

local function drawPart(texture, fromX, fromY, width, height, x, y, scale)
  part = part or graphics.newQuad(0, 0, 1, 1, 1, 1)
  part:setViewport(fromX, fromY, width, height, texture:getDimensions())
  graphics.draw(texture, part, x, y, 0, scale)
end

local function newCanvas(width, height)
  return graphics.newCanvas(width, height, { dpiscale = 1 })
end

local function growCanvas(map, width, height)
  local oldWidth, oldHeight = 0, 0
  if map.canvas then
    oldWidth, oldHeight = map.canvas:getDimensions()
  end
  if width > oldWidth or height > oldHeight then
    -- In steps, so that a smooth zoom does not make one in each frame.
    map.canvas = newCanvas(math.max(oldWidth, width + -width % 128), math.max(oldHeight, height + -height % 128))
    map.backdrop = nil
  end
end

local function drawQuad(map, quad, x, y, scale)
  if quad.blend ~= 0 then
    shader = shader or graphics.newShader(blendShader)
    map.backdrop = map.backdrop or newCanvas(map.canvas:getDimensions())
    graphics.push("all")
    graphics.setBlendMode("replace", "premultiplied")
    graphics.setCanvas(map.backdrop)
    drawPart(map.canvas, x, y, quad.width * scale, quad.height * scale, x, y, 1)
    graphics.setCanvas(map.canvas)
    graphics.setShader(shader)
    shader:send("backdrop", map.backdrop)
    shader:send("mode", quad.blend)
    shader:send("fade", quad.fade)
  end
  drawPart(map.textures[quad.image], quad.from_x, quad.from_y, quad.width, quad.height, x, y, scale)
  if quad.blend ~= 0 then
    graphics.pop()
  end
end

local function takeImages(map, frame)
  for i = 0, tonumber(frame.freed_images.count) - 1 do
    local id = frame.freed_images.items[i]
    map.textures[id]:release()
    map.textures[id] = nil
  end
  for i = 0, tonumber(frame.new_images.count) - 1 do
    local image = frame.new_images.items[i]
    local data = love.image.newImageData(image.width, image.height)
    ffi.copy(data:getFFIPointer(), image.pixels.items, image.pixels.count)
    map.textures[image.id] = graphics.newImage(data)
    map.textures[image.id]:setFilter("nearest")
    data:release()
  end
end

-- `density` is in the canvas's pixels for one of the map's.
local function paint(map, view, frame, density, actors)
  -- An actor may call the map as it draws, and that would end the life of the frame's own array.
  local count, scale = tonumber(frame.quads.count), density * frame.reduction
  local quads = ffi.new("cb_quad[?]", count)
  ffi.copy(quads, frame.quads.items, count * ffi.sizeof("cb_quad"))

  local waiting = {}
  for i, actor in ipairs(actors) do
    waiting[i] = i
    assert(actor.y, "an actor needs the y of its feet")
  end
  table.sort(waiting, function(a, b) return actors[a].y > actors[b].y or actors[a].y == actors[b].y and a > b end)
  local function drawNextActor()
    graphics.push("all")
    graphics.translate(round(-view.x * density), round(-view.y * density))
    graphics.scale(density)
    actors[table.remove(waiting)]:draw()
    graphics.pop()
  end
  for i = 0, count - 1 do
    local quad = quads[i]
    while quad.side > 0 and #waiting > 0 and actors[waiting[#waiting]].y < (quad.side == 1 and quad.sort_y or math.huge) do
      drawNextActor()
    end
    if not map.hidden[quad.entity] then
      drawQuad(map, quad, round((quad.x - view.x) * density), round((quad.y - view.y) * density), scale)
    end
  end
  while #waiting > 0 do
    drawNextActor()
  end
end

-- The screen's own pixels for each of the map's.
local function scaleOf(zoom)
  return zoom * (graphics.getCanvas() or graphics):getDPIScale()
end

-- With room for the rounding and for the filter.
local function withRim(view, zoom)
  local rim = 3 / zoom
  return { view.x - rim, view.y - rim, view.width + 2 * rim, view.height + 2 * rim }
end

-- Draws `view` from the origin, `zoom` times as large.
local function show(map, viewport, view, zoom, actors, milliseconds)
  local frame = map:frame(withRim(view, zoom), milliseconds, scaleOf(zoom), viewport)
  -- The canvas is at least as fine as the screen, so that actors and the camera move smoothly at a high zoom.
  local density = math.ceil(scaleOf(zoom) * frame.reduction) / frame.reduction
  takeImages(map, frame)
  local width, height = view.width * density, view.height * density
  growCanvas(map, math.ceil(width) + 1, math.ceil(height) + 1)

  graphics.push("all")
  graphics.origin()
  graphics.setScissor()
  graphics.setStencilTest()
  graphics.setShader()
  graphics.setColor(1, 1, 1, 1)
  graphics.setBlendMode("alpha")
  graphics.setCanvas({ map.canvas, stencil = true })
  graphics.clear(map.background)
  local depth = graphics.getStackDepth()
  local isDrawn, failure = xpcall(paint, debug.traceback, map, view, frame, density, actors)
  for _ = depth, graphics.getStackDepth() do
    graphics.pop()
  end
  assert(isDrawn, failure)

  graphics.push("all")
  graphics.setColor(1, 1, 1, 1)
  graphics.setBlendMode("alpha", "premultiplied")
  map.canvas:setFilter(zoom == density and "nearest" or "linear")
  drawPart(map.canvas, 0, 0, width, height, 0, 0, zoom / density)
  graphics.pop()
end

local function boxRound(x, y, zoom)
  local width, height = (graphics.getCanvas() or graphics):getDimensions()
  return { x = x - width / zoom / 2, y = y - height / zoom / 2, width = width / zoom, height = height / zoom }
end

local methods = {}

-- Streams and draws the map round x, y, and gives the changes.
-- An actor has the `y` of its feet, and a method `draw` in the map's pixels.
function methods:draw(x, y, actors, milliseconds)
  self.view = boxRound(x, y, self.zoom)
  -- Reduced pictures need nothing awake, so then only what is near x, y is.
  local zoom = self:reduction(scaleOf(self.zoom)) == 1 and self.zoom or 1
  local changes = self:update(withRim(boxRound(x, y, zoom), zoom))
  show(self, 0, self.view, self.zoom, actors or {}, milliseconds or love.timer.getTime() * 1000)
  return changes
end

-- Draws the box `area` of the map from the origin, `zoom` times as large. It wakes nothing.
function methods:drawMinimap(area, zoom, actors)
  local box = ffi.new("cb_box", area)
  show(self, 1, box, zoom, actors or {}, 0)
end

-- Where a point of the screen, such as the mouse, was on the map in the last frame.
function methods:toMap(x, y)
  return self.view.x + x / self.zoom, self.view.y + y / self.zoom
end

local function start(map, zoom)
  map.zoom, map.textures, map.view = zoom, {}, { x = 0, y = 0, width = 0, height = 0 }
  map.hidden = {} -- True at the ids of the tile objects that are left out.
  local colour = map.layout.map.background
  local argb = colour == "" and "00000000" or ("ff" .. colour:sub(2)):sub(-8)
  local function channel(at)
    return tonumber(argb:sub(at, at + 1), 16) / 255
  end
  map.background = { channel(3) * channel(1), channel(5) * channel(1), channel(7) * channel(1), channel(1) }
end

local function stop(map)
  for _, texture in pairs(map.textures) do
    texture:release()
  end
  map.textures, map.canvas, map.backdrop = {}, nil, nil
end

return { methods = methods, start = start, stop = stop }
