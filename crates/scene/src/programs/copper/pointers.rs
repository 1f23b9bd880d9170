//! A scene's `[pointers]`: fills in the addresses that a source's 68000 code would have written.

use std::collections::BTreeMap;
use std::ops::Range;

use bus::custom::{self, BPL1PTH, BPL8PTL, COLOR00, COLOR31, SPR0PTH, SPR7PTL};
use copper::{Assembly, Instruction};
use picture::{Picture, Reduction, twelve_bit};
use serde::Deserialize;
use serde_json::{Value, json};
use toml::Spanned;

use crate::Error;
use crate::document::Document;
use crate::files::Files;
use crate::values::load_picture;

/// From the label of some pointer MOVEs to a [`Target`], or to just its `to`.
pub(crate) type Pointers = BTreeMap<Spanned<String>, Spanned<toml::Value>>;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Target {
    /// A label, or else a picture.
    to: String,
    /// Bytes from one pointer's address to the next one's.
    step: Option<u32>,
    #[serde(default)]
    interleaved: bool,
    /// The label of the colour MOVEs that get the picture's palette.
    palette: Option<String>,
}

pub(crate) fn schema() -> Value {
    let text = |description: &str| json!({ "description": description, "type": "string" });
    let to = text("A label, or else a picture.");
    json!({
        "description": "For a copper source: what the pointer MOVEs at each label point at.",
        "type": "object",
        "additionalProperties": { "anyOf": [to, {
            "type": "object",
            "required": ["to"],
            "additionalProperties": false,
            "properties": {
                "to": to,
                "step": { "description": "Bytes between the pointers.", "type": "integer" },
                "interleaved": { "description": "Lay a picture out row by row.", "type": "boolean" },
                "palette": text("The label of the MOVEs that get the picture's colours."),
            },
        }] },
    })
}

/// AGA's widest fetch needs this.
const ALIGNMENT: usize = 8;
/// Control words that end a sprite at once, in any fetch mode.
const EMPTY_SPRITE: [u8; 16] = [0; 16];

pub(super) struct Filled<'a> {
    assembly: &'a Assembly,
    pub(super) bytes: Vec<u8>,
    /// The code would have switched sprite DMA on as well.
    pub(super) uses_sprites: bool,
}

pub(super) fn fill<'a>(
    assembly: &'a Assembly,
    document: &Document,
    files: &Files,
) -> Result<Filled<'a>, Error> {
    let mut filled = Filled { assembly, bytes: assembly.bytes().to_vec(), uses_sprites: false };
    // A run of pointers may pass a later label, whose own entry must then win.
    let mut entries: Vec<_> = document.keys.pointers.iter().flatten().collect();
    entries.sort_by_key(|(label, _)| assembly.label(label.get_ref()));
    for (label, value) in entries {
        let at = |span: Range<usize>| move |why: String| document.error(span, why);
        let moves = filled.pointer_moves(label.get_ref()).map_err(at(label.span()))?;
        let load = |name: &str| load_picture(name, document.location.sibling(name), files);
        let target = match value.get_ref() {
            toml::Value::String(to) => Ok(Target { to: to.clone(), ..Target::default() }),
            table => Target::deserialize(table.clone()).map_err(|error| error.message().into()),
        };
        let pointed = target.and_then(|target| match filled.label(&target.to) {
            Ok(address) => filled.point_at_label(&moves, address, &target),
            Err(no_label) => match load(&target.to) {
                Ok(picture) => filled.point_at_picture(&moves, &picture, &target),
                Err(no_picture) if target.to.contains('.') => Err(no_picture),
                Err(_) => Err(no_label),
            },
        });
        pointed.map_err(at(value.span()))?;
    }
    Ok(filled)
}

/// A MOVE to one half of a pointer.
struct Half {
    /// Where the MOVE is, in the bytes.
    offset: usize,
    register: u16,
    /// Which pointer of the run it belongs to, counted from 0.
    pointer: u32,
}

#[derive(PartialEq)]
enum Family {
    Planes,
    Sprites,
    Other(u16),
}

/// `None` if the register is no half of a pointer.
fn family(register: u16) -> Option<Family> {
    match register {
        BPL1PTH..=BPL8PTL => Some(Family::Planes),
        SPR0PTH..=SPR7PTL => Some(Family::Sprites),
        _ => {
            let name = custom::name(register & !2).filter(|_| register.is_multiple_of(2))?;
            (name.ends_with("PTH") || name.ends_with("LCH")).then_some(Family::Other(register & !2))
        }
    }
}

