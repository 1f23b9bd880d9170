//! Exec's memory: a header for each stretch of RAM, and a chain through its free chunks.
//!
//! All of that lies in the Amiga's memory as it does under Kickstart, because track loaders and
//! decrunchers walk the chains themselves.

use std::ops::Range;

use super::access::ADDRESS_MASK;
use super::layout::*;
use super::lists::{MOST_NODES, NODE_WORK};
use super::{Reply, System};

// MemHeader. A free chunk starts with the address of the next, and its own size.
const MH_ATTRIBUTES: u32 = 14;
const MH_FIRST: u32 = 16;
const MH_LOWER: u32 = 20;
const MH_UPPER: u32 = 24;
const MH_FREE: u32 = 28;
const MH_SIZE: u32 = 32;
const MC_BYTES: u32 = 4;
const BLOCK: u32 = 8;

/// A pool is a list and its flags. Each of its allocations follows a node.
const POOL_FLAGS: u32 = 12;
const POOL_NODE: u32 = 12;

impl System {
    pub(super) fn exec_memory(&mut self, function: &str) -> Option<Reply> {
        let (d0, d1, a0, a1) = (self.d(0), self.d(1), self.a(0), self.a(1));
        let result = match function {
            "AllocMem" => self.alloc_for_program(d0, d1),
            "AllocVec" => self.alloc_vec(d0, d1),
            "AllocAbs" => self.header_of(a1).and_then(|header| self.take(header, blocks(a1, d0))),
            "Allocate" => self.allocate(a0, d0, MEMF_ANY),
            "AvailMem" => Some(self.available(d1)),
            "TypeOfMem" => self.header_of(a1).map(|it| self.word(it + MH_ATTRIBUTES).into()),
            "CreatePool" => self.alloc_vec(POOL_FLAGS + 4, MEMF_ANY).inspect(|&pool| {
                self.new_list(pool);
                self.set_long(pool + POOL_FLAGS, d0);
            }),
            "AllocPooled" => {
                let node = self.alloc_vec(d0.saturating_add(POOL_NODE), self.long(a0 + POOL_FLAGS));
                node.inspect(|&node| self.insert(node, a0)).map(|node| node + POOL_NODE)
            }
            _ => return self.exec_freeing(function),
        };
        Some(result.unwrap_or(0).into())
    }

    fn exec_freeing(&mut self, function: &str) -> Option<Reply> {
        let (d0, a0, a1) = (self.d(0), self.a(0), self.a(1));
        match function {
            "FreeMem" => self.free(a1, d0),
            "FreeVec" => self.free_vec(a1),
            "Deallocate" => self.deallocate(a0, blocks(a1, d0)),
            "FreePooled" => {
                let node = a1.saturating_sub(POOL_NODE);
                self.remove(node);
                self.free_vec(node);
            }
            "DeletePool" if a0 == 0 => {}
            "DeletePool" => {
                // Freeing a node walks the free chunks, of which there are few when it is in order.
                let mut nodes = self.nodes(a0);
                nodes.sort_unstable();
                nodes.dedup();
                nodes.into_iter().chain([a0]).for_each(|node| self.free_vec(node));
            }
            _ => return None,
        }
        Some(Reply::Nothing)
    }

    /// Makes a stretch of RAM free, but for the header that it returns.
    pub(super) fn add_header(&mut self, ram: Range<u32>, attributes: u32, priority: i8) -> u32 {
        let (header, first) = (ram.start, ram.start + MH_SIZE);
        self.set_bytes(header + LN_TYPE, &[NT_MEMORY, priority as u8]);
        self.set_word(header + MH_ATTRIBUTES, (attributes | MEMF_PUBLIC) as u16);
        self.set_longs(header + MH_FIRST, &[first, first, ram.end, ram.end - first]);
        self.set_longs(first, &[0, ram.end - first]);
        header
    }

    pub(super) fn alloc(&mut self, size: u32, flags: u32) -> Option<u32> {
        let address =
            self.headers(flags).into_iter().find_map(|it| self.allocate(it, size, flags))?;
        if flags & MEMF_CLEAR != 0 {
            self.clear(address, size);
        }
        Some(address)
    }

    /// Also notes a failure, which may explain why the program gives up.
    pub(super) fn alloc_for_program(&mut self, size: u32, flags: u32) -> Option<u32> {
        let address = self.alloc(size, flags);
        if address.is_none() && size != 0 {
            self.last_refusal = Some(format!("it asked for {}", self.lack_of_memory(size, flags)));
        }
        address
    }

    /// The size is kept in the long before the address.
    pub(super) fn alloc_vec(&mut self, size: u32, flags: u32) -> Option<u32> {
        let size = size.saturating_add(4);
        let address = self.alloc_for_program(size, flags)?;
        self.set_long(address, size);
        Some(address + 4)
    }

    /// Cleared memory for a structure of the system's.
    pub(super) fn new_structure(&mut self, size: u32) -> Option<u32> {
        self.alloc_vec(size, MEMF_CLEAR)
    }

    pub(super) fn new_string(&mut self, text: &str) -> Option<u32> {
        let bytes = super::access::latin_1(text);
        self.new_structure(bytes.len() as u32 + 1).inspect(|&at| self.set_bytes(at, &bytes))
    }

    pub(super) fn free(&mut self, address: u32, size: u32) {
        if let Some(header) = self.header_of(address) {
            self.deallocate(header, blocks(address, size));
        }
    }

    pub(super) fn free_vec(&mut self, address: u32) {
        if let Some(start) = address.checked_sub(4) {
            self.free(start, self.long(start));
        }
    }

