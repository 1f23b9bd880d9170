for y = 0, 199 do
  for x = 0, 319 do
    memory.poke(0xa0000 + y * 320 + x, x ~ y)
  end
end

function frame(n)
  vga.out("DAC_WRITE_INDEX", 0)
  for index = 0, 255 do
    local level = (index + n) % 256 // 4 -- the DAC takes 0 to 63
    vga.out("DAC_DATA", level)      -- red
    vga.out("DAC_DATA", level // 2) -- green
    vga.out("DAC_DATA", 16)         -- blue
  end
end
