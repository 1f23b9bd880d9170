memory.poke(0xa0000 + 100 * 320 + 160, 15)
