local settings = program {
  title = "Plasma",
  machines = { "vga", "aga" },
  settings = {
    speed = setting.integer(2, 0, 8, "How fast the waves move"),
  },
}

local width, height = screen.open()
screen.colors(palette.gradient { 0x100040, 0xc02080, 0xffd060, 0x20b0c0, 0x100040 })

local sine = {}
for i = 0, 255 do
  sine[i] = math.floor(80 * math.sin(i * 2 * math.pi / 256))
end

function frame(n)
  local t = n * settings.speed
  local row = {}
  for y = 0, height - 1 do
    local down = sine[(y + t) & 255]
    for x = 0, width - 1 do
      row[x] = down + sine[(x - t) & 255] + sine[(x + y + down) & 255]
    end
    screen.write(0, y, row)
  end
end
