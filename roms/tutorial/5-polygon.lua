program { title = "Star", machines = { "ocs" }, period = 100 }

local bitmaps = { amiga.bitmap(320, 256, 1), amiga.bitmap(320, 256, 1) }
local gold = palette.gradient({ 0xffffcc, 0xffaa00, 0xcc1144 }, 32)

local list = copper.list()
list:show(bitmaps[1])
local pointer = list:move("BPL1PT", bitmaps[1].address)
list:color(0, 0x112244)
for i, color in ipairs(gold) do
  list:wait(36 + 8 * i)
  list:color(1, color)
end
list:install()

function frame(n)
  local corners = {}
  for i = 1, 10 do
    local angle = (i / 10 + n % 100 / 500) * 2 * math.pi
    local radius = i % 2 == 0 and 120 or 50
    corners[i] = { 160 + radius * math.sin(angle), 128 - radius * math.cos(angle) }
  end

  local hidden = bitmaps[(n + 1) % 2 + 1]
  blitter.clear(hidden)
  blitter.outline(hidden, corners, 1)
  blitter.fill(hidden)
  wait.blitter()
  pointer:set(hidden.address) -- the copper reads it at the top of the next frame
end
