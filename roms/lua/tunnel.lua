-- The textured tunnel, as in HeartQuake by Iguana, Luminati by Tran and Stars by Nooon.
--
-- A pixel's angle says how far round the wall it looks, and one over its distance from the centre
-- says how far along. Both go in a table, once. A frame is that table plus an offset. Try a shape
-- of your own, or another pattern on the wall.

local settings = program {
  title = "Tunnel",
  machines = { "vga", "aga" },
  settings = {
    shape = setting.choice("round", { "round", "square", "flower", "twisted" }, "The mapping"),
    speed = setting.number(1, -8, 8, "Texels a frame, forwards"),
    spin = setting.number(0.25, -8, 8, "Texels a frame, round the wall"),
  },
}

local SIZE = 2 -- of a pixel on the screen
local TALL = machine == "vga" and 1.2 or 1 -- a pixel's height over its width
local width, height = screen.open()
width, height = width // SIZE, height // SIZE

-- 16 colours, each in 16 levels of fog.
local wall = palette.gradient({ 0x101838, 0x2878b0, 0x90e8f0, 0xffa030, 0xfff0b0 }, 16)
for i = 0, 255 do
  screen.color(i, palette.mix(wall[i % 16 + 1], 0x040210, i // 16 / 15))
end

-- Bevelled tiles, 256 texels each way. Some of them glow.
local texture = {}
for i = 0, 0xffff do
  local round, along = i & 255, i >> 8
  local bevel = math.min(round % 16, 15 - round % 16, along % 16, 15 - along % 16, 3)
  local glows = (round // 16 + along // 16 * 3) % 8 == 0
  texture[i] = glows and 11 + bevel or 2 * bevel + (round ~ along) // 16 % 2
end

-- Each gives the distance from the centre as it counts that, and the angle round the wall.
local shapes = {
  round = function(distance, angle)
    return distance, angle
  end,
  square = function(distance, angle)
    return distance * math.max(math.abs(math.cos(angle)), math.abs(math.sin(angle))), angle
  end,
  flower = function(distance, angle)
    return distance * (1 + 0.17 * math.cos(5 * angle)), angle
  end,
  twisted = function(distance, angle)
    return distance, angle + math.log(distance)
  end,
}

local places, fogs, pixels = {}, {}, {}
for i = 0, width * height - 1 do
  local x, y = i % width - width / 2 + 0.5, (i // width - height / 2 + 0.5) * TALL
  local distance, angle = shapes[settings.shape](math.sqrt(x * x + y * y), math.atan(y, x))
  local depth = 2400 / distance
  places[i + 1] = math.floor(depth) << 8 | math.floor(angle / (2 * math.pi) * 256) & 255
  fogs[i + 1] = 16 * math.min(math.floor(math.max(depth - 30, 0) / 9), 15)
end

function frame(n)
  local offset = math.floor(n * settings.speed) * 256 + math.floor(n * settings.spin)
  for i = 1, #places do
    pixels[i] = texture[places[i] + offset & 0xffff] + fogs[i]
  end
  screen.write(0, 0, pixels, SIZE)
end
