//! Labels, constants and the names of registers.

use std::borrow::Cow;
use std::cell::Cell;
use std::collections::{HashMap, HashSet};

use crate::diagnostic::Fault;
use crate::text::source::Location;
use crate::value::Value;
use crate::{limit, system};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// With its section.
    Label(usize),
    Constant,
    /// Made by `set`, and so free to change.
    Variable,
    /// Made by `equr`. Its value is the register's number.
    Register,
    /// Made by `reg`. Its value has a bit for each register.
    RegisterList,
}

pub struct Symbol {
    pub name: String,
    pub kind: Kind,
    /// `None` while its expression has a fault.
    pub value: Option<Value>,
    /// `None` for a name from the options.
    pub location: Option<Location>,
}

/// One pass's definitions.
#[derive(Default)]
struct Table {
    /// In the source's order.
    symbols: Vec<Symbol>,
    /// The symbols that are spelt alike but for their case, by the name in lower case.
    spellings: HashMap<String, Vec<usize>>,
    /// Every part of every operand might be a register's name, but few sources give any.
    names_registers: bool,
}

impl Table {
    fn spelt_like<'a>(&'a self, lower_case: &str) -> impl Iterator<Item = &'a Symbol> + use<'a> {
        self.spellings.get(lower_case).into_iter().flatten().map(|&index| &self.symbols[index])
    }

    fn exactly(&self, name: &str) -> Option<&Symbol> {
        self.spelt_like(&name.to_ascii_lowercase()).find(|symbol| symbol.name == name)
    }
}

#[derive(Default)]
pub struct Symbols {
    current: Table,
    previous: Table,
    /// What local names belong to: the last global label.
    scope: String,
    outer_scopes: Vec<String>,
    scopes_opened: usize,
    imports: HashSet<String>,
    /// An earlier pass found a name only in another case, so the source is for an assembler that
    /// ignores case. Then `set` and `ifd` do too.
    pub mixes_case: bool,
    found_in_other_case: Cell<bool>,
    /// The source asked for `hardware/custom.i`, so its `color` is not the source's own `Color`.
    pub includes_hardware: bool,
    /// The source asked for an include of the operating system's that is not here.
    pub includes_system: bool,
}

fn is_local(name: &str) -> bool {
    name.starts_with('.') || name.ends_with('$')
}

impl Symbols {
    pub fn next_pass(self) -> Self {
        let mixes_case = self.has_mixed_case();
        Symbols { previous: self.current, mixes_case, ..Symbols::default() }
    }

    /// In the first pass the exact spelling may be yet to come.
    fn has_mixed_case(&self) -> bool {
        self.mixes_case || self.found_in_other_case.get() && !self.previous.symbols.is_empty()
    }

