-- An intro: a logo, copper bars that follow the music, stars and a sine scroller.
-- Change something and save: the window follows. Space or the left mouse button changes the sky.
--   For a real Amiga:  rasterbox export THIS-FILE -o intro.adf
--   As a video:        rasterbox render THIS-FILE -o intro.mp4

local settings = program {
  machines = { "ocs", "aga" },
  music = "tune.mod", -- any ProTracker module will do
  settings = {
    logo = setting.text("RASTERBOX", "Up to nine letters"),
    message = setting.text(
      "Hello, raster! Here are stars on sprites, bars from the copper, a scroller by the blitter "
        .. "and four channels of music. Now make it yours. Greetings to all who race the beam...   ",
      "What the scroller says"
    ),
  },
}

local TOP = 44 -- the scan line of the screen's first row
local LOGO_Y, BARS_Y, WAVE_Y, WAVE_HEIGHT = 28, 92, 152, 64
local SPEED = 2 -- the scroller's pixels a frame

local function sine(step, steps) return math.sin(step % steps / steps * 2 * math.pi) end

amiga.take_over()

-- The logo is drawn once, with a shadow. For one of your own: amiga.load(assets.picture "logo.png").
local big, small = fonts.built_in(4), fonts.built_in(2)
local backdrop = amiga.bitmap(320, 256, 2)
local left = (320 - big:measure(settings.logo)) // 2
blitter.text(backdrop, settings.logo, left + 3, LOGO_Y + 3, 2, big)
blitter.text(backdrop, settings.logo, left, LOGO_Y, 1, big)

-- The text moves along a hidden strip. Its slices go to one band while the other is on show.
local strip = amiga.bitmap(320 + small.width, small.height, 1)
local bands = { amiga.bitmap(320, WAVE_HEIGHT, 1), amiga.bitmap(320, WAVE_HEIGHT, 1) }
local letters = {}
for letter in (settings.message .. " "):gmatch(utf8.charpattern) do letters[#letters + 1] = letter end

-- Eight sprite channels show 40 stars, since each is used again further down.
local sprites, stars = amiga.sprites(), {}
local shapes = {
  assets.drawing("1", { 0, 0 }),
  assets.drawing("22", { 0, 0, 0 }),
  assets.drawing("33221", { 0, 0, 0, 0 }),
}
for i = 1, 40 do stars[i] = { x = math.random(0, 511), y = 6 * i, speed = i % 3 + 1 } end

-- The copper list is built once. Handles change it later.
local list = copper.list()
list:show(backdrop)
list:sprites(sprites)
list:move("BPLCON2", 0) -- sprites go behind the bitplanes
list:colors { 0x000000, 0xffffff, 0x221144 }
for first = 17, 29, 4 do list:colors({ 0x555588, 0x9999cc, 0xffffff }, first) end

local gold = palette.gradient({ 0xffffff, 0xffdd44, 0xee5500, 0xffcc88 }, 32)
local ice = palette.gradient({ 0xffffff, 0x66ddff, 0xcc88ff }, WAVE_HEIGHT)
local bars, sky, band_pointer = {}, {}, nil
for y = 0, 255 do
  list:wait(TOP + y)
  if y == WAVE_Y then
    list:move("BPLCON0", 0x1200) -- one plane from here on
    band_pointer = list:move("BPL1PT", bands[1].address)
  elseif y == WAVE_Y + WAVE_HEIGHT then
    list:move("BPLCON0", 0x0200) -- and then none
  end
  local ink = gold[y - LOGO_Y + 1] or ice[y - WAVE_Y + 1]
  if ink then list:color(1, ink) end
  if y >= BARS_Y and y <= BARS_Y + 48 and y % 2 == 0 then bars[#bars + 1] = list:color(0, 0) end
  if y >= 192 and y % 4 == 0 then sky[#sky + 1] = list:color(0, 0) end
end
list:install()

local SKIES, sky_number = { 0xcc3366, 0x2266dd, 0x22aa66 }, 0
local function next_sky()
  sky_number = sky_number % #SKIES + 1
  for i, line in ipairs(sky) do line:set(palette.mix(0, SKIES[sky_number], i / #sky)) end
end
next_sky()

-- A bar for each channel lights up when a note starts there.
local BAR_COLORS, BAR_SHAPE = { [0] = 0xff4444, 0xffaa22, 0x44dd66, 0x5599ff }, { 0.3, 0.7, 1, 0.7, 0.3 }
local function move_bars()
  for number = 0, 3 do
    local channel = music.channel(number)
    local glow = channel.volume > 0 and math.max(0.25, 1 - channel.age // 2 / 6) or 0.15
    for i, part in ipairs(BAR_SHAPE) do
      bars[6 * number + i]:set(palette.mix(0, BAR_COLORS[number], glow * part))
    end
  end
end

local function move_stars(n)
  for _, star in ipairs(stars) do
    sprites:draw(shapes[star.speed], (star.x - 2 * star.speed * n) % 512 - 64, star.y)
  end
  sprites:show()
end

local function move_scroller(n, band)
  blitter.clear(band)
  blitter.copy(strip, strip, 0, 0, { SPEED, 0, strip.width - SPEED, strip.height })
  if n * SPEED % small.width == 0 then
    local letter = letters[n * SPEED // small.width % #letters + 1]
    blitter.text(strip, "█", 320, 0, 0, small)
    blitter.text(strip, letter, 320, 0, 1, small)
  end
  local swing = (WAVE_HEIGHT - strip.height) / 2
  for x = -(n * SPEED % small.width), 319, small.width do -- a slice for each letter
    local from, y = math.max(x, 0), swing + swing * sine(x / 4 + n, 128)
    blitter.copy(strip, band, from, y, { from, 0, x + small.width - from, strip.height })
  end
end

-- Runs once a frame, with n = 0, 1, 2 and so on.
function frame(n)
  band_pointer:set(bands[n % 2 + 1].address)
  if input.pressed("space") or input.pressed("mouse-left") then next_sky() end
  move_bars()
  move_stars(n)
  move_scroller(n, bands[(n + 1) % 2 + 1])
end
