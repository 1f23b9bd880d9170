-- A paper fold, from the blog post "papera tolesten".
--
-- The picture is a strip of triangles with eight vertices:      0 . 1 . 3
-- Its sides move towards the crease. Nothing moves in depth:    2 . . . 5
-- 1 slides down and 6 up, and a shadow does the rest.           4 . 6 . 7

local settings = program {
  title = "Paper fold",
  machines = { "vga", "aga" },
  period = 300,
  settings = {
    picture = setting.picture("postcard", "What is on the paper"),
    center = setting.number(0.5, 0.05, 0.95, "The crease's place across the picture"),
  },
}

local width, height = screen.open()
local WIDTH, HEIGHT = 208, height * 13 // 20 -- of the sheet
local c = settings.center

-- The picture has 30 colours, each in 8 levels of shadow. A texel's level is fixed by how far it
-- is from the crease, and the palette says how dark that level is now.
local picture = settings.picture:fit(WIDTH, HEIGHT, "stretch"):reduce(30)
local colors, texels = picture:colors(), {}
for i = 0, 0xffff do
  local u, v = math.min(i & 255, WIDTH - 1), math.min(i >> 8, HEIGHT - 1)
  local d = math.min(math.abs((u + 0.5) / WIDTH - c) / c, 1)
  local dither = (u * 2 + v * 3) % 4 / 4
  texels[i] = picture:pixel(u, v) + 30 * math.floor(7 * (1 - d) + dither)
end
screen.colors(palette.gradient({ 0x103040, 0x387078 }, 16), 240)

-- Where the edge from a to b crosses the middle of row y, and the texel there.
local function cross(a, b, y)
  local part = (y + 0.5 - a.y) / (b.y - a.y)
  return a.x + (b.x - a.x) * part, a.u + (b.u - a.u) * part, a.v + (b.v - a.v) * part
end

local function packed(u, v) -- 16.16 each
  return (math.floor(v * 65536) << 32) + math.floor(u * 65536)
end

local span = {}

local function fill(corners)
  table.sort(corners, function(a, b) return a.y < b.y end)
  local high, middle, low = table.unpack(corners)
  for y = math.ceil(high.y - 0.5), math.ceil(low.y - 0.5) - 1 do
    local x, u, v = cross(high, low, y)
    local x2, u2, v2 = cross(y + 0.5 < middle.y and high or low, middle, y)
    if x > x2 then x, u, v, x2, u2, v2 = x2, u2, v2, x, u, v end
    local first = math.ceil(x - 0.5)
    local count = math.ceil(x2 - 0.5) - first
    if count > 0 then
      local du, dv = (u2 - u) / (x2 - x), (v2 - v) / (x2 - x)
      -- Both coordinates are stepped as one number, with v in its upper half.
      local place, step = packed(u + du * (first + 0.5 - x), v + dv * (first + 0.5 - x)), packed(du, dv)
      for i = 1, count do
        span[i], place = texels[place >> 40 & 0xff00 | place >> 16 & 0xff], place + step
      end
      screen.write(first, y, string.char(table.unpack(span, 1, count)))
    end
  end
end

local mesh = { { 0, 0 }, { c, 0 }, { 0, 0.5 }, { 1, 0 }, { 0, 1 }, { 1, 0.5 }, { c, 1 }, { 1, 1 } }

function frame(n)
  local a = 0.4 - 0.4 * math.cos(n % 300 / 300 * 2 * math.pi) -- 0 is flat and 1 fully folded
  for i = 0, 239 do
    screen.color(i, palette.mix(colors[i % 30 + 1] or 0, 0x000000, a * (i // 30) / 7))
  end
  for y = 0, height - 1 do
    screen.write(0, y, string.char(240 + 16 * y // height):rep(width))
  end

  local slide = a * math.min(c, 1 - c) / 2 -- any further, and two triangles turn over
  local slides, strip = { [1] = slide, [6] = -slide }, {}
  for number = 0, 7 do
    local across, along = table.unpack(mesh[number + 1])
    strip[number] = {
      x = (width - WIDTH) // 2 + WIDTH * (across + (c - across) * a),
      y = (height - HEIGHT) // 2 + HEIGHT * (along + (slides[number] or 0)),
      u = WIDTH * across,
      v = HEIGHT * along,
    }
  end
  for number = 0, 5 do
    fill { strip[number], strip[number + 1], strip[number + 2] }
  end
end
