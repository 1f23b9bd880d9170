//! What a user can ask for, and the keys that ask for it. The help sheet, the tool bar and the
//! keyboard all work from this one table.

use egui::{Event, InputState, Key, Modifiers};

use crate::platform::IN_BROWSER;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Pause,
    StepForward,
    StepBack,
    Restart,
    NextScene,
    PreviousScene,
    Scenes,
    OpenPart,
    OpenFile,
    NextMachine,
    Mute,
    Keyboard,
    Joystick,
    /// Opens the panel beside the picture at a tab, or closes it if it is there.
    Show(Tab),
    EditCopy,
    Debug,
    Screenshot,
    Record,
    Link,
    Monitor,
    FullScreen,
    Help,
    Close,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    About,
    Settings,
    Source,
    Output,
}

impl Tab {
    pub const TITLES: [(Tab, &str); 4] = [
        (Tab::About, "About"),
        (Tab::Settings, "Settings"),
        (Tab::Source, "Source"),
        (Tab::Output, "Record"),
    ];
}

pub struct Binding {
    pub action: Action,
    /// The first is the one that is shown.
    keys: &'static [Key],
    pub text: &'static str,
}

const fn bind(action: Action, keys: &'static [Key], text: &'static str) -> Binding {
    Binding { action, keys, text }
}

pub const BINDINGS: [Binding; 26] = [
    bind(Action::Pause, &[Key::Space, Key::P], "Pause or play"),
    bind(Action::StepForward, &[Key::Period], "One frame forward"),
    bind(Action::StepBack, &[Key::Comma], "One frame back"),
    bind(Action::Restart, &[Key::R, Key::Home], "Restart"),
    bind(Action::NextScene, &[Key::ArrowRight, Key::PageDown], "Next scene"),
    bind(Action::PreviousScene, &[Key::ArrowLeft, Key::PageUp], "Previous scene"),
    bind(Action::Scenes, &[Key::L], "Gallery of scenes"),
    bind(Action::OpenPart, &[Key::Enter], "Open this part alone"),
    bind(Action::OpenFile, &[Key::O], "Open a file"),
    bind(Action::NextMachine, &[Key::C], "Change the chips"),
    bind(Action::Keyboard, &[Key::K], "Hand over keys and mouse"),
    bind(Action::Joystick, &[Key::J], "The same, with a joystick"),
    bind(Action::Mute, &[Key::M], "Mute"),
    bind(Action::Show(Tab::About), &[Key::A], "About this effect"),
    bind(Action::Show(Tab::Settings), &[Key::E], "Edit settings"),
    bind(Action::Show(Tab::Source), &[Key::T], "Edit the source"),
    bind(Action::EditCopy, &[Key::N], "Edit a copy"),
    bind(Action::Debug, &[Key::D], "Debugger"),
    bind(Action::Screenshot, &[Key::S, Key::F12], "Screenshot"),
    bind(Action::Record, &[Key::V], "Start or stop recording"),
    bind(Action::Show(Tab::Output), &[Key::X], "Record or export"),
    bind(Action::Monitor, &[Key::G], "Monitor look"),
    bind(Action::FullScreen, &[Key::F, Key::F11], "Full screen"),
    bind(Action::Help, &[Key::H, Key::F1, Key::Questionmark], "Help"),
    bind(Action::Close, &[Key::Escape], "Close what is open"),
    if IN_BROWSER {
        bind(Action::Link, &[Key::U], "Copy a link")
    } else {
        bind(Action::Quit, &[Key::Q], "Quit")
    },
];

impl Binding {
    pub fn key_name(&self) -> &'static str {
        match self.keys[0] {
            Key::Escape => "Esc",
            key => key.symbol_or_name(),
        }
    }

    pub fn hint(&self) -> String {
        format!("{}  ({})", self.text, self.key_name())
    }
}

impl Action {
    pub fn binding(self) -> &'static Binding {
        BINDINGS.iter().find(|binding| binding.action == self).expect("every action has a key")
    }

    /// What leads to a scene's source.
    pub fn editing(is_built_in: bool) -> Self {
        if is_built_in { Action::EditCopy } else { Action::Show(Tab::Source) }
    }

    /// Takes the presses that work everywhere, even in the debugger or a text field.
    pub fn take_chords(input: &mut InputState) -> Vec<Action> {
        let chords = [
            (Modifiers::COMMAND, Key::Q, Action::Quit),
            (Modifiers::COMMAND, Key::O, Action::OpenFile),
            (Modifiers::COMMAND, Key::U, Action::Link),
            (Modifiers::ALT, Key::Enter, Action::FullScreen),
        ];
        let chords =
            chords.into_iter().filter(|&(_, _, action)| IN_BROWSER || action != Action::Link);
        let pressed = chords.filter(|&(held, key, _)| input.consume_key(held, key));
        pressed.map(|(_, _, action)| action).collect()
    }

    /// The action that a plain key press asks for. Only stepping repeats while its key is held.
    pub fn of_event(event: &Event) -> Option<Action> {
        let &Event::Key { key, pressed: true, repeat, modifiers, .. } = event else { return None };
        let action = BINDINGS.iter().find(|binding| binding.keys.contains(&key))?.action;
        let is_plain = modifiers.is_none() || modifiers.shift_only();
        (is_plain && (!repeat || matches!(action, Action::StepForward | Action::StepBack)))
            .then_some(action)
    }
}
