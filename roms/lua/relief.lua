-- Lighting a still object, from the article by Miklesz of Damage in Magazyn Amiga 7/95.
--
-- The object is a picture of depths. A point's shade depends only on its distance from a bulb,
-- sqrt((X - Xb)^2 + (Y - Yb)^2 + Z^2), and tables give that with no multiplication. One bulb has
-- the low four bits of the colour and one the high four. Try other paths for them, or your picture.

local settings = program {
  title = "Two bulbs",
  machines = { "aga" },
  period = 400,
  settings = {
    depth = setting.picture("lamp", "A grey picture: white is nearest, and black is nothing"),
    reach = setting.number(110.85, 8, 221.7, "The distance at which light is gone"),
    first_color = setting.color(0xff7818, "The first bulb"),
    second_color = setting.color(0x1858ff, "The second bulb"),
  },
}

local SIZE = 2 -- of a pixel on the screen
local width = screen.open() // SIZE

for i = 0, 255 do
  local first = { palette.split(palette.mix(0, settings.first_color, (i & 15) / 12)) }
  local second = { palette.split(palette.mix(0, settings.second_color, (i >> 4) / 12)) }
  local function sum(part)
    return math.min(first[part] + second[part], 255)
  end
  screen.color(i, palette.rgb(sum(1), sum(2), sum(3)))
end

-- The points that are not 0, with their Z squared and their place on the screen.
local depth = settings.depth:fit(128, 128, "contain")
local xs, ys, z_squares, places, pixels = {}, {}, {}, {}, {}
for i = 0, 128 * 128 - 1 do
  local x, y = i % 128, i // 128
  local nearness = depth:brightness(x, y)
  if nearness > 0 then
    local point, z = #places + 1, math.floor(127 * (1 - nearness))
    xs[point], ys[point], z_squares[point] = x, y, z * z
    places[point] = y * width + (width - 128) // 2 + x + 1
  end
end
for i = 1, 128 * width do
  pixels[i] = 0
end

-- The squares, and the square roots already scaled to 16 shades.
local squares, shades = {}, {}
for i = -128, 128 do
  squares[i] = i * i
end
for i = 0, 3 * 128 * 128 do
  shades[i] = math.max(15 - math.floor(16 * math.sqrt(i) / settings.reach), 0)
end

-- A bulb is kept over the object, so that no look-up goes past the end of a table.
local function bulb(x_angle, y_angle)
  local function place(angle)
    return math.min(math.max(math.floor(64 + 60 * math.sin(angle)), 0), 128)
  end
  return place(x_angle), place(y_angle)
end

function frame(n)
  local angle = n % 400 / 400 * 2 * math.pi
  local x1, y1 = bulb(2 * angle + 1, 3 * angle)
  local x2, y2 = bulb(4 - angle, 2 * angle + 2)
  for point = 1, #places do
    local x, y, zz = xs[point], ys[point], z_squares[point]
    pixels[places[point]] = shades[squares[x - x1] + squares[y - y1] + zz]
      | shades[squares[x - x2] + squares[y - y2] + zz] << 4
  end
  screen.write(0, 0, pixels, SIZE)
end
