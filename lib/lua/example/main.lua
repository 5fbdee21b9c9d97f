-- Walks round the sample island. Put cellbake.lua, its library and island.cellpack beside this file.
local cellbake = require("cellbake")

local map = cellbake.open("island.cellpack", { zoom = 2 })
local spawn = map:findEntity("spawn").box
local walker = { x = spawn.x, y = spawn.y, speed = 120 }

function walker:draw()
  love.graphics.setColor(0.86, 0.08, 0.24)
  love.graphics.rectangle("fill", math.floor(self.x) - 5, math.floor(self.y) - 20, 10, 20)
end

local function axis(less, more)
  return (love.keyboard.isDown(more) and 1 or 0) - (love.keyboard.isDown(less) and 1 or 0)
end

function love.update(seconds)
  local step = walker.speed * math.min(seconds, 0.1)
  local body = { walker.x - 5, walker.y - 5, 10, 10 }
  local moved = map:slide(body, { axis("left", "right") * step, axis("up", "down") * step }, { isRound = true })
  walker.x, walker.y = walker.x + moved.x, walker.y + moved.y
  local isIndoors = false
  for _, zone in ipairs(map:zonesAt(walker.x, walker.y)) do
    isIndoors = isIndoors or zone.name == "indoors"
  end
  map:switchLayer("Roof", not isIndoors)
end

function love.draw()
  map:draw(walker.x, walker.y - 10, { walker })
end
