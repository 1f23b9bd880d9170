//! Reads an IFF picture's planes and colours, for AsmOne's `inciff`.

use crate::limit;

pub struct Picture<'a> {
    row_bytes: usize,
    height: usize,
    depth: usize,
    /// A row of each plane in turn, and then one of the mask if there is one.
    body: Vec<u8>,
    has_mask: bool,
    /// Red, green and blue.
    pub colors: &'a [[u8; 3]],
}

impl<'a> Picture<'a> {
    pub fn read(file: &'a [u8]) -> Result<Self, &'static str> {
        if !file.starts_with(b"FORM") || file.get(8..12) != Some(b"ILBM") {
            return Err("it is no IFF ILBM picture");
        }
        let header = chunk(file, b"BMHD").and_then(<[u8]>::first_chunk::<11>);
        let [w1, w0, h1, h0, _, _, _, _, depth, mask, packing] =
            header.ok_or("it has no BMHD chunk")?.map(usize::from);
        let (row_bytes, height) = ((w1 << 8 | w0).div_ceil(16) * 2, h1 << 8 | h0);
        let size = (row_bytes * height).saturating_mul(depth + usize::from(mask == 1));
        if size > limit::OUTPUT_BYTES {
            return Err("it is too large");
        }
        let packed = chunk(file, b"BODY").unwrap_or_default();
        let mut body = match packing {
            0 => packed.to_vec(),
            1 => unpack(packed, size),
            _ => return Err("it is packed in another way than ByteRun1"),
        };
        if body.len() < size {
            return Err("it ends before its last row");
        }
        body.truncate(size);
        let colors = chunk(file, b"CMAP").unwrap_or_default().as_chunks().0;
        Ok(Picture { row_bytes, height, depth, body, has_mask: mask == 1, colors })
    }

    /// The bytes that it unpacked to.
    pub fn size(&self) -> usize {
        self.body.len()
    }

    /// All planes of a row before the next row, or else one whole plane after another.
    pub fn planes(&self, interleaved: bool) -> Vec<u8> {
        let rows = (0..self.height * self.depth).map(|index| match interleaved {
            true => (index / self.depth, index % self.depth),
            false => (index % self.height, index / self.height),
        });
        let stored_depth = self.depth + usize::from(self.has_mask);
        let row = |(y, plane)| {
            let index: usize = y * stored_depth + plane;
            &self.body[index * self.row_bytes..][..self.row_bytes]
        };
        rows.flat_map(row).copied().collect()
    }
}

fn chunk<'a>(file: &'a [u8], name: &[u8; 4]) -> Option<&'a [u8]> {
    let mut rest = file.get(12..)?;
    loop {
        let (id, after) = rest.split_first_chunk()?;
        let (size, after) = after.split_first_chunk()?;
        let size = after.len().min(u32::from_be_bytes(*size) as usize);
        if id == name {
            return Some(&after[..size]);
        }
        rest = after.get(size.next_multiple_of(2)..)?;
    }
}

/// ByteRun1: a count of bytes to copy, or, negated, of times to repeat one.
fn unpack(packed: &[u8], size: usize) -> Vec<u8> {
    let (mut packed, mut bytes) = (packed.iter().copied(), Vec::new());
    while bytes.len() < size
        && let Some(count) = packed.next()
    {
        match usize::from(count) {
            count @ 0..128 => bytes.extend(packed.by_ref().take(count + 1)),
            128 => {}
            count => bytes.extend(packed.next().into_iter().cycle().take(257 - count)),
        }
    }
    bytes
}
