//! Everything that a key or a button can ask for.

use debug::Direction::{self, Backwards, Forwards};
use debug::Stride;
use egui::{Event, InputState, Key};

use super::pane::Pane;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Step(Stride, Direction),
    Run(Direction),
    FrameStart,
    FrameEnd,
    Cursor(Direction),
    RunToCursor,
    ToggleBreakpoint,
    NewBreakpoint,
    Find,
    Fold,
    Edit,
    EditSource,
    PickColour,
    Revert,
    MovePixel(i8, i8),
    RunToPixel,
    GoToCause,
    ZoomIn,
    ZoomOut,
    Fit,
    Dim,
    SlotMap,
    PlaneAlone,
    PlaneHidden,
    Greys,
    SavePicture,
    SaveChosen,
    CheckScene,
    Open(Pane),
    ResetPanes,
    Help,
    Close,
}

#[derive(Clone, Copy)]
pub struct Binding {
    pub action: Action,
    key: Key,
    shift: bool,
    /// On its button.
    pub label: &'static str,
    pub help: &'static str,
}

const fn plain(key: Key, action: Action, label: &'static str, help: &'static str) -> Binding {
    Binding { action, key, shift: false, label, help }
}

const fn shifted(key: Key, action: Action, label: &'static str, help: &'static str) -> Binding {
    Binding { shift: true, ..plain(key, action, label, help) }
}

#[rustfmt::skip]
pub const BINDINGS: &[Binding] = &[
    plain(Key::ArrowRight, Action::Step(Stride::Instruction, Forwards), "Step ⏵", "Run one instruction or port write"),
    plain(Key::ArrowLeft, Action::Step(Stride::Instruction, Backwards), "⏴ Step", "Take one back"),
    plain(Key::ArrowDown, Action::Step(Stride::Line, Forwards), "Line ⏵", "To the start of the next line"),
    plain(Key::ArrowUp, Action::Step(Stride::Line, Backwards), "⏴ Line", "Back to the start of a line"),
    plain(Key::PageDown, Action::Step(Stride::Frame, Forwards), "Frame ⏵", "To this place in the next frame"),
    plain(Key::PageUp, Action::Step(Stride::Frame, Backwards), "⏴ Frame", "To this place in the frame before"),
    plain(Key::F7, Action::Step(Stride::Cpu, Forwards), "Into ⏵", "Run one instruction of the CPU"),
    shifted(Key::F7, Action::Step(Stride::Cpu, Backwards), "⏴ Into", "Take one of those back"),
    plain(Key::F8, Action::Step(Stride::Over, Forwards), "Over ⏵", "The same, through a call"),
    shifted(Key::F8, Action::Step(Stride::Over, Backwards), "⏴ Over", "Back through a call"),
    plain(Key::F9, Action::Step(Stride::Out, Forwards), "Out ⏵", "Run until this routine returns"),
    shifted(Key::F9, Action::Step(Stride::Out, Backwards), "⏴ Out", "Back to its call"),
    plain(Key::Space, Action::Run(Forwards), "Run ⏩", "Run to a breakpoint, or pause"),
    shifted(Key::Space, Action::Run(Backwards), "⏪ Run", "Run backwards to a breakpoint"),
    plain(Key::Home, Action::FrameStart, "Top", "To the start of this frame"),
    plain(Key::End, Action::FrameEnd, "Bottom", "To the last line of this frame"),
    plain(Key::J, Action::Cursor(Forwards), "⏷", "Move the list's cursor down"),
    plain(Key::K, Action::Cursor(Backwards), "⏶", "Move the list's cursor up"),
    plain(Key::Enter, Action::RunToCursor, "Run to cursor", "Run until the cursor's row has run"),
    plain(Key::B, Action::ToggleBreakpoint, "Break", "Set or clear a breakpoint at the cursor"),
    shifted(Key::B, Action::NewBreakpoint, "Add", "Type a breakpoint of any kind"),
    plain(Key::Slash, Action::Find, "Find", "Search the list; Enter finds the next"),
    plain(Key::Z, Action::Fold, "Fold", "Open or close the fold at the cursor"),
    plain(Key::E, Action::Edit, "Edit", "Edit the instruction at the cursor"),
    shifted(Key::E, Action::EditSource, "Edit the file", "Edit the source; saving reloads"),
    plain(Key::C, Action::PickColour, "Colour", "Pick the cursor's or the pixel's colour"),
    plain(Key::U, Action::Revert, "Undo edits", "Take back all edits"),
    shifted(Key::ArrowLeft, Action::MovePixel(-1, 0), "⬅", "Ask why, a pixel to the left"),
    shifted(Key::ArrowRight, Action::MovePixel(1, 0), "➡", "Ask why, a pixel to the right"),
    shifted(Key::ArrowUp, Action::MovePixel(0, -1), "⬆", "Ask why, a pixel up"),
    shifted(Key::ArrowDown, Action::MovePixel(0, 1), "⬇", "Ask why, a pixel down"),
    plain(Key::G, Action::RunToPixel, "Run to pixel", "Take the beam to the chosen pixel"),
    plain(Key::W, Action::GoToCause, "Next cause", "To each cause of the pixel, or each mistake"),
    plain(Key::Plus, Action::ZoomIn, "+", "Zoom in; drag to pan"),
    plain(Key::Minus, Action::ZoomOut, "−", "Zoom out"),
    plain(Key::F, Action::Fit, "Fit", "Fit the picture"),
    plain(Key::I, Action::Dim, "Dim", "Dim what the beam has not drawn yet"),
    plain(Key::M, Action::SlotMap, "DMA map", "Show who has each DMA slot"),
    plain(Key::P, Action::PlaneAlone, "Next alone", "Show each plane alone in turn"),
    shifted(Key::P, Action::PlaneHidden, "Next hidden", "Hide each plane in turn"),
    plain(Key::Y, Action::Greys, "Greys", "Show the planes in greys"),
    plain(Key::S, Action::SavePicture, "Save picture", "Save the picture as PNG"),
    shifted(Key::S, Action::SaveChosen, "Save PNG", "Save this pane's picture as PNG"),
    plain(Key::A, Action::CheckScene, "Check the whole scene", "Look for mistakes in all frames"),
    plain(Key::T, Action::Open(Pane::Picture), "Picture", "The picture up to the beam"),
    plain(Key::L, Action::Open(Pane::List), "Copper", "The copper list, or a VGA's accesses"),
    plain(Key::O, Action::Open(Pane::Source), "Source", "The program's source"),
    plain(Key::D, Action::Open(Pane::Disassembly), "Disassembly", "The code in memory"),
    plain(Key::R, Action::Open(Pane::Cpu), "CPU", "The CPU's registers and calls"),
    shifted(Key::T, Action::Open(Pane::Time), "Time", "Where the CPU's time went"),
    plain(Key::X, Action::Open(Pane::Hex), "Hex", "Memory as bytes, to edit or watch"),
    plain(Key::N, Action::Open(Pane::Sprites), "Sprites", "This frame's sprites"),
    plain(Key::V, Action::Open(Pane::Audio), "Audio", "The four audio channels"),
    plain(Key::Num1, Action::Open(Pane::Why), "Why", "Why a pixel has its colour"),
    plain(Key::Num2, Action::Open(Pane::Registers), "Registers", "Registers, with changes marked"),
    plain(Key::Num3, Action::Open(Pane::Palette), "Palette", "The palette at the beam"),
    plain(Key::Num4, Action::Open(Pane::Planes), "Planes", "Planes and their combinations"),
    plain(Key::Num5, Action::Open(Pane::Memory), "Memory", "Memory as a bitmap"),
    plain(Key::Num6, Action::Open(Pane::Blits), "Blits", "This frame's blits"),
    plain(Key::Num7, Action::Open(Pane::Accesses), "Accesses", "This frame's CPU accesses"),
    plain(Key::Num8, Action::Open(Pane::Cost), "Cost", "What this frame costs"),
    plain(Key::Num9, Action::Open(Pane::Breakpoints), "Breaks", "Breakpoints and edits"),
    plain(Key::Num0, Action::Open(Pane::Check), "Check", "Hardware mistakes"),
    shifted(Key::L, Action::ResetPanes, "Reset panes", "Put the panes back where they were"),
    plain(Key::H, Action::Help, "Keys", "This list"),
    plain(Key::Escape, Action::Close, "Leave", "Back to the running scene"),
];

