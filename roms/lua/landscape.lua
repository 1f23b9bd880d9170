-- A voxel landscape, as in Comanche and in HeartQuake by Iguana.
--
-- A fractal is the height map (fractal.lua makes it). Each column of the screen looks across it
-- from near to far and only grows upwards, so near ridges hide far ones. Try other colours, higher
-- peaks or another way to fly.

local settings = program {
  title = "Voxel landscape",
  machines = { "vga", "aga" },
  settings = {
    roll = setting.integer(8, 0, 20, "Pixels that the edges slide in the sharpest turn"),
    clouds = setting.switch(true, "A drifting ceiling of clouds"),
  },
}

local SIZE = 2 -- of a pixel on the screen
local width, height = screen.open()
width, height = width // SIZE, height // SIZE
local ROWS = height + 2 * settings.roll -- taller than the screen, so that a roll shows no wedges
local HORIZON = settings.roll + height * 2 // 5
local FOCUS, PEAK, ALTITUDE, NEAR, FAR, HAZE = 110, 40, 44, 18, 230, 0xf0c0a0

-- 32 colours in 8 levels of haze: 6 kinds of ground in 4 lights each, and then the sky.
local colors = palette.gradient({ 0x3058a8, 0x9088b8, 0xffe0c8 }, 8)
for kind, color in ipairs { 0x3068b0, 0x78a048, 0x488040, 0x887058, 0xa89888, 0xffffff } do
  local lights = palette.gradient({ palette.mix(color, 0x101838, 0.7), color }, 4)
  table.move(lights, 1, 4, 5 + 4 * kind, colors)
end
for i = 0, 255 do
  screen.color(i, palette.mix(colors[i % 32 + 1], HAZE, i // 32 / 7))
end

local function level_of(number, highest)
  return math.min(math.max(math.floor(number), 0), highest)
end

local fractal = require "fractal"
local map, cover, heights, ground, clouds = fractal(64, 0.42), fractal(32, 0.6), {}, {}, {}
for i = 0, 0xffff do
  local land = math.max(map[i] - 0.3, 0) / 0.7
  local light = level_of(2.2 + 45 * (map[i] - map[i + 2 & 0xffff]), 3)
  heights[i] = PEAK * land
  ground[i] = land == 0 and 11 or 12 + 4 * level_of(5 * land, 4) + light
  clouds[i] = settings.clouds and level_of(22 * (cover[i] - 0.45), 7) or 0
end

local function fixed(number) -- 16.16
  return math.floor(number * 65536)
end

local level, pixels = {}, {}
for i = 1, ROWS * width do
  level[i] = 255
end

-- A flat ceiling: each row sees it at one distance, and steps across it evenly.
local function draw_clouds(x, y)
  for row = 0, HORIZON - 1 do
    local step = 40 / (HORIZON - row)
    local line, haze = ((y + step * FOCUS) // 1 & 255) << 8, 32 * level_of(1.5 * step, 7)
    local u, du = fixed(x - step * width / 2), fixed(step)
    for i = row * width + 1, (row + 1) * width do
      level[i] = clouds[line | u >> 16 & 255] + haze
      u = u + du
    end
  end
end

local function draw_ground(x, y)
  local filled = {} -- for each column, the highest row so far
  for column = 1, width do
    filled[column] = ROWS
  end
  local distance = NEAR
  while distance < FAR do
    local line, haze = ((y + distance) // 1 & 255) << 8, 32 * math.floor(8 * (distance / FAR) ^ 1.5)
    local scale = FOCUS / distance
    local sea_level, u, du = HORIZON + ALTITUDE * scale, fixed(x - width / 2 / scale), fixed(1 / scale)
    for column = 1, width do
      local point = line | u + column * du >> 16 & 255
      local top = sea_level - heights[point] * scale
      if top < filled[column] then
        top = top // 1 | 0
        local color = ground[point] + haze
        for i = top * width + column, (filled[column] - 1) * width + column, width do
          level[i] = color
        end
        filled[column] = top
      end
    end
    distance = distance * 1.05
  end
  for column = 1, width do
    for i = HORIZON * width + column, (filled[column] - 1) * width + column, width do
      level[i] = 255 -- all haze
    end
  end
end

function frame(n)
  local x, y = 60 * math.sin(n / 120), n / 2
  draw_clouds(x / 2 + n / 16, y / 2)
  draw_ground(x, y)

  -- The fake roll, from Noxzema by Damage: nothing turns. The columns slide up at one edge and
  -- down at the other.
  local lean = settings.roll * math.sin(n / 120)
  for column = 1, width do
    local slide = math.floor(settings.roll + lean * (1 - 2 * column / width) + 0.5) * width
    for i = column, height * width, width do
      pixels[i] = level[i + slide]
    end
  end
  screen.write(0, 0, pixels, SIZE)
end
