program { title = "Copper bars", machines = { "ocs" }, period = 128 }

-- The list is made once: for each line, a WAIT and a MOVE to the background colour.
local list = copper.list()
local lines = {}
for y = 0, 255 do
  list:wait(44 + y)
  lines[y] = list:color(0, 0x000000)
end
list:install()

local bars = {}
for i, tint in ipairs { 0x2244ff, 0x22cc66, 0xffaa00, 0xff2244 } do
  bars[i] = palette.gradient({ 0x000000, tint, 0xffffff, tint, 0x000000 }, 25)
end

function frame(n)
  local colors = {}
  for i, bar in ipairs(bars) do
    local top = math.floor(115 + 105 * math.cos((n % 128 + 7 * i) * 2 * math.pi / 128))
    table.move(bar, 1, #bar, top, colors)
  end
  for y = 0, 255 do
    lines[y]:set(colors[y] or 0x000000)
  end
end
