---@meta
-- What a Rasterbox script can call, for editors that use the Lua language server.
-- Numbers are rounded down where a whole one is needed. A list of numbers may start at 0 or 1.

---@alias Machine "vga"|"ocs"|"aga"
---@alias Rgb integer A colour as 0xRRGGBB.
---@alias Bytes string|number[]

---The machine that the script is running on.
---@type Machine
machine = "vga"

---@class Declaration
---@field title? string Shown in the window and in lists.
---@field machines? Machine[] The machines that it runs on; the first is the default.
---@field period? integer After how many frames the pictures repeat; `export` takes that many.
---@field overscan? boolean Show the Amiga's border too.
---@field music? string A ProTracker module that plays from the first frame on.
---@field settings? table<string, any> Each made by a function of `setting`.

---Says what the script is. Call it once, before using the machine.
---@param declaration Declaration
---@return table<string, any> settings The value of each setting.
function program(declaration) end

---Runs a Lua file beside the script once: `require "lib.maths"` reads lib/maths.lua.
---@param name string
---@return any
function require(name) end

---Settings for `program`. A scene file, `--set` and the settings panel change them.
setting = {}

---@param default number
---@param low number
---@param high number
---@param help? string
---@return number
function setting.number(default, low, high, help) end

---@param default integer
---@param low integer
---@param high integer
---@param help? string
---@return integer
function setting.integer(default, low, high, help) end

---@param default boolean
---@param help? string
---@return boolean
function setting.switch(default, help) end

---@param default Rgb
---@param help? string
---@return Rgb
function setting.color(default, help) end

---@param default string
---@param choices string[]
---@param help? string
---@return string
function setting.choice(default, choices, help) end

---@param default string
---@param help? string
---@return string
function setting.text(default, help) end

---@param default string A path, as for `assets.picture`.
---@param help? string
---@return Picture
function setting.picture(default, help) end

---Lets the chips run. Computing takes no emulated time.
wait = {}

---Sends what has changed on `screen`, and waits for the start of the next frame.
---@param count? integer How many frames; 1 if left out.
function wait.frame(count) end

---Waits, in whole frames, until the music has begun a row. Sends `screen` as `wait.frame` does.
---@param row? integer 0 to 63; any row if left out.
---@param position? integer In the song, from 0; any position if left out.
function wait.row(row, position) end

---Waits until the beam next starts a scan line.
---@param line integer
function wait.line(line) end

---Waits for colour clocks (Amiga) or character clocks (VGA).
---@param count integer
function wait.clocks(count) end

---Waits until the Amiga's blitter is idle.
function wait.blitter() end

---Video memory from 0xa0000 (VGA), or chip RAM from 0 (Amiga).
memory = {}

---@param address integer
---@param byte number
function memory.poke(address, byte) end

---Reads a byte. On the VGA this loads the latches.
---@param address integer
---@return integer
function memory.peek(address) end

---@param address integer
---@param bytes Bytes
function memory.write(address, bytes) end

---Writes 16-bit words, high byte first.
---@param address integer
---@param words number[]
function memory.write_words(address, words) end

---@param address integer
---@param count integer
---@param byte number
function memory.fill(address, count, byte) end

---The VGA's ports. It starts in mode 13h.
vga = {}

---@param port VgaPort|integer
---@param byte number
function vga.out(port, byte) end

---Writes the low byte to `port` and the high byte to the port after it.
---@param port VgaPort|integer
---@param word number
function vga.outw(port, word) end

---Reads a port. Reading INPUT_STATUS lets 3 character clocks pass, so polling loops end.
---@param port VgaPort|integer
---@return integer
function vga.input(port) end

---Writes a register behind an index port.
---@param register VgaRegister
---@param byte number
function vga.set(register, byte) end

---Sets a colour of the DAC at once.
---@param index integer
---@param rgb Rgb
function vga.color(index, rgb) end

---Sets colours of the DAC at once.
---@param colors Rgb[]
---@param first? integer The first colour number; 0 if left out.
function vga.colors(colors, first) end

---The Amiga's custom registers and chip RAM.
amiga = {}

---Writes a register, or both halves of a pointer.
---@param register AmigaRegister|integer
---@param value number
function amiga.set(register, value) end

---Reads a register. Reading VPOSR, VHPOSR, DMACONR, INTREQR or CLXDAT lets 4 colour clocks pass.
---@param register AmigaRegister|integer
---@return integer
function amiga.get(register) end

---Stops whatever ran before, as in a playlist, and leaves a black screen. The music plays on.
function amiga.take_over() end

---Takes chip RAM for good.
---@param bytes integer
---@return integer address
function amiga.allocate(bytes) end