    /// Says what is lacking, and how to get it.
    pub(super) fn lack_of_memory(&mut self, size: u32, flags: u32) -> String {
        let (kind, remedy) = match (flags & MEMF_CHIP != 0, self.is_aga()) {
            (true, false) => ("chip RAM", ": it may need `--machine aga`, which has 2 MiB"),
            (true, true) if !self.hardware.fast_ram().is_empty() => ("chip RAM", ""),
            (true, true) => ("chip RAM", ": `--set fast=8192` makes room there"),
            _ if flags & MEMF_FAST != 0 => ("fast RAM", ": `--set fast=8192` adds 8 MiB"),
            _ => ("memory", ": `--set fast=8192` adds 8 MiB"),
        };
        let free = self.available(flags & (MEMF_CHIP | MEMF_FAST) | MEMF_LARGEST) / 1024;
        format!("{} KiB of {kind} when {free} KiB were left{remedy}", size.div_ceil(1024))
    }

    pub(super) fn allocate(&mut self, header: u32, size: u32, flags: u32) -> Option<u32> {
        let size = blocks(0, size).end;
        let chunks = self.chunks(header);
        let mut fitting = chunks.iter().filter(|chunk| chunk.len() >= size as usize);
        let start = match flags & MEMF_REVERSE {
            0 => fitting.next()?.start,
            _ => fitting.next_back()?.end - size,
        };
        self.take(header, start..start + size)
    }

    fn available(&mut self, flags: u32) -> u32 {
        let (mut sum, mut largest) = (0_u32, 0);
        for header in self.headers(flags) {
            let whole = self.pointer(header + MH_LOWER)..self.pointer(header + MH_UPPER);
            for chunk in if flags & MEMF_TOTAL != 0 { vec![whole] } else { self.chunks(header) } {
                sum = sum.wrapping_add(chunk.len() as u32);
                largest = largest.max(chunk.len() as u32);
            }
        }
        if flags & MEMF_LARGEST != 0 { largest } else { sum }
    }

    /// Takes these addresses out of the chunk that has them all.
    fn take(&mut self, header: u32, wanted: Range<u32>) -> Option<u32> {
        let chunks = self.chunks(header);
        let has_all = |chunk: &Range<u32>| chunk.start <= wanted.start && wanted.end <= chunk.end;
        let index = chunks.iter().position(has_all).filter(|_| !wanted.is_empty())?;
        let rest = [chunks[index].start..wanted.start, wanted.end..chunks[index].end];
        self.replace_chunks(header, &chunks, index..index + 1, &rest);
        Some(wanted.start)
    }

    /// Joins these addresses to the chunks that they touch.
    fn deallocate(&mut self, header: u32, freed: Range<u32>) {
        if freed.is_empty() || freed.end > self.long(header + MH_UPPER) {
            return;
        }
        let chunks = self.chunks(header);
        let first = chunks.partition_point(|chunk| chunk.end < freed.start);
        let touched = first..chunks.partition_point(|chunk| chunk.start <= freed.end);
        let join = |all: Range<u32>, it: &Range<u32>| all.start.min(it.start)..all.end.max(it.end);
        let joined = chunks[touched.clone()].iter().fold(freed, join);
        self.replace_chunks(header, &chunks, touched, &[joined]);
    }

    fn replace_chunks(
        &mut self,
        header: u32,
        chunks: &[Range<u32>],
        old: Range<usize>,
        new: &[Range<u32>],
    ) {
        let mut link = chunks[..old.start].last().map_or(header + MH_FIRST, |chunk| chunk.start);
        for chunk in new.iter().filter(|chunk| !chunk.is_empty()) {
            self.set_long(link, chunk.start);
            self.set_long(chunk.start + MC_BYTES, chunk.len() as u32);
            link = chunk.start;
        }
        self.set_long(link, chunks.get(old.end).map_or(0, |chunk| chunk.start));
        let sum = |chunks: &[Range<u32>]| chunks.iter().map(|it| it.len() as u32).sum::<u32>();
        self.set_long(header + MH_FREE, sum(chunks) - sum(&chunks[old]) + sum(new));
    }

    /// The free chunks, up to the first that a program has damaged.
    fn chunks(&mut self, header: u32) -> Vec<Range<u32>> {
        let mut chunks: Vec<Range<u32>> = Vec::new();
        let (mut start, upper) = (self.pointer(header + MH_FIRST), self.pointer(header + MH_UPPER));
        while start >= chunks.last().map_or(1, |last| last.end) && chunks.len() < MOST_NODES {
            match start.checked_add(self.long(start + MC_BYTES)) {
                Some(end) if end > start && end <= upper => chunks.push(start..end),
                _ => break,
            }
            start = self.pointer(start);
        }
        self.spend_on(chunks.len() * NODE_WORK);
        chunks
    }

    /// Those with the kind of memory that `flags` ask for, the fastest first.
    fn headers(&mut self, flags: u32) -> Vec<u32> {
        const MOST_HEADERS: usize = 8;
        let mut headers = self.nodes(self.bases.exec + MEM_LIST);
        headers.truncate(MOST_HEADERS);
        let kind = (flags & (MEMF_CHIP | MEMF_FAST)) as u16;
        headers.retain(|header| self.word(header + MH_ATTRIBUTES) & kind == kind);
        headers
    }

    fn header_of(&mut self, address: u32) -> Option<u32> {
        self.headers(MEMF_ANY).into_iter().find(|header| {
            (self.long(header + MH_LOWER)..self.long(header + MH_UPPER)).contains(&address)
        })
    }
}

/// The whole blocks that these bytes lie in.
fn blocks(address: u32, size: u32) -> Range<u32> {
    let end = if size == 0 { 0 } else { address + size.min(ADDRESS_MASK) };
    address / BLOCK * BLOCK..end.next_multiple_of(BLOCK)
}
