-- Fire, after Jare of Iguana, in Inconexia (1993).
--
-- A pixel's number is its heat. The bottom line gets random heat, and every other pixel becomes
-- the mean of four pixels below it, less some cooling. Try a kernel of your own, or other colours.

local settings = program {
  title = "Fire",
  machines = { "vga", "aga" },
  settings = {
    kernel = setting.choice("classic", { "classic", "wide", "windy" }, "Which pixels are averaged"),
    cooling = setting.number(1, 0, 8, "More gives lower flames"),
  },
}

local SIZE = 2 -- of a pixel on the screen
local width, height = screen.open()
width, height = width // SIZE, height // SIZE
screen.colors(palette.gradient { 0x000000, 0x901000, 0xff4000, 0xffb000, 0xffff60, 0xffffff })

-- How far on in the buffer each of the four pixels lies.
local DOWN = width
local kernels = {
  classic = { DOWN - 1, DOWN, DOWN + 1, 2 * DOWN },
  wide = { DOWN - 3, DOWN, DOWN + 3, 2 * DOWN },
  windy = { DOWN - 1, DOWN, 2 * DOWN - 2, 2 * DOWN - 1 },
}

-- Three more lines lie below the screen, for the kernel to read.
local heat, last = {}, width * height
for i = 1, last + 3 * DOWN do
  heat[i] = 0
end

-- Cooling that comes in patches, which rise with the heat, carves the glow into tongues.
local patches, cooling = require("fractal")(8, 0.5), {}
for i = 0, last + 256 * DOWN do
  local patch = patches[(i // DOWN & 255) << 8 | i % DOWN]
  cooling[i] = settings.cooling * (1.6 + 26 * patch ^ 4)
end

function frame(n)
  for i = last + 1, last + 3 * DOWN do
    heat[i] = math.random(150, 255)
  end

  local a, b, c, d = table.unpack(kernels[settings.kernel])
  local risen = n % 256 * DOWN
  for i = 1, last do
    local mean = (heat[i + a] + heat[i + b] + heat[i + c] + heat[i + d]) / 4 - cooling[i + risen]
    heat[i] = mean > 0 and mean or 0
  end
  screen.write(0, 0, heat, SIZE)
end