    /// The name in full: `.loop` after the label `bars` is `bars.loop`, as is `bars\.loop`.
    fn qualify<'a>(&self, name: &'a str) -> Cow<'a, str> {
        let (scope, local) = match name.split_once('\\') {
            Some(parts) => parts,
            None if is_local(name) => (self.scope.as_str(), name),
            None => return name.into(),
        };
        format!("{scope}.{}", local.strip_prefix('.').unwrap_or(local)).into()
    }

    pub fn define(
        &mut self,
        name: &str,
        kind: Kind,
        value: Option<Value>,
        location: Option<&Location>,
    ) -> Result<(), Fault> {
        if name.len() > limit::NAME_BYTES {
            let limit = limit::NAME_BYTES;
            return Fault::mistake(format!("the name is too long: the limit is {limit}"));
        }
        if self.current.symbols.len() >= limit::NAMES {
            return Fault::fatal(format!("too many names: the limit is {}", limit::NAMES));
        }
        let full_name = self.qualify(name);
        if matches!(kind, Kind::Label(_)) && !is_local(name) {
            name.clone_into(&mut self.scope);
        }
        let Table { symbols, spellings, names_registers } = &mut self.current;
        *names_registers |= matches!(kind, Kind::Register | Kind::RegisterList);
        let spellings = spellings.entry(full_name.to_ascii_lowercase()).or_default();
        let same = spellings.iter().copied().find(|&index| {
            let old = &symbols[index];
            old.name == full_name || self.mixes_case && [old.kind, kind] == [Kind::Variable; 2]
        });
        let Some(old) = same.map(|index| &mut symbols[index]) else {
            spellings.push(symbols.len());
            symbols.push(Symbol {
                name: full_name.into(),
                kind,
                value,
                location: location.cloned(),
            });
            return Ok(());
        };
        match (kind, &old.location) {
            (Kind::Variable | Kind::Register | Kind::RegisterList, _) if old.kind == kind => {}
            // Two include files may both name a register.
            (Kind::Constant, _) if old.kind == kind && old.value == value => {}
            (_, Some(place)) => {
                return Fault::mistake(format!("`{name}` is already defined at {place}"));
            }
            (_, None) => {
                return Fault::mistake(format!(
                    "`{name}` is already defined from outside: put this line in `ifnd {name}`"
                ));
            }
        }
        old.value = value;
        Ok(())
    }

    /// Moves the labels that stand just before a byte of padding to its other side.
    pub fn move_labels_past(&mut self, padding: Value, since: usize) {
        for symbol in self.current.symbols.iter_mut().skip(since) {
            if matches!(symbol.kind, Kind::Label(_)) && symbol.value == Some(padding) {
                symbol.value = Some(padding + Value::from(1));
            }
        }
    }

    /// vasm minds letter case and AsmOne does not, so an exact match is best and any will do.
    /// The flag says whether the match is exact.
    fn find(&self, name: &str) -> Option<(&Symbol, bool)> {
        let full_name = self.qualify(name);
        let lower_case = full_name.to_ascii_lowercase();
        let spellings = |table| Table::spelt_like(table, &lower_case);
        let exact = |table| spellings(table).find(|symbol| symbol.name == full_name);
        let is_variable = |symbol: &&Symbol| symbol.kind == Kind::Variable;
        let symbol = exact(&self.current).or_else(|| {
            let ahead = exact(&self.previous);
            // In `n set n+1` after `N set 0`, the `n` is not the one that the line defines.
            let variable = spellings(&self.current).find(is_variable);
            variable.filter(|_| ahead.as_ref().is_some_and(is_variable)).or(ahead)
        });
        let symbol = symbol.or_else(|| {
            let other = spellings(&self.current).chain(spellings(&self.previous)).next()?;
            (!self.includes_hardware || system::hardware_value(name).is_none()).then_some(other)
        })?;
        Some((symbol, symbol.name == full_name))
    }

    pub fn value(&self, name: &str) -> Result<Value, Fault> {
        let Some((symbol, is_exact)) = self.find(name) else {
            let value = system::value(name, self.includes_system);
            return value.map(Value::from).ok_or_else(|| Fault::Undefined(name.into()));
        };
        if symbol.kind == Kind::Register {
            return Fault::mistake(format!("`{name}` is a register, where a value is needed"));
        }
        self.found_in_other_case.update(|found| found || !is_exact);
        symbol.value.ok_or_else(|| Fault::Valueless(name.into()))
    }

    /// The value of a name that `equr` or `reg` made.
    pub fn registers(&self, name: &str, kind: Kind) -> Option<u16> {
        if !self.current.names_registers && !self.previous.names_registers {
            return None;
        }
        let (symbol, _) = self.find(name).filter(|(symbol, _)| symbol.kind == kind)?;
        Some(symbol.value?.number as u16)
    }

    /// Whether the source defines this name anywhere.
    pub fn is_own(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    /// Whether the source has defined this name by now.
    pub fn is_defined(&self, name: &str) -> bool {
        let full_name = self.qualify(name);
        let mut spellings = self.current.spelt_like(&full_name.to_ascii_lowercase());
        spellings.any(|symbol| self.mixes_case || symbol.name == full_name)
    }

    pub fn open_scope(&mut self) {
        self.scopes_opened += 1;
        let inner = format!("{:.200}#{}", self.scope, self.scopes_opened);
        self.outer_scopes.push(std::mem::replace(&mut self.scope, inner));
    }

    pub fn close_scope(&mut self) {
        self.scope = self.outer_scopes.pop().unwrap_or_default();
    }

    /// Notes a name that a linker would supply.
    pub fn import(&mut self, name: &str) {
        self.imports.insert(name.to_owned());
    }

    pub fn is_imported(&self, name: &str) -> bool {
        self.imports.contains(name)
    }

    /// Every definition of this pass, in the source's order.
    pub fn all(&self) -> &[Symbol] {
        &self.current.symbols
    }

    pub fn has_settled(&self) -> bool {
        self.mixes_case == self.has_mixed_case() && self.first_change().is_none()
    }

    /// The first symbol to which the last pass gave another value, or none.
    pub fn first_change(&self) -> Option<&Symbol> {
        let differs = |symbol: &Symbol, other: &Table| {
            other.exactly(&symbol.name).is_none_or(|other| other.value != symbol.value)
        };
        let changed = self.current.symbols.iter().find(|symbol| differs(symbol, &self.previous));
        changed.or_else(|| self.previous.symbols.iter().find(|it| differs(it, &self.current)))
    }

    /// The end of a message about an unknown name, with the nearest known one.
    pub fn suggest(&self, name: &str) -> String {
        let own = self.all().iter().map(|Symbol { name: own, .. }| match own.rfind('.') {
            Some(dot) if is_local(name) => &own[dot..],
            _ => own,
        });
        let predefined = system::names(self.includes_system);
        bus::suggestion(name, own.filter(|&own| own != name).chain(predefined))
    }
}
