-- The rotozoom, best known from Second Reality by Future Crew.
--
-- A row of the screen is a straight line through the texture. So the angle and the zoom give one
-- fixed-point step, and the inner loop only adds it and fetches a texel. Smaller steps zoom in.
-- Try another pattern, or another step down than the one at right angles.

local settings = program {
  title = "Rotozoom",
  machines = { "vga", "aga" },
  settings = {
    spin = setting.number(0.4, -4, 4, "Degrees a frame"),
    zoom = setting.number(1, 0.1, 8, "Pixels to a texel, halfway between in and out"),
    block = setting.choice("0", { "0", "8", "16", "32" }, "Draw in squares of this side, or in rows"),
  },
}

local SIZE = 2 -- of a pixel on the screen
local TALL = machine == "vga" and 1.2 or 1 -- a pixel's height over its width
local width, height = screen.open()
width, height = width // SIZE, height // SIZE
screen.colors(palette.gradient { 0x081028, 0x1060a0, 0x60e0d0, 0xfff8e0, 0xf0a030, 0x901830 })

-- Flowers on a chequerboard, 256 texels each way.
local texture = {}
for i = 0, 0xffff do
  local u, v = i & 255, i >> 8
  local x, y = u % 64 - 31.5, v % 64 - 31.5
  local petal = math.sqrt(x * x + y * y) / (26 + 5 * math.cos(8 * math.atan(y, x)))
  local shade = petal < 1 and 115 * petal or 127 - 60 * (petal - 1)
  texture[i] = math.floor((u ~ v) & 64 == 0 and 128 + shade or 127 - shade)
end

local function fixed(number) -- 16.16
  return math.floor(number * 65536)
end

local pixels = {}

function frame(n)
  local angle = math.rad(n * settings.spin)
  local step = (1 + 0.6 * math.sin(n / 90)) / settings.zoom
  local du, dv = fixed(step * math.cos(angle)), fixed(step * math.sin(angle))
  local down_u, down_v = math.floor(-dv * TALL), math.floor(du * TALL)
  local corner_u = fixed(n / 3) - (du * width + down_u * height) // 2
  local corner_v = fixed(n / 5) - (dv * width + down_v * height) // 2

  -- Squares give the same picture, from fewer lines of a Pentium's cache at steep angles. That is
  -- from a tutorial by Pascal, the author of Cubic Player.
  local block = settings.block == "0" and width or tonumber(settings.block)
  for top = 0, height - 1, block do
    for left = 0, width - 1, block do
      for y = top, math.min(top + block, height) - 1 do
        local u, v = corner_u + left * du + y * down_u, corner_v + left * dv + y * down_v
        local first = y * width + left
        for i = first + 1, first + block do
          pixels[i] = texture[v >> 8 & 0xff00 | u >> 16 & 0xff]
          u, v = u + du, v + dv
        end
      end
    end
  end
  screen.write(0, 0, pixels, SIZE)
end
