-- Copper bars.
--
-- The bars are in no bitmap. The copper waits for each line and rewrites the background colour,
-- and the CPU only patches the values in its list. Try other tints, or another way to move them.

local settings = program {
  title = "Copper bars",
  machines = { "ocs", "aga" },
  period = 200,
  settings = {
    bars = setting.integer(12, 1, 32, "How many bars there are"),
    thickness = setting.integer(21, 5, 64, "Lines in a bar"),
  },
}

local LINES = 256
local list, moves = copper.list(), {}
for y = 1, LINES do
  list:wait(43 + y)
  moves[y] = list:color(0, 0x000000)
end
list:install()

local sky = palette.gradient({ 0x000011, 0x221144, 0x000011 }, LINES)
local tints = palette.gradient({ 0xaa33ff, 0x2277ff, 0x22dd66, 0xffcc22, 0xff2233 }, settings.bars + 1)
local bars = {}
for i = 1, settings.bars do
  local tint = tints[i + 1]
  bars[i] = palette.gradient({ 0x000011, tint, 0xffffff, tint, 0x000011 }, settings.thickness)
end

function frame(n)
  local colors = table.move(sky, 1, LINES, 1, {})
  for i, bar in ipairs(bars) do
    local angle = (n % 200 + 6 * i) / 200 * 2 * math.pi
    local place = 0.5 + 0.36 * math.sin(angle) + 0.14 * math.sin(3 * angle)
    table.move(bar, 1, #bar, 1 + math.floor(place * (LINES - #bar)), colors)
  end
  for y = 1, LINES do
    moves[y]:set(colors[y])
  end
end