---Takes chip RAM for cleared bitplanes. The width is rounded up to a multiple of 16.
---@param width integer
---@param height integer
---@param planes integer
---@return Bitmap
function amiga.bitmap(width, height, planes) end

---Puts a picture in chip RAM, with as many planes as its palette needs.
---@param picture Picture
---@return Bitmap
function amiga.load(picture) end

---Bitplanes in chip RAM, one after another.
---@class Bitmap
---@field address integer
---@field width integer
---@field height integer
---@field planes integer
local Bitmap = {}

---One plane as a bitmap of its own.
---@param plane integer Counted from 0.
---@return Bitmap
function Bitmap:plane(plane) end

---@param x integer
---@param y integer
---@return integer color
function Bitmap:pixel(x, y) end

---Takes chip RAM for the eight sprite channels. `CopperList:sprites` shows them.
---@return Sprites
function amiga.sprites() end

---Any number of pictures on the eight sprite channels, each of which is used again further down.
---@class Sprites
local Sprites = {}

---Adds a picture for the next `show`. It takes a channel for each 16 pixels of its width, or an
---attached pair if it has colour numbers above 3. Colour 0 is transparent.
---@param picture Picture
---@param x number On the usual 320 x 256 screen.
---@param y number
---@param channel? integer The first channel to take, 0 to 7; the lowest free one if left out.
function Sprites:draw(picture, x, y, channel) end

---From the next frame on, shows just what has been drawn since the last `show`.
---@return integer left_out How many found no free channel.
function Sprites:show() end

---What SPRxPT must be given, for a copper source or your own code. It changes with each `show`.
---@param channel integer
---@return integer
function Sprites:address(channel) end

---The Amiga's copper.
copper = {}

---An empty list.
---@return CopperList
function copper.list() end

---Assembles a copper source into free chip RAM.
---@param path string
---@return CopperSource
function copper.load(path) end

---A copper source in chip RAM. Each `skip` counts instructions after the label; 0 if left out.
---@class CopperSource
local CopperSource = {}

---Has the copper run it from the next frame on.
---@param label? string Where to start; at the first byte if left out.
function CopperSource:install(label) end

---@param label string
---@return integer
function CopperSource:address(label) end

---Changes the value of a MOVE.
---@param label string
---@param value number
---@param skip? integer
function CopperSource:set(label, value, skip) end

---Changes two MOVEs to the high and the low half of an address.
---@param label string
---@param address integer
---@param skip? integer
function CopperSource:set_pointer(label, address, skip) end

---Changes the low 8 bits of the line of a WAIT or SKIP.
---@param label string
---@param line integer
---@param skip? integer
function CopperSource:set_line(label, line, skip) end

---@class CopperList
local CopperList = {}

---Adds a MOVE, or two for a pointer.
---@param register AmigaRegister|integer
---@param value number
---@return CopperHandle
function CopperList:move(register, value) end

---Adds a WAIT. The usual screen is lines 44 to 299.
---@param line integer 0 to 312.
---@param clock? integer 0 to 226; if left out, in the blank before the line.
---@return CopperHandle
function CopperList:wait(line, clock) end

---Adds a SKIP: the next MOVE is left out if the beam has reached this position.
---@param line integer
---@param clock? integer
---@return CopperHandle
function CopperList:skip(line, clock) end

---Adds a WAIT for the blitter.
function CopperList:wait_blitter() end

---Adds the MOVEs that set a colour: in 12 bits on OCS, in 24 on AGA.
---@param index integer
---@param rgb Rgb
---@return CopperHandle
function CopperList:color(index, rgb) end

---Adds the MOVEs that set colours.
---@param colors Rgb[]
---@param first? integer The first colour number; 0 if left out.
function CopperList:colors(colors, first) end

---Adds the MOVEs that show a bitmap in the middle of a low-resolution screen.
---@param bitmap Bitmap
function CopperList:show(bitmap) end

---Adds the MOVEs that point the eight channels at these sprites. Put it before the first WAIT.
---@param sprites Sprites
function CopperList:sprites(sprites) end

---Empties the list, to build it anew. Its handles end here.
function CopperList:clear() end

---Writes the list and an end to chip RAM, but does not start it.
---@return integer address
function CopperList:upload() end

---Writes the list to chip RAM and has the copper run it from the next frame on.
function CopperList:install() end

---An instruction of a list.
---@class CopperHandle
local CopperHandle = {}

---Changes the instruction in chip RAM: a MOVE's value, a colour, or a WAIT's line and clock.
---@param value number
---@param clock? integer
function CopperHandle:set(value, clock) end

---The Amiga's blitter. Each call waits for the blit before it, and is clipped to its target.
blitter = {}

---@param target Bitmap
function blitter.clear(target) end

