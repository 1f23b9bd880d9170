-- A landscape of dots, after Unreal by Future Crew.
--
-- A fractal is the height map (fractal.lua makes it). Each point of a grid takes x and y from its
-- place on the map and z from the value there, and is put in perspective. Try a closer grid, or
-- add a wave to the heights.

local settings = program {
  title = "Dot landscape",
  machines = { "vga", "aga" },
  settings = {
    peak = setting.number(36, 0, 50, "The height of the highest mountain"),
    speed = setting.number(0.3, 0, 2, "Points of the map a frame"),
  },
}

local width, height = screen.open()
local HORIZON, FOCUS, ALTITUDE = height // 4, 200, 44
local SPACING, NEAR, FAR = 2, 12, 120

-- 16 colours for the heights, each in 16 steps from dark to bright.
local hues = palette.gradient({ 0x2040ff, 0x20c0ff, 0x50ffb0, 0xfff060, 0xffffff }, 16)
for i = 0, 255 do
  screen.color(i, palette.mix(0x040418, hues[i // 16 + 1], i % 16 / 15))
end

local map = require("fractal")(32, 0.36)

function frame(n)
  local eye_x, eye_y = 40 * math.sin(n / 200), n * settings.speed
  local plot, peak = screen.plot, settings.peak
  screen.clear()

  -- From near to far. Each column remembers its highest dot so far, and lower ones are hidden.
  local highest = {}
  for y = (eye_y + NEAR) // SPACING * SPACING, eye_y + FAR, SPACING do
    local distance = y - eye_y
    local scale, glow = FOCUS / distance, math.min(45 * (1 - distance / FAR), 15)
    local reach, line = width / 2 / scale, (y & 255) << 8
    for x = (eye_x - reach) // SPACING * SPACING, eye_x + reach, SPACING do
      local z = map[line | x & 255]
      local column = width / 2 + (x - eye_x) * scale
      local row = HORIZON + (ALTITUDE - z * peak) * scale
      local strip = column // 2
      if row < (highest[strip] or height) then
        highest[strip] = row
        plot(column, row, z * 15.9 // 1 * 16 + glow)
      end
    end
  end
end
