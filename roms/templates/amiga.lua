-- A blitter polygon against a copper sky. Change something and save: the window follows.
-- For a real Amiga: rasterbox export THIS-FILE -o demo.adf

local TURN = 150 -- frames

-- `rasterbox list`, `--set` and the settings panel all come from this.
local settings = program {
  machines = { "ocs", "aga" },
  period = TURN,
  settings = {
    corners = setting.integer(3, 3, 12, "How many corners the polygon has"),
    tint = setting.color(0xffcc44, "The polygon's colour"),
  },
}

amiga.take_over()

-- The blitter draws in one bitmap while the other is on show.
local bitmaps = { amiga.bitmap(320, 256, 1), amiga.bitmap(320, 256, 1) }
local sky = palette.gradient({ 0x000033, 0x6622aa, 0xff6644 }, 32)
local list = copper.list()

-- Runs once a frame, with n = 0, 1, 2 and so on.
function frame(n)
  local corners = {}
  for i = 1, settings.corners do
    local angle = 2 * math.pi * (n % TURN / TURN + i / settings.corners)
    corners[i] = { 160 + 100 * math.sin(angle), 128 - 100 * math.cos(angle) }
  end
  local bitmap = bitmaps[n % 2 + 1]
  blitter.clear(bitmap)
  blitter.polygon(bitmap, corners, 1)
  wait.blitter()

  -- The copper shows that bitmap, and changes the background as the beam goes down.
  list:clear()
  list:show(bitmap)
  list:colors { sky[1], settings.tint }
  for i, color in ipairs(sky) do
    list:wait(44 + 8 * (i - 1)) -- the screen starts at line 44
    list:color(0, color)
  end
  list:install()
end
