//! intuition.library, which shows nothing here.
//!
//! A polite demo for the A1200 opens a PAL screen and a window of a few pixels, so that the
//! monitor switches over and clicks reach nobody else. Those open. Any that is large enough to draw
//! in stops the program.

use super::{Reply, System};

/// The most pixels on the shorter side of a screen or window that shows nothing.
const TINY: u32 = 16;
const SCREEN_BYTES: u32 = 346;
const WINDOW_BYTES: u32 = 136;
/// In a NewScreen or a NewWindow. The height follows.
const NEW_WIDTH: u32 = 4;
/// The tags for the height follow these.
const SA_WIDTH: u32 = 0x8000_0023;
const WA_WIDTH: u32 = 0x8000_0066;
const MOST_TAGS: u32 = 100;

impl System {
    pub(super) fn intuition(&mut self, function: &str) -> Option<Reply> {
        let (a0, a1) = (self.a(0), self.a(1));
        let result = match function {
            "OpenScreen" => self.open_if_tiny(a0, 0, SA_WIDTH, SCREEN_BYTES)?,
            "OpenScreenTagList" => self.open_if_tiny(a0, a1, SA_WIDTH, SCREEN_BYTES)?,
            "OpenWindow" => self.open_if_tiny(a0, 0, WA_WIDTH, WINDOW_BYTES)?,
            "OpenWindowTagList" => self.open_if_tiny(a0, a1, WA_WIDTH, WINDOW_BYTES)?,
            "CloseScreen" | "CloseWindow" => {
                self.free_vec(a0);
                1
            }
            "RethinkDisplay" | "RemakeDisplay" => {
                self.load_view(self.display.view);
                0
            }
            "ViewAddress" => self.display.view,
            "CloseWorkBench" | "OpenWorkBench" | "WBenchToFront" | "WBenchToBack" => 1,
            // There is no Workbench screen to lock, and no pointer to hide.
            "LockIBase" | "UnlockIBase" | "LockPubScreen" | "UnlockPubScreen" | "MakeScreen"
            | "ScreenToFront" | "ScreenToBack" | "ActivateWindow" | "SetPointer"
            | "ClearPointer" => 0,
            _ => return None,
        };
        Some(result.into())
    }

    fn open_if_tiny(&mut self, new: u32, tags: u32, width_tag: u32, bytes: u32) -> Option<u32> {
        let is_tiny = |side: u32| {
            let in_new = (new != 0).then(|| self.word(new + NEW_WIDTH + 2 * side).into());
            self.find_tag(tags, width_tag + side).or(in_new).is_some_and(|pixels| pixels <= TINY)
        };
        (is_tiny(0) || is_tiny(1)).then(|| self.new_structure(bytes).unwrap_or(0))
    }

    /// A list of tags is pairs of longs, up to a tag of 0.
    fn find_tag(&self, tags: u32, wanted: u32) -> Option<u32> {
        let items = (0..MOST_TAGS).map(|index| tags + 8 * index);
        let mut items = items.take_while(|&item| tags != 0 && self.long(item) != 0);
        items.find(|&item| self.long(item) == wanted).map(|item| self.long(item + 4))
    }
}
