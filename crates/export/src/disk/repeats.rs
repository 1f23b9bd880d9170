//! Finds the stretches that come again in a long list, so that each is stored once.
//!
//! A scene seldom repeats as a whole, but its parts do: the stars with one period, the sine with
//! another, the drums with a third. Much as in Larsson and Moffat's Re-Pair, neighbours that occur
//! together more than once get a number of their own, again and again:
//!
//! ```text
//! a b c x a b c y   ->   P c x P c y   ->   Q x Q y      with P = a b, Q = P c
//! ```

use std::collections::HashMap;

/// Each round can nest calls one deeper, and the player's stack is small.
const MOST_ROUNDS: usize = 64;
const CALL_BYTES: usize = 6;

/// Numbers below `first_pair` are the list's own. Each of the others stands for two lower ones.
pub struct Repeats {
    first_pair: u32,
    pairs: Vec<[u32; 2]>,
    list: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    Plain(u32),
    /// All of an earlier body.
    Call(usize),
}

impl Repeats {
    /// All numbers of `list` are below `first_pair`.
    pub fn find(mut list: Vec<u32>, first_pair: u32) -> Repeats {
        let mut pairs = Vec::new();
        for _ in 0..MOST_ROUNDS {
            let ranks = ranks(&list);
            let (mut shorter, mut numbers, mut at) = (Vec::new(), HashMap::new(), 0);
            while let Some(&number) = list.get(at) {
                // A pair gives way to a commoner one beside it, so that a stretch is joined up
                // within itself before it is joined to whatever happens to be next to it.
                let is_best = ranks.get(at).is_some_and(|rank| {
                    rank.0 > 1
                        && ranks[at.saturating_sub(1)..].iter().take(3).all(|near| near <= rank)
                });
                if is_best {
                    let pair = [number, list[at + 1]];
                    shorter.push(*numbers.entry(pair).or_insert_with(|| {
                        pairs.push(pair);
                        first_pair + pairs.len() as u32 - 1
                    }));
                } else {
                    shorter.push(number);
                }
                at += 1 + usize::from(is_best);
            }
            if std::mem::replace(&mut list, shorter).len() == list.len() {
                break;
            }
        }
        Repeats { first_pair, pairs, list }
    }

    /// The stretches of at least `shortest` bytes that are worth a call, and last the list itself.
    pub fn bodies(&self, bytes_of: impl Fn(u32) -> usize, shortest: usize) -> Vec<Vec<Item>> {
        let first = self.first_pair as usize;
        let mut bytes: Vec<usize> = (0..self.first_pair).map(bytes_of).collect();
        for &[left, right] in &self.pairs {
            bytes.push(bytes[left as usize] + bytes[right as usize]);
        }
        // A pair that is called is written out once, and any other wherever it is used.
        let (mut uses, mut is_called) = (vec![0; bytes.len()], vec![false; bytes.len()]);
        self.list.iter().for_each(|&number| uses[number as usize] += 1);
        for (number, pair) in (first..bytes.len()).zip(&self.pairs).rev() {
            let (count, size) = (uses[number], bytes[number]);
            is_called[number] = size >= shortest && count * size > count * CALL_BYTES + size + 2;
            let copies = if is_called[number] { 1 } else { count };
            pair.iter().for_each(|&half| uses[half as usize] += copies);
        }
        let (mut bodies, mut called) = (Vec::new(), HashMap::new());
        for (number, pair) in (self.first_pair..).zip(&self.pairs) {
            if is_called[number as usize] {
                bodies.push(self.write_out(pair, &called));
                called.insert(number, bodies.len() - 1);
            }
        }
        bodies.push(self.write_out(&self.list, &called));
        bodies
    }

    fn write_out(&self, numbers: &[u32], called: &HashMap<u32, usize>) -> Vec<Item> {
        let (mut body, mut left) = (Vec::new(), Vec::from_iter(numbers.iter().rev().copied()));
        while let Some(number) = left.pop() {
            match (number.checked_sub(self.first_pair), called.get(&number)) {
                (None, _) => body.push(Item::Plain(number)),
                (_, Some(&earlier)) => body.push(Item::Call(earlier)),
                (Some(pair), None) => left.extend(self.pairs[pair as usize].iter().rev()),
            }
        }
        body
    }
}

/// For each two neighbours, how often they occur, and a scrambled number that settles ties.
fn ranks(list: &[u32]) -> Vec<(u32, u32)> {
    let keys = list.windows(2).map(|pair| u64::from(pair[0]) << 32 | u64::from(pair[1]));
    let mut sorted: Vec<(u64, usize)> = keys.zip(0..).collect();
    sorted.sort_unstable();
    let mut ranks = vec![(0, 0); sorted.len()];
    for same in sorted.chunk_by(|a, b| a.0 == b.0) {
        let scrambled = (same[0].0.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32;
        same.iter().for_each(|&(_, at)| ranks[at] = (same.len() as u32, scrambled));
    }
    ranks
}

#[cfg(test)]
mod tests {
    use super::*;

    fn play(bodies: &[Vec<Item>], body: usize) -> Vec<u32> {
        let numbers = |item: &Item| match *item {
            Item::Plain(number) => vec![number],
            Item::Call(earlier) => play(bodies, earlier),
        };
        bodies[body].iter().flat_map(numbers).collect()
    }

    #[test]
    fn parts_with_periods_of_their_own_are_stored_once_each() {
        // Every frame has 50 numbers that come round after 7 frames, 50 after 11, and a new one.
        let part = |first: u32, phase: u32| (0..50).map(move |n| first + 50 * phase + n);
        let frame = |n: u32| part(0, n % 7).chain(part(350, n % 11)).chain([900 + n]);
        let list: Vec<u32> = (0..1000).flat_map(frame).collect();
        let bodies = Repeats::find(list.clone(), 1900).bodies(|_| 4, 16);
        assert!(play(&bodies, bodies.len() - 1) == list);
        // The 900 numbers, the 77 ways to join two parts, and a call and a number for each frame.
        let items: usize = bodies.iter().map(Vec::len).sum();
        assert!(items <= (900 + 77 * 2 + 1000 * 2) * 11 / 10, "{items}");
    }
}
