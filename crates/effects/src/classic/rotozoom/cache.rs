//! The Pentium's data cache, and what the rotozoom's texture reads do to it.
//!
//! The cache has 128 sets of two 32-byte lines. Going down the texture adds 256 to the address,
//! which reaches only 16 of the sets, so just 32 rows fit. A scan line at 90 degrees crosses all
//! 256 rows before it comes back to any; a block of 32 x 32 never crosses more than 32.

use drivers::chunky::Mode;

use super::Walk;

const LINE_BYTES: usize = 32;
const SETS: usize = 8 * 1024 / 2 / LINE_BYTES;

struct Cache {
    /// The lines in each set, the more recently used first.
    sets: [[Option<usize>; 2]; SETS],
    misses: u32,
}

impl Cache {
    fn cold() -> Self {
        Cache { sets: [[None; 2]; SETS], misses: 0 }
    }

    fn read(&mut self, address: usize) {
        let line = address / LINE_BYTES;
        let set = &mut self.sets[line % SETS];
        self.misses += u32::from(!set.contains(&Some(line)));
        if set[0] != Some(line) {
            *set = [Some(line), set[0]];
        }
    }
}

/// The misses in drawing 320 x 200 pixels at zoom 1, from texel (0, 0) and a cold cache.
pub fn misses(degrees: f64, block: usize) -> u32 {
    let mut cache = Cache::cold();
    Walk::new(degrees / 360.0, 1.0, 1.0).draw(&mut Mode::VGA.canvas(), block, |address| {
        cache.read(address.into());
        0
    });
    cache.misses
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_line_used_longest_ago_is_dropped() {
        let mut cache = Cache::cold();
        let misses = [0, 31, 4096, 0, 8192, 0, 4096].map(|address| {
            cache.read(address);
            cache.misses
        });
        assert_eq!(misses, [1, 1, 2, 2, 3, 3, 4]);
    }

    #[test]
    fn blocks_even_out_the_misses() {
        for (block, at_90, about_worst) in
            [(0, 64_000, 64_000), (32, 4480, 4850), (16, 6400, 6570), (8, 10_240, 10_240)]
        {
            assert_eq!([misses(0.0, block), misses(90.0, block)], [1600, at_90]);
            let worst = (0..360).map(|degrees| misses(degrees.into(), block)).max().unwrap();
            assert!(worst.abs_diff(about_worst) <= about_worst / 100, "{block}: {worst}");
        }
    }
}
