-- Raster bars on the VGA.
--
-- The screen is all colour 0, and no pixel is ever written. The CPU waits for each of the 400 scan
-- lines and reloads that one colour in the DAC. Try other tints, or another way to move the bars.

local settings = program {
  title = "Raster bars",
  machines = { "vga" },
  settings = {
    bars = setting.integer(7, 1, 16, "How many bars circle"),
  },
}

local LINES, THICKNESS = 400, 41
local sky = palette.gradient({ 0x000010, 0x201048, 0x000010 }, LINES)
local tints = palette.gradient({ 0xff2040, 0xffc020, 0x20e060, 0x2080ff, 0xc040ff }, settings.bars + 1)

for n = 0, math.huge do
  -- The bars go round a circle, so the far ones are darker and are painted first.
  local bars = {}
  for i = 1, settings.bars do
    local angle = n / 50 + i / settings.bars * 2 * math.pi
    bars[i] = { tint = tints[i], middle = 200 + 150 * math.sin(angle), near = math.cos(angle) }
  end
  table.sort(bars, function(a, b) return a.near < b.near end)

  local colors = table.move(sky, 1, LINES, 0, {})
  for _, bar in ipairs(bars) do
    local tint = palette.mix(0x000000, bar.tint, 0.65 + 0.35 * bar.near)
    local shine = palette.mix(tint, 0xffffff, 0.4 + 0.4 * bar.near)
    local shades = palette.gradient({ 0x000010, tint, shine, tint, 0x000010 }, THICKNESS)
    table.move(shades, 1, THICKNESS, math.floor(bar.middle - THICKNESS / 2), colors)
  end

  for line = 0, LINES - 1 do
    wait.line(line)
    vga.color(0, colors[line])
  end
end
