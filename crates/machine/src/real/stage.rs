//! How a playlist, which is an ideal program, gives a real one its turn.

use std::cell::Cell;
use std::rc::Rc;

use bus::{AnyCpu, Program};

use super::AnyComputer;

/// A computer that is claimed in one frame is on show in the next. The playlist runs on beneath
/// it, and with it its music.
#[derive(Clone, Default)]
pub struct Stage(Rc<Cell<Option<Rc<AnyComputer>>>>);

impl Stage {
    /// The program that keeps `computer` on show for as long as it runs itself.
    pub fn show(&self, computer: AnyComputer, cpu: AnyCpu) -> Program {
        let (stage, computer) = (self.clone(), Rc::new(computer));
        Box::pin(async move {
            loop {
                stage.0.set(Some(Rc::clone(&computer)));
                cpu.common().frame().await;
            }
        })
    }

    /// The computer, as at power-on, that was claimed since the last call.
    pub(crate) fn take_claim(&self) -> Option<Rc<AnyComputer>> {
        self.0.take()
    }
}