impl Binding {
    pub fn key_name(self) -> String {
        format!("{}{}", if self.shift { "Shift+" } else { "" }, self.key.name())
    }

    pub fn hint(self) -> String {
        format!("{}  ({})", self.help, self.key_name())
    }
}

impl Action {
    pub fn binding(self) -> Binding {
        let found = BINDINGS.iter().find(|binding| binding.action == self);
        *found.expect("every action has a key")
    }

    /// Takes the keys that ask for an action away from the widgets. What follows a key that opens
    /// a text field is left for that field, however fast it was typed.
    pub fn take_pressed(input: &mut InputState) -> Vec<Action> {
        let opens_field = |event: &Event| {
            matches!(
                Action::of(event),
                Some(Action::Edit | Action::EditSource | Action::NewBreakpoint | Action::Find)
            )
        };
        let count = input.events.iter().position(opens_field).map_or(input.events.len(), |at| {
            let has_letter = matches!(input.events.get(at + 1), Some(Event::Text(_)));
            at + 1 + usize::from(has_letter)
        });
        let is_ours =
            |event: &mut Event| matches!(event, Event::Text(_)) || Action::of(event).is_some();
        let wanted = |event: Event| {
            let is_held = matches!(event, Event::Key { repeat: true, .. });
            Action::of(&event).filter(|action| !is_held || action.repeats())
        };
        input.events.extract_if(..count, is_ours).filter_map(wanted).collect()
    }

    /// Whether holding its key does it again.
    fn repeats(self) -> bool {
        use Action::*;
        matches!(self, Step(..) | Cursor(_) | MovePixel(..) | ZoomIn | ZoomOut)
    }

    fn of(event: &Event) -> Option<Action> {
        let &Event::Key { key, pressed: true, modifiers, .. } = event else { return None };
        let key = match key {
            Key::Equals => Key::Plus,
            Key::F1 | Key::Questionmark => Key::H,
            key => key,
        };
        // On some keyboards a digit or the plus sign needs Shift.
        let with = |shift| BINDINGS.iter().find(|it| it.key == key && it.shift == shift);
        let binding = with(modifiers.shift).or_else(|| with(false))?;
        (!modifiers.command && !modifiers.alt).then_some(binding.action)
    }
}
