-- Plasma, after Tran's Ambience and Luminati.
--
-- One fractal lies in a buffer (fractal.lua makes it). Several pointers move over it, and the
-- screen is the sum of what they see. The colours cycle in the palette alone. Try other paths for
-- the pointers, or other colours.

local settings = program {
  title = "Plasma",
  machines = { "vga", "aga" },
  settings = {
    layers = setting.integer(3, 2, 8, "How many pointers there are"),
    roughness = setting.number(0.35, 0.1, 0.9, "Low is oily and high is cloudy"),
    cycle = setting.number(0.5, -8, 8, "Colours that the palette turns by in a frame"),
  },
}

local SIZE = 2 -- of a pixel on the screen
local width, height = screen.open()
width, height = width // SIZE, height // SIZE
local colors = palette.gradient({ 0x100838, 0x8018a0, 0xff6050, 0xffe8a0, 0x20a0c0, 0x100838 }, 128)

-- Heights stay below 256 / layers, so the sum needs no overflow check. Each row of the buffer
-- holds the fractal twice, so the inner loop need not wrap either.
local fractal, buffer = require("fractal")(64, settings.roughness), {}
for i = 0, 256 * 512 - 1 do
  buffer[i] = math.floor(fractal[i >> 9 << 8 | i & 255] * (256 // settings.layers - 1))
end

local pixels = {}

function frame(n)
  for layer = 1, settings.layers do
    local left = math.floor(120 * math.sin(n / (130 + 37 * layer) + 2 * layer))
    local top = math.floor(120 * math.cos(n / (210 - 17 * layer) + 3 * layer))
    for y = 0, height - 1 do
      local first = y * width + 1
      local pointer = ((top + y & 255) << 9 | left & 255) - first
      for i = first, first + width - 1 do
        pixels[i] = layer == 1 and buffer[pointer + i] or pixels[i] + buffer[pointer + i]
      end
    end
  end
  screen.write(0, 0, pixels, SIZE)

  local turned = {}
  for i = 0, 255 do
    turned[i] = colors[math.floor(i + n * settings.cycle) % #colors + 1]
  end
  screen.colors(turned)
end
