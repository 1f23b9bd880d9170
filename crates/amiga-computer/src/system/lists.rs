//! Exec's doubly linked lists. A list's header doubles as the nodes before the first and after the
//! last.

use super::layout::*;
use super::{Reply, System};

/// A program can tie a list into a circle.
pub(super) const MOST_NODES: usize = 4096;
/// What a step along a list counts as, in bytes of work.
pub(super) const NODE_WORK: usize = 256;

impl System {
    pub(super) fn exec_lists(&mut self, function: &str) -> Option<Reply> {
        let (list, node) = (self.a(0), self.a(1));
        match function {
            "NewMinList" => self.new_list(list),
            "Insert" if self.a(2) != 0 => self.insert(node, self.a(2)),
            "Insert" | "AddHead" => self.insert(node, list),
            "AddTail" => self.add_tail(list, node),
            "Enqueue" => self.enqueue(list, node),
            "Remove" => self.remove(node),
            "RemHead" => return Some(self.remove_head(list).into()),
            "RemTail" => {
                let last = self.pointer(list + LH_TAILPRED);
                let is_node = self.pointer(last + LN_PRED) != 0;
                return Some(is_node.then(|| self.remove(last)).map_or(0, |()| last).into());
            }
            "FindName" => return Some(self.find_name(list, &self.text(node)).into()),
            _ => return None,
        }
        Some(Reply::Nothing)
    }

    pub(super) fn new_list(&mut self, list: u32) {
        self.set_longs(list, &[list + LH_TAIL, 0, list]);
    }

    /// The nodes that follow a list's header, or one of its nodes.
    pub(super) fn nodes(&mut self, list: u32) -> Vec<u32> {
        let chain = std::iter::successors(Some(self.pointer(list)), |&at| Some(self.pointer(at)));
        let is_node = |&node: &u32| node != 0 && self.pointer(node) != 0;
        let nodes: Vec<u32> = chain.take_while(is_node).take(MOST_NODES).collect();
        self.spend_on(nodes.len() * NODE_WORK);
        nodes
    }

    pub(super) fn insert(&mut self, node: u32, after: u32) {
        let next = self.pointer(after);
        self.set_longs(node, &[next, after]);
        self.set_long(after, node);
        self.set_long(next + LN_PRED, node);
    }

    pub(super) fn add_tail(&mut self, list: u32, node: u32) {
        self.insert(node, self.pointer(list + LH_TAILPRED));
    }

    /// Puts a node behind all whose priority is as high.
    pub(super) fn enqueue(&mut self, list: u32, node: u32) {
        let nodes = self.nodes(list).into_iter();
        let priority = |node| self.byte(node + LN_PRI) as i8;
        let before = nodes.take_while(|&other| priority(other) >= priority(node)).last();
        self.insert(node, before.unwrap_or(list));
    }

    pub(super) fn remove(&mut self, node: u32) {
        let (next, before) = (self.pointer(node), self.pointer(node + LN_PRED));
        self.set_long(before, next);
        self.set_long(next + LN_PRED, before);
    }

    /// Removes a node only if it is in this list, and says whether it was.
    pub(super) fn remove_from(&mut self, list: u32, node: u32) -> bool {
        self.nodes(list).contains(&node).then(|| self.remove(node)).is_some()
    }

    pub(super) fn remove_head(&mut self, list: u32) -> u32 {
        let first = self.pointer(list);
        if self.pointer(first) == 0 {
            return 0;
        }
        self.remove(first);
        first
    }

    pub(super) fn find_name(&mut self, list: u32, name: &str) -> u32 {
        let mut nodes = self.nodes(list).into_iter();
        self.spend_on(nodes.len() * name.len());
        let wanted = [super::access::latin_1(name), vec![0]].concat();
        let has_name = |&node: &u32| {
            (self.pointer(node + LN_NAME)..).zip(&wanted).all(|(at, &byte)| self.byte(at) == byte)
        };
        nodes.find(has_name).unwrap_or(0)
    }
}
