-- A triangle filler, from the survey by Matrix of Dosis in PhyMosys Magazine.
--
-- Sort the vertices by height, and put a fourth on the long edge, level with the middle one. That
-- leaves two halves with a flat side each, whose edges are stepped in fixed point. The same steps
-- carry the shade. Try another solid, or leave one half out.

local settings = program {
  title = "Triangle filler",
  machines = { "vga", "aga" },
  settings = {
    gouraud = setting.switch(true, "Spread the corners' shades over each triangle"),
    halves = setting.switch(false, "Show the lower halves in another colour"),
  },
}

local width, height = screen.open()
local TALL = machine == "vga" and 1.2 or 1 -- a pixel's height over its width
screen.colors(palette.gradient({ 0x0c0c20, 0x702030, 0xe08020, 0xffe8a0, 0xffffff }, 128))
screen.colors(palette.gradient({ 0x0c0c20, 0x183880, 0x20a0e0, 0xb0f0ff, 0xffffff }, 128), 128)

local span = {}

-- Fills between two edges, from row `top` down to `bottom`. All but the rows is in 16.16.
local function fill_half(top, bottom, left_from, left_to, right_from, right_to, color)
  local rows = bottom - top
  if rows == 0 then
    return
  end
  local left, left_step = left_from.x, (left_to.x - left_from.x) // rows
  local right, right_step = right_from.x, (right_to.x - right_from.x) // rows
  local left_shade, left_fade = left_from.shade, (left_to.shade - left_from.shade) // rows
  local right_shade, right_fade = right_from.shade, (right_to.shade - right_from.shade) // rows
  for y = top, bottom - 1 do
    local first = left // 65536
    local count = right // 65536 - first
    if count > 0 then
      local shade, fade = left_shade + (color << 16), (right_shade - left_shade) // count
      for i = 1, count do
        span[i], shade = shade >> 16, shade + fade
      end
      screen.write(first, y, string.char(table.unpack(span, 1, count)))
    end
    left, left_shade = left + left_step, left_shade + left_fade
    right, right_shade = right + right_step, right_shade + right_fade
  end
end

local function fill(high, middle, low)
  if high.y > middle.y then high, middle = middle, high end
  if middle.y > low.y then middle, low = low, middle end
  if high.y > middle.y then high, middle = middle, high end
  if high.y == low.y then
    return
  end
  local part, whole = middle.y - high.y, low.y - high.y
  local fourth = {
    x = high.x + (low.x - high.x) * part // whole,
    shade = high.shade + (low.shade - high.shade) * part // whole,
  }
  local left, right = middle, fourth
  if left.x > right.x then left, right = right, left end
  fill_half(high.y, middle.y, high, left, high, right, 0)
  fill_half(middle.y, low.y, left, low, right, low, settings.halves and 128 or 0)
end

-- A ring of RINGS by SIDES squares.
local RINGS, SIDES = 16, 8

local ring = {}
for i = 0, RINGS * SIDES - 1 do
  local round, across = i // SIDES / RINGS * 2 * math.pi, i % SIDES / SIDES * 2 * math.pi
  local x, y = math.cos(round), math.sin(round)
  local out, z = math.cos(across), math.sin(across)
  ring[i] = {
    place = { x * (1 + 0.45 * out), y * (1 + 0.45 * out), 0.45 * z },
    normal = { x * out, y * out, z },
  }
end

-- A function that turns a point about X, and then about Y.
local function rotation(tumble, roll)
  local sin_x, cos_x, sin_y, cos_y = math.sin(tumble), math.cos(tumble), math.sin(roll), math.cos(roll)
  return function(point)
    local x, y, z = point[1], point[2] * cos_x - point[3] * sin_x, point[2] * sin_x + point[3] * cos_x
    return x * cos_y - z * sin_y, y, x * sin_y + z * cos_y
  end
end

local function vertex(corner, turned)
  local x, y, z = turned(corner.place)
  local normal_x, normal_y, normal_z = turned(corner.normal)
  local light = math.max(0.4 * normal_x - 0.5 * normal_y - 0.76 * normal_z, 0)
  local scale = 270 / (4 + z)
  return {
    x = math.floor((width / 2 + x * scale) * 65536),
    y = math.floor(height / 2 + y * scale / TALL),
    z = z,
    shade = math.floor((16 + 100 * light ^ 1.5) * 65536),
  }
end

function frame(n)
  local vertices, triangles, turned = {}, {}, rotation(n / 130, n / 170)
  for i = 0, RINGS * SIDES - 1 do
    vertices[i] = vertex(ring[i], turned)
  end
  -- A triangle that faces away goes round the other way on the screen.
  local function add(a, b, c)
    if (b.x - a.x) * (c.y - a.y) < (b.y - a.y) * (c.x - a.x) then
      triangles[#triangles + 1] = { a, b, c, depth = a.z + b.z + c.z }
    end
  end
  for i = 0, RINGS * SIDES - 1 do
    local beside = i - i % SIDES + (i + 1) % SIDES
    local function further(number)
      return vertices[(number + SIDES) % (RINGS * SIDES)]
    end
    add(vertices[i], further(i), vertices[beside])
    add(vertices[beside], further(i), further(beside))
  end
  table.sort(triangles, function(a, b) return a.depth > b.depth end)

  screen.clear()
  for _, corners in ipairs(triangles) do
    if not settings.gouraud then
      local shade = (corners[1].shade + corners[2].shade + corners[3].shade) // 3
      for i, corner in ipairs(corners) do
        corners[i] = { x = corner.x, y = corner.y, shade = shade }
      end
    end
    fill(table.unpack(corners))
  end
end
