//! The panes on screen. Dragging a tab or a border arranges them.

use std::io;

use egui::{Color32, Id, Response, Ui, UiBuilder, Vec2, Visuals, WidgetInfo, WidgetText};
use egui::{RichText, WidgetType, vec2};
use egui_tiles::{Behavior, Container, EditAction, Linear, LinearDir, SimplificationOptions};
use egui_tiles::{TabState, Tabs, Tile, TileId, Tree, UiResponse};

use super::action::Action;
use super::arrangement::Arrangement;
use super::desk::Desk;
use super::pane::{Kind, Pane};
use super::panes::Panes;
use crate::platform::Store;
use crate::theme;

type Tileset = egui_tiles::Tiles<Pane>;

/// From this size on, in points, there is room for a third column.
const LARGE: Vec2 = vec2(1700.0, 860.0);

pub struct Tiles {
    tree: Tree<Pane>,
    kind: Kind,
    /// While the arrangement is a usual one, whether that is the large one.
    usual: Option<bool>,
    is_unsaved: bool,
    store: Store,
    /// The pane that was last opened or clicked in.
    pub chosen: Pane,
}

impl Tiles {
    pub fn new(kind: Kind, store: Store) -> Self {
        let saved = Arrangement::load(&store, kind);
        let usual = saved.is_none().then_some(false);
        let tree = tree_of(&saved.unwrap_or_else(|| Arrangement::usual(kind, false)));
        Tiles { tree, kind, usual, is_unsaved: false, store, chosen: Pane::List }
    }

    pub fn set_kind(&mut self, kind: Kind) {
        if kind != self.kind {
            *self = Tiles::new(kind, self.store.clone());
        }
    }

    /// Brings a pane's tab to the front.
    pub fn open(&mut self, pane: Pane) {
        if self.kind.has(pane) {
            self.tree.make_active(|_, tile| *tile == Tile::Pane(pane));
            self.chosen = pane;
        }
    }

    pub fn is_open(&self, pane: Pane) -> bool {
        self.tree.active_tiles().iter().any(|&tile| self.tree.tiles.get_pane(&tile) == Some(&pane))
    }

    pub fn reset(&mut self) {
        self.tree = tree_of(&Arrangement::usual(self.kind, false));
        (self.usual, self.is_unsaved) = (Some(false), true);
    }

    /// Fails if a new arrangement cannot be saved.
    pub fn show(&mut self, ui: &mut Ui, panes: &mut Panes, desk: &mut Desk) -> io::Result<()> {
        let is_large = (ui.ctx().content_rect().size() - LARGE).min_elem() >= 0.0;
        if self.usual == Some(!is_large) {
            self.tree = tree_of(&Arrangement::usual(self.kind, is_large));
            self.usual = Some(is_large);
        }
        let mut pass = Pass { panes, desk, chosen: &mut self.chosen, is_rearranged: false };
        self.tree.ui(&mut pass, ui);
        if pass.is_rearranged {
            (self.usual, self.is_unsaved) = (None, true);
        }
        let is_dragging = ui.input(|input| input.pointer.any_down());
        if !self.is_unsaved || is_dragging {
            return Ok(());
        }
        self.is_unsaved = false;
        let own = self.tree.root().filter(|_| self.usual.is_none());
        Arrangement::save(own.map(|root| describe(root, &self.tree.tiles)), &self.store, self.kind)
    }
}

fn tree_of(arrangement: &Arrangement) -> Tree<Pane> {
    let mut tileset = Tileset::default();
    let root = insert(arrangement, &mut tileset);
    Tree::new("panes", root, tileset)
}

fn insert(arrangement: &Arrangement, tileset: &mut Tileset) -> TileId {
    let (direction, parts) = match arrangement {
        Arrangement::Pane(pane) => return tileset.insert_pane(*pane),
        Arrangement::Tabs(parts, open) => {
            let children: Vec<TileId> = parts.iter().map(|part| insert(part, tileset)).collect();
            return tileset
                .insert_container(Tabs { active: children.get(*open).copied(), children });
        }
        Arrangement::Row(parts) => (LinearDir::Horizontal, parts),
        Arrangement::Column(parts) => (LinearDir::Vertical, parts),
    };
    // A pane that is dropped in gets a share of 1, which should be an average one.
    let average = parts.iter().map(|(share, _)| share).sum::<f32>() / parts.len() as f32;
    let mut linear = Linear::new(direction, Vec::new());
    for (share, part) in parts {
        let child = insert(part, tileset);
        linear.add_child(child);
        linear.shares.set_share(child, (share / average).max(0.01));
    }
    tileset.insert_container(linear)
}

