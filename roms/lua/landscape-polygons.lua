-- A landscape of polygons, after Mars by Tim Clark.
--
-- A fractal is the height map (fractal.lua makes it). Each square of a coarse grid on it is two
-- triangles, lit by their slope. They are painted from back to front, so near hills cover far ones.
-- Try a finer grid, or other colours.

local settings = program {
  title = "Polygon landscape",
  machines = { "vga", "aga" },
  settings = {
    peak = setting.number(44, 0, 48, "The height of the highest mountain"),
    speed = setting.number(0.4, 0, 2, "Points of the map a frame"),
  },
}

local width, height = screen.open()
local HORIZON, FOCUS, ALTITUDE, HAZE = height * 2 // 5, 220, 50, 0xf8c890
local SIDE, NEAR, FAR = 8, 12, 200

-- 14 lights in 16 levels of haze, and then the sky.
local lights = palette.gradient({ 0x281028, 0x702830, 0xb85030, 0xe89048 }, 14)
for i = 0, 223 do
  screen.color(i, palette.mix(lights[i // 16 + 1], HAZE, i % 16 / 15))
end
screen.colors(palette.gradient({ 0x401840, 0xb85050, HAZE }, 32), 224)

local map = require("fractal")(64, 0.45)

local function height_at(x, y)
  return settings.peak * map[(y & 255) << 8 | x & 255] ^ 2
end

function frame(n)
  local eye_x, eye_y = 50 * math.sin(n / 200), n * settings.speed
  for row = 0, height - 1 do
    screen.write(0, row, string.char(224 + math.min(32 * row // HORIZON, 31)):rep(width))
  end

  -- A corner on the screen, followed by its height.
  local function project(x, y)
    local scale, z = FOCUS / (y - eye_y), height_at(x, y)
    return { width / 2 + (x - eye_x) * scale, HORIZON + (ALTITUDE - z) * scale, z }
  end
  local function color(rise, haze)
    return 16 * math.min(math.max(7 - rise // 1, 0), 13) + haze
  end

  local behind = {}
  for y = (eye_y + FAR) // SIDE * SIDE, eye_y + NEAR, -SIDE do
    local corners, haze = {}, 15 * ((y - eye_y) / FAR) ^ 2
    local reach = (y - eye_y) * width / 2 / FOCUS + 2 * SIDE
    for x = (eye_x - reach) // SIDE * SIDE, eye_x + reach, SIDE do
      corners[x] = project(x, y)
      local a, b, c, d = behind[x - SIDE], behind[x], corners[x - SIDE], corners[x]
      if a and c then
        screen.triangle(a, b, c, color(b[3] - a[3], haze))
        screen.triangle(b, c, d, color(d[3] - c[3], haze))
      end
    end
    behind = corners
  end
end