---Copies to any pixel: the whole source, or the `area` {x, y, width, height} of it.
---@param source Bitmap
---@param target Bitmap
---@param x number
---@param y number
---@param mask? Bitmap Copy only where this is set.
---@param minterm? integer With the source as B and the target as C; 0xcc if left out.
---@overload fun(source: Bitmap, target: Bitmap, x: number, y: number, area: number[], mask?: Bitmap, minterm?: integer)
function blitter.copy(source, target, x, y, mask, minterm) end

---Writes text over what the target holds. "\n" starts a new line.
---@param target Bitmap
---@param text string
---@param x number
---@param y number
---@param color? integer If left out, the font's own colours: the highest for the built-in font.
---@param font? Font The built-in 8 x 8 font if left out.
function blitter.text(target, text, x, y, color, font) end

---Sets every bit of the target to a minterm of up to three sources.
---@param target Bitmap
---@param minterm integer Made of A = 0xf0, B = 0xcc and C = 0xaa.
---@param a? Bitmap
---@param b? Bitmap
---@param c? Bitmap
function blitter.combine(target, minterm, a, b, c) end

---@param target Bitmap
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param color integer
function blitter.line(target, x1, y1, x2, y2, color) end

---Draws a polygon's edges with one dot a row, for `blitter.fill`.
---@param target Bitmap
---@param corners number[][] Each is {x, y}.
---@param color integer
function blitter.outline(target, corners, color) end

---Fills between the dots that `blitter.outline` drew.
---@param target Bitmap
function blitter.fill(target) end

---Paints a filled polygon over what the target holds.
---@param target Bitmap
---@param corners number[][] Each is {x, y}.
---@param color integer
function blitter.polygon(target, corners, color) end

---256 colours and a byte for each pixel, on the VGA and AGA. Changes show after `wait.frame`.
screen = {}

---Takes over the display, with all pixels 0 and a palette of greys.
---@param mode? "13h"|"x" "x" is the VGA's Mode X, at 60 Hz and with two pages that are flipped.
---@return integer width 320
---@return integer height 200 on the VGA, 240 in Mode X, 256 on AGA
function screen.open(mode) end

---Sends what has changed now, for loops that do not call `wait.frame`.
function screen.show() end

---@param index integer
---@param rgb Rgb
function screen.color(index, rgb) end

---@param colors Rgb[]
---@param first? integer The first colour number; 0 if left out.
function screen.colors(colors, first) end

---@param color? number 0 if left out.
function screen.clear(color) end

---@param x number
---@param y number
---@param color number
function screen.plot(x, y, color) end

---@param x number
---@param y number
---@return integer color 0 outside the screen.
function screen.pixel(x, y) end

---Sets pixels from here to the right, and on into the next rows.
---@param x number
---@param y number
---@param pixels Bytes
---@param size? integer Each pixel is a square of this side, from 1 to 8, and x and y count squares.
function screen.write(x, y, pixels, size) end

---Draws a picture's colour numbers.
---@param picture Picture
---@param x? number
---@param y? number
---@param transparent? integer A colour number to leave out.
function screen.draw(picture, x, y, transparent) end

---Writes text over what the screen holds. "\n" starts a new line.
---@param text string
---@param x number
---@param y number
---@param color? integer If left out, the font's own colours: 255 for the built-in font.
---@param font? Font The built-in 8 x 8 font if left out.
function screen.text(text, x, y, color, font) end

---@param a number[] {x, y}
---@param b number[]
---@param c number[]
---@param color number
function screen.triangle(a, b, c, color) end

---A triangle whose colour numbers run smoothly between those of its corners.
---@param a number[] {x, y, color}
---@param b number[]
---@param c number[]
function screen.shaded_triangle(a, b, c) end

---@param a number[] {x, y, u, v}, with u and v in pixels of the picture
---@param b number[]
---@param c number[]
---@param picture Picture
function screen.textured_triangle(a, b, c, picture) end

---Arithmetic on colours.
palette = {}

---@param red number 0 to 255
---@param green number
---@param blue number
---@return Rgb
function palette.rgb(red, green, blue) end

---@param rgb Rgb
---@return integer red
---@return integer green
---@return integer blue
function palette.split(rgb) end

---@param from Rgb
---@param to Rgb
---@param part number 0 gives `from` and 1 gives `to`.
---@return Rgb
function palette.mix(from, to, part) end

---Colours that run evenly through the stops.
---@param stops Rgb[]
---@param count? integer 256 if left out.
---@return Rgb[]
function palette.gradient(stops, count) end

---The nearest value for an Amiga colour register, 0xRGB.
---@param rgb Rgb
---@return integer
function palette.rgb12(rgb) end

---Files in the scene's folder and below. Paths start at the script.
assets = {}

---@param path string
---@return string bytes
function assets.read(path) end

