//! A long list of [`Action`]s in which each different one is kept once.

use std::collections::HashMap;
use std::rc::Rc;

use bus::Origin;

use super::action::Action;

#[derive(Clone, Default)]
pub struct Tape {
    /// Each different action, and the line that first asked for it.
    pub actions: Vec<(Rc<Action>, Option<Origin>)>,
    /// What is done, as places in `actions`.
    pub order: Vec<u32>,
    /// What the different actions take in a stream.
    pub least_bytes: usize,
    places: HashMap<Rc<Action>, u32>,
}

impl Tape {
    pub fn push(&mut self, action: Action, origin: Option<Origin>) {
        let place = self.places.get(&action).copied().unwrap_or_else(|| {
            let (action, place) = (Rc::new(action), self.actions.len() as u32);
            self.least_bytes += action.least_bytes();
            self.places.insert(Rc::clone(&action), place);
            self.actions.push((action, origin));
            place
        });
        self.order.push(place);
    }

    pub fn action(&self, place: u32) -> &Action {
        &self.actions[place as usize].0
    }
}