impl Filled<'_> {
    fn label(&self, name: &str) -> Result<u32, String> {
        self.assembly.label(name).ok_or_else(|| {
            let hint = bus::suggestion(name, self.assembly.labels().map(|(label, _)| label));
            format!("the source has no label `{name}`{hint}")
        })
    }

    /// The registers of the MOVEs from an address on, each with its offset in the bytes.
    fn moves_from(&self, address: u32) -> impl Iterator<Item = (usize, u16)> {
        let offsets = (address.wrapping_sub(self.assembly.origin())..u32::MAX).step_by(4);
        offsets.map_while(|offset| match Instruction::read(self.assembly.bytes(), offset)? {
            Instruction::Move { register, .. } => Some((offset as usize, register)),
            _ => None,
        })
    }

    /// The run of MOVEs at a label that set pointers of one family, each half once.
    fn pointer_moves(&self, label: &str) -> Result<Vec<Half>, String> {
        let address = self.label(label)?;
        // Some sources put the label on the word that the code writes, within the MOVE.
        let (start, kind) = [address, address.wrapping_sub(2)]
            .into_iter()
            .find_map(|start| Some((start, family(self.moves_from(start).next()?.1)?)))
            .ok_or_else(|| format!("`{label}` is not at a MOVE to a pointer, such as BPL1PTH"))?;
        let mut halves: Vec<Half> = Vec::new();
        for (offset, register) in self.moves_from(start) {
            if family(register).as_ref() != Some(&kind)
                || halves.iter().any(|half| half.register == register)
            {
                break;
            }
            let pointer = match halves.iter().find(|half| half.register == register ^ 2) {
                Some(other_half) => other_half.pointer,
                None => pointer_count(&halves),
            };
            halves.push(Half { offset, register, pointer });
        }
        Ok(halves)
    }

    fn point_at_label(&mut self, moves: &[Half], to: u32, target: &Target) -> Result<(), String> {
        if target.palette.is_some() || target.interleaved {
            return Err("`palette` and `interleaved` are for pictures; a label takes `step`".into());
        }
        let is_sprite = family(moves[0].register) == Some(Family::Sprites);
        self.uses_sprites |= is_sprite;
        if is_sprite && target.step.is_none() {
            let empty = self.append(&EMPTY_SPRITE);
            self.point(moves, |sprite| if sprite == 0 { to } else { empty });
            return Ok(());
        }
        // The planes share out the data up to the next label.
        let next = self.assembly.labels().map(|(_, address)| address).find(|&next| next > to);
        let size = next.unwrap_or(self.assembly.end()).saturating_sub(to);
        let step = target.step.unwrap_or(size / pointer_count(moves) / 2 * 2);
        self.point(moves, |plane| to.wrapping_add(plane.wrapping_mul(step)));
        Ok(())
    }

    fn point_at_picture(
        &mut self,
        moves: &[Half],
        picture: &Picture,
        target: &Target,
    ) -> Result<(), String> {
        if family(moves[0].register) != Some(Family::Planes) {
            return Err("only bitplane pointers can point at a picture".into());
        }
        let planes = pointer_count(moves) as usize;
        if picture.width() * picture.height() * planes / 8 > bus::Model::Aga.memory().len() {
            return Err(format!("`{}` is too large for chip RAM, at most 2 MiB", target.to));
        }
        let indexed = picture.reduce(Reduction::to(1 << planes).twelve_bit());
        let start = self.append(&indexed.to_bitplanes(planes, target.interleaved));
        let rows = if target.interleaved { 1 } else { indexed.height };
        let step = target.step.unwrap_or((indexed.row_bytes() * rows) as u32);
        self.point(moves, |plane| start.wrapping_add(plane.wrapping_mul(step)));

        let Some(label) = &target.palette else { return Ok(()) };
        let moves = self.moves_from(self.label(label)?);
        let colours: Vec<_> =
            moves.take_while(|(_, to)| (COLOR00..=COLOR31).contains(to)).collect();
        if colours.is_empty() {
            return Err(format!("`{label}` is not at a MOVE to a colour register"));
        }
        for (offset, register) in colours {
            if let Some(&colour) = indexed.palette.get(usize::from(register - COLOR00) / 2) {
                self.set_value(offset, twelve_bit(colour));
            }
        }
        Ok(())
    }

    fn point(&mut self, moves: &[Half], address_of: impl Fn(u32) -> u32) {
        for half in moves {
            let shift = if half.register & 2 == 0 { 16 } else { 0 };
            self.set_value(half.offset, (address_of(half.pointer) >> shift) as u16);
        }
    }

    fn set_value(&mut self, offset: usize, value: u16) {
        self.bytes[offset + 2..offset + 4].copy_from_slice(&value.to_be_bytes());
    }

    /// Puts data after all else, and returns its address.
    fn append(&mut self, data: &[u8]) -> u32 {
        let origin = self.assembly.origin() as usize;
        let address = (origin + self.bytes.len()).next_multiple_of(ALIGNMENT);
        self.bytes.resize(address - origin, 0);
        self.bytes.extend(data);
        address as u32
    }
}

fn pointer_count(moves: &[Half]) -> u32 {
    moves.iter().map(|half| half.pointer + 1).max().unwrap_or(0)
}
