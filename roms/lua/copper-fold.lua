-- The fold from the blog post "papera tolesten", done by the copper.
--
-- The bitmap never changes. On each line the copper sets the modulos, which choose the next line's
-- row: skipping rows squeezes the sheet. It also darkens the colours towards the nearest crease.
-- Try more creases, or a row that follows a sine.

local settings = program {
  title = "Copper fold",
  machines = { "ocs" },
  period = 250,
  settings = {
    picture = setting.picture("postcard", "What is on the sheet"),
    creases = setting.integer(3, 1, 8, "How many folds sink away"),
  },
}

-- Only about a dozen MOVEs fit between two lines, so the picture has 8 colours.
local WIDTH, HEIGHT, ROW_BYTES = 320, 256, 40
local picture = settings.picture:fit(WIDTH, HEIGHT, "cover"):reduce(8)
local bitmap, colors = amiga.load(picture), picture:colors()

local shades = {}
for level = 0, 15 do
  shades[level] = {}
  for i, color in ipairs(colors) do
    shades[level][i] = palette.mix(color, 0x000000, level / 15)
  end
end

local list = copper.list()

function frame(n)
  local amount = 0.35 - 0.35 * math.cos(n % 250 / 250 * 2 * math.pi) -- 0 is flat
  local lines = math.floor(HEIGHT * (1 - amount))
  local top = 44 + (HEIGHT - lines) // 2

  list:clear()
  list:color(0, 0x000000)
  list:show(bitmap)
  list:move("DIWSTRT", top << 8 | 0x81) -- the first row is fetched where the window opens
  local last_level
  for y = 0, lines - 1 do
    list:wait(top + y)
    local t = y / lines * settings.creases % 1 -- the crease is at 0.5
    local level = math.floor(15 * amount * (1 - math.abs(t - 0.5) / 0.5) + 0.5)
    if level ~= last_level then
      list:colors(shades[level])
      last_level = level
    end
    local skipped = (y + 1) * HEIGHT // lines - y * HEIGHT // lines - 1
    list:move("BPL1MOD", skipped * ROW_BYTES)
    list:move("BPL2MOD", skipped * ROW_BYTES)
  end
  list:wait(top + lines)
  list:move("BPLCON0", 0x0200) -- no more bitplanes
  list:color(0, 0x000000)
  list:install()
end
