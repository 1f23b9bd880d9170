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

---Stops whatever ran before, as in a playlist, and leaves a black screen.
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

---The Amiga's copper.
copper = {}

---An empty list.
---@return CopperList
function copper.list() end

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

---Copies to any pixel.
---@param source Bitmap
---@param target Bitmap
---@param x number
---@param y number
---@param mask? Bitmap Copy only where this is set.
---@param minterm? integer With the source as B and the target as C; 0xcc if left out.
function blitter.copy(source, target, x, y, mask, minterm) end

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
---@return integer width 320
---@return integer height 200 on the VGA, 256 on AGA
function screen.open() end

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
