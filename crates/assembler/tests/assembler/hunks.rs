//! Reads an executable back, after the AmigaDOS manual's chapter on binary files.

pub const CODE: u32 = 0x3e9;
pub const DATA: u32 = 0x3ea;
pub const BSS: u32 = 0x3eb;

#[derive(Debug, Default, PartialEq)]
pub struct Hunk {
    pub kind: u32,
    /// 0 for any, 1 for chip and 2 for fast.
    pub memory: u32,
    pub size: u32,
    pub bytes: Vec<u8>,
    /// Offsets and the hunks that they point into, sorted.
    pub relocations: Vec<(u32, u32)>,
    pub symbols: Vec<(String, u32)>,
    /// File, line and offset.
    pub lines: Vec<(String, u32, u32)>,
}

struct File<'a>(&'a [u8]);

impl<'a> File<'a> {
    fn longs(&mut self, count: u32) -> &'a [u8] {
        self.0.split_off(..4 * count as usize).unwrap()
    }

    fn long(&mut self) -> u32 {
        u32::from_be_bytes(self.longs(1).try_into().unwrap())
    }

    fn word(&mut self) -> u32 {
        u16::from_be_bytes(self.0.split_off(..2).unwrap().try_into().unwrap()).into()
    }

    fn counted(&mut self) -> &'a [u8] {
        let count = self.long();
        self.longs(count)
    }

    fn name(&mut self) -> String {
        str::from_utf8(self.counted()).unwrap().trim_end_matches('\0').into()
    }

    fn block(&mut self, id: u32, hunk: &mut Hunk) {
        match id {
            CODE | DATA => (hunk.kind, hunk.bytes) = (id, self.counted().into()),
            BSS => (hunk.kind, hunk.size) = (id, 4 * self.long()),
            0x3ec | 0x3f7 => {
                let number = if id == 0x3ec { Self::long } else { Self::word };
                while let count @ 1.. = number(self) {
                    let target = number(self);
                    hunk.relocations.extend((0..count).map(|_| (number(self), target)));
                }
                self.0 = &self.0[self.0.len() % 4..];
                hunk.relocations.sort_unstable();
            }
            0x3f0 => {
                while let Some(name) = Some(self.name()).filter(|name| !name.is_empty()) {
                    hunk.symbols.push((name, self.long()));
                }
            }
            0x3f1 => {
                let mut block = File(self.counted());
                assert_eq!(block.longs(2), b"\0\0\0\0LINE");
                let name = block.name();
                while !block.0.is_empty() {
                    hunk.lines.push((name.clone(), block.long(), block.long()));
                }
            }
            _ => panic!("unknown block {id:x}"),
        }
    }
}

pub fn read(executable: &[u8]) -> Vec<Hunk> {
    let mut file = File(executable);
    let [magic, libraries, count, first, last] = std::array::from_fn(|_| file.long());
    assert_eq!([magic, libraries, first, last], [0x3f3, 0, 0, count - 1]);
    let sized = |long: u32| Hunk { memory: long >> 30, size: long << 2, ..Hunk::default() };
    let mut hunks: Vec<Hunk> = (0..count).map(|_| sized(file.long())).collect();
    for hunk in &mut hunks {
        while let Some(id) = Some(file.long()).filter(|&id| id != 0x3f2) {
            file.block(id, hunk);
        }
    }
    assert_eq!(file.0, [0_u8; 0]);
    hunks
}