fn describe(tile: TileId, tileset: &Tileset) -> Arrangement {
    match tileset.get(tile) {
        Some(Tile::Pane(pane)) => Arrangement::Pane(*pane),
        Some(Tile::Container(Container::Tabs(tabs))) => Arrangement::Tabs(
            tabs.children.iter().map(|&child| describe(child, tileset)).collect(),
            tabs.children.iter().position(|&child| tabs.is_active(child)).unwrap_or(0),
        ),
        Some(Tile::Container(Container::Linear(Linear { children, dir, shares }))) => {
            let parts = children.iter().map(|&it| (shares[it], describe(it, tileset))).collect();
            match dir {
                LinearDir::Horizontal => Arrangement::Row(parts),
                LinearDir::Vertical => Arrangement::Column(parts),
            }
        }
        // Dragging makes no grids.
        _ => Arrangement::Row(Vec::new()),
    }
}

/// One pass over the tree.
struct Pass<'a, 'model> {
    panes: &'a mut Panes,
    desk: &'a mut Desk<'model>,
    chosen: &'a mut Pane,
    is_rearranged: bool,
}

impl Behavior<Pane> for Pass<'_, '_> {
    fn pane_ui(&mut self, ui: &mut Ui, _: TileId, pane: &mut Pane) -> UiResponse {
        let room = ui.max_rect();
        if ui.rect_contains_pointer(room) && ui.input(|input| input.pointer.any_pressed()) {
            *self.chosen = *pane;
        }
        let fill = if *pane == Pane::Picture { theme::BACKGROUND } else { theme::PANEL };
        ui.painter().rect_filled(room, 0, fill);
        // Its own id keeps a pane's scroll position and focus when it moves.
        let builder = UiBuilder::new().id(Id::new(("pane", *pane as u8))).max_rect(room);
        let mut inside = ui.new_child(builder);
        inside.set_clip_rect(room);
        self.panes.show(*pane, &mut inside, self.desk);
        UiResponse::None
    }

    fn tab_title_for_pane(&mut self, pane: &Pane) -> WidgetText {
        let title = Action::Open(*pane).binding().label;
        match (pane, self.panes.check.findings().len()) {
            (Pane::Check, count @ 1..) => {
                RichText::new(format!("{title} ({count})")).color(theme::ERROR).into()
            }
            (Pane::List, _) if !self.desk.model.model().is_amiga() => "Accesses".into(),
            _ => title.into(),
        }
    }

    fn on_tab_button(&mut self, tileset: &mut Tileset, tile: TileId, tab: Response) -> Response {
        let Some(&pane) = tileset.get_pane(&tile) else { return tab };
        let title = self.tab_title_for_pane(&pane);
        tab.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, title.text()));
        if tab.clicked() {
            *self.chosen = pane;
        }
        tab.on_hover_text(Action::Open(pane).binding().hint())
    }

    fn on_edit(&mut self, edit: EditAction) {
        self.is_rearranged |= matches!(edit, EditAction::TileResized | EditAction::TileDropped);
    }

    fn simplification_options(&self) -> SimplificationOptions {
        SimplificationOptions { all_panes_must_have_tabs: true, ..Default::default() }
    }

    fn tab_text_color(&self, _: &Visuals, _: &Tileset, _: TileId, state: &TabState) -> Color32 {
        if state.active { theme::ACCENT } else { theme::FAINT }
    }

    fn tab_hover_cursor_icon(&self) -> egui::CursorIcon {
        egui::CursorIcon::Default
    }

    fn tab_bar_height(&self, _: &egui::Style) -> f32 {
        22.0
    }

    fn gap_width(&self, _: &egui::Style) -> f32 {
        2.0
    }
}
