-- Rings in 256 colours. Change something and save: the window follows.

-- `rasterbox list`, `--set` and the settings panel all come from this.
local settings = program {
  machines = { "vga", "aga" },
  settings = {
    speed = setting.number(2, -8, 8, "How fast the rings flow"),
    tint = setting.color(0xff6030, "The colour between dark and light"),
  },
}

local width, height = screen.open()

-- Runs once.
function start()
  screen.colors(palette.gradient { 0x100020, settings.tint, 0xfff0c0, settings.tint, 0x100020 })
end

-- Runs once a frame, with n = 0, 1, 2 and so on.
function frame(n)
  local middle_x = width / 2 + 70 * math.sin(n / 60)
  local middle_y = height / 2 + 40 * math.sin(n / 47)
  local flow = n * settings.speed
  local row = {}
  for y = 0, height - 1 do
    for x = 0, width - 1 do
      local distance = math.sqrt((x - middle_x) ^ 2 + (y - middle_y) ^ 2)
      row[x] = distance * 5 - flow -- a colour number: 256 wraps round to 0
    end
    screen.write(0, y, row)
  end
end