---Reads a PNG, GIF, JPEG, BMP, PCX or IFF file.
---@param path string
---@return Picture
function assets.picture(path) end

---A picture written as text.
---@param rows string A word for each row, with a hex digit for each pixel, or "." for 0.
---@param colors Rgb[] The palette.
---@return Picture
function assets.drawing(rows, colors) end

---Reads a WAV file into the memory of the sound hardware, as 8-bit mono.
---@param path string
---@param repeats? boolean It goes round until `music.release`.
---@return Sample
function assets.sample(path, repeats) end

---One without a palette gets 256 colours when they are first needed.
---@class Picture
---@field width integer
---@field height integer
local Picture = {}

---@param width integer
---@param height integer
---@param how? "stretch"|"cover"|"contain"|"center" "stretch" if left out.
---@return Picture
function Picture:fit(width, height, how) end

---A part of it, with the same palette.
---@param x integer
---@param y integer
---@param width integer
---@param height integer
---@return Picture
function Picture:crop(x, y, width, height) end

---@param colors integer At most this many, from 1 to 256.
---@param dither? boolean
---@return Picture
function Picture:reduce(colors, dither) end

---The palette: item 1 is colour number 0.
---@return Rgb[]
function Picture:colors() end

---A colour number. The picture repeats in all directions.
---@param x number
---@param y number
---@return integer
function Picture:pixel(x, y) end

---From 0 to 1. The picture repeats in all directions.
---@param x number
---@param y number
---@return number
function Picture:brightness(x, y) end

---All colour numbers, row by row.
---@return string
function Picture:pixels() end

---Letters for `screen.text` and `blitter.text`.
fonts = {}

---8 x 8 pixels, with Latin-1, box-drawing characters and blocks.
---@param scale? integer 1 to 8; 1 if left out.
---@return Font
function fonts.built_in(scale) end

---Cuts a picture into letters, row by row. Colour 0 is transparent.
---@param picture Picture
---@param width integer Of one letter.
---@param height integer
---@param characters? string What the cells show, in order; from the space up if left out.
---@return Font
function fonts.from_picture(picture, width, height, characters) end

---@class Font
---@field width integer Of one letter.
---@field height integer
local Font = {}

---@param text string
---@return integer width
---@return integer height
function Font:measure(text) end

---The text as a picture: for a sprite, a texture or a bitmap.
---@param text string
---@param color? Rgb Makes it colour number 1 on 0. If left out, white or the font's own colours.
---@return Picture
function Font:picture(text, color) end

---The tune that plays beside the script, and single samples. Channels are 0 to 3.
music = {}

---Plays a ProTracker module instead of what was playing.
---@param path string
---@param position? integer Where in the song to start; 0 if left out.
function music.play(path, position) end

---Ends the tune and all samples.
function music.stop() end

---Whether there is a tune that goes on.
---@return boolean
function music.playing() end

---Where the tune is. All count from 0, and are 0 without a tune.
---@return integer position In the song's order of patterns.
---@return integer row
---@return integer tick
function music.position() end

---@class Heard
---@field note? integer The last note, in semitones above C-0: C-2 is 24.
---@field name? string The same as a tracker shows it, such as "F#2".
---@field sample integer The module's sample, from 1.
---@field volume integer 0 to 64.
---@field age integer Ticks since the sample started.

---What the tune is playing on a channel.
---@param channel integer
---@return Heard
function music.channel(channel) end

---Puts signed bytes in the memory of the sound hardware.
---@param bytes Bytes
---@param rate? integer Bytes a second; 8287 if left out.
---@param repeats? boolean It goes round until `music.release`.
---@return Sample
function music.sample(bytes, rate, repeats) end

---Ends the sample on a channel, and gives the channel back to the tune.
---@param channel integer
function music.release(channel) end

---@class Sample
local Sample = {}

---Takes a channel from the tune until the sample ends. 0 and 3 are on the left.
---@param channel integer
---@param note? string|integer Such as "G-2" or 31. If left out "C-2", which is its own rate.
---@param volume? integer 0 to 64; 64 if left out.
function Sample:play(channel, note, volume) end

---Keys, mouse and joystick, as they were when the frame started.
input = {}

---@param button string Such as "a", "space", "left", "mouse-left" or "joy-fire".
---@return boolean
function input.held(button) end

---Whether it went down as this frame started.
---@param button string As for `input.held`.
---@return boolean
function input.pressed(button) end

---A pointer that starts in the middle of the screen and stops at its edges.
---@return integer x
---@return integer y
function input.mouse() end

---How far the mouse has moved since the frame before, in pixels.
---@return integer x
---@return integer y
function input.mouse_move() end

---@return integer x -1 for left, 1 for right, or 0.
---@return integer y -1 for up, 1 for down, or 0.
---@return boolean fire
function input.joystick() end
