//! Labels and constants.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use super::diagnostic::Fault;
use super::{Location, limit, predefined};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Label,
    Constant,
    /// Made by `set`, and so free to change.
    Variable,
}

pub struct Symbol {
    pub kind: Kind,
    /// `None` while its expression has a fault.
    pub value: Option<i32>,
    pub location: Location,
    /// How many names were defined before it.
    pub order: usize,
}

/// One pass's definitions.
#[derive(Default)]
struct Table {
    symbols: HashMap<String, Symbol>,
    /// The first spelling of each name, by its lower case.
    spellings: HashMap<String, String>,
}

impl Table {
    fn in_any_case(&self, name: &str) -> Option<&Symbol> {
        self.symbols.get(self.spellings.get(&name.to_ascii_lowercase())?)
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
    /// The source asked for `hardware/custom.i`, so its `color` is not the source's own `Color`.
    pub includes_hardware: bool,
}

fn is_local(name: &str) -> bool {
    name.starts_with('.') || name.ends_with('$')
}

impl Symbols {
    pub fn next_pass(self) -> Self {
        Symbols { previous: self.current, ..Symbols::default() }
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
        value: Option<i32>,
        location: &Location,
    ) -> Result<(), Fault> {
        const LONGEST_NAME: usize = 255;
        if name.len() > LONGEST_NAME {
            return Fault::mistake(format!("the name is too long: the limit is {LONGEST_NAME}"));
        }
        if self.current.symbols.len() >= limit::NAMES {
            return Fault::fatal(format!("too many names: the limit is {}", limit::NAMES));
        }
        let full_name = self.qualify(name);
        if kind == Kind::Label && !is_local(name) {
            name.clone_into(&mut self.scope);
        }
        let table = &mut self.current;
        match table.symbols.get_mut(&*full_name) {
            Some(old) if old.kind == Kind::Variable && kind == Kind::Variable => old.value = value,
            // Two include files may both name a register.
            Some(old) if old.kind == Kind::Constant && kind == old.kind && old.value == value => {}
            Some(old) => {
                return Fault::mistake(format!("`{name}` is already defined at {}", old.location));
            }
            None => {
                let (location, order) = (location.clone(), table.symbols.len());
                let spelling = table.spellings.entry(full_name.to_ascii_lowercase());
                spelling.or_insert_with(|| full_name.to_string());
                table.symbols.insert(full_name.into(), Symbol { kind, value, location, order });
            }
        }
        Ok(())
    }

    /// vasm minds letter case and AsmOne does not, so an exact match is best and any will do.
    pub fn value(&self, name: &str) -> Result<i32, Fault> {
        let full_name = self.qualify(name);
        let tables = [&self.current, &self.previous];
        let exact = tables.iter().find_map(|table| table.symbols.get(&*full_name));
        let symbol = exact.or_else(|| {
            let is_hardware = self.includes_hardware && predefined::value(name).is_some();
            tables.iter().find_map(|table| table.in_any_case(&full_name)).filter(|_| !is_hardware)
        });
        match symbol {
            Some(symbol) => symbol.value.ok_or_else(|| Fault::Valueless(name.into())),
            None => predefined::value(name).ok_or_else(|| Fault::Undefined(name.into())),
        }
    }

    /// Whether the source has defined exactly this name by now.
    pub fn is_defined(&self, name: &str) -> bool {
        self.current.symbols.contains_key(&*self.qualify(name))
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
    pub fn all(&self) -> Vec<(&str, &Symbol)> {
        let mut all: Vec<_> = self.current.symbols.iter().map(|(n, s)| (n.as_str(), s)).collect();
        all.sort_by_key(|(_, symbol)| symbol.order);
        all
    }

    /// The first symbol to which the last pass gave another value, or none.
    pub fn first_change(&self) -> Option<(&str, &Symbol)> {
        let [now, before] = [&self.current.symbols, &self.previous.symbols];
        let differs =
            |name: &str| now.get(name).map(|s| s.value) != before.get(name).map(|s| s.value);
        let changes = now.iter().chain(before).filter(|(name, _)| differs(name));
        changes.map(|(name, symbol)| (name.as_str(), symbol)).min_by_key(|&(n, s)| (s.order, n))
    }

    pub fn suggest(&self, name: &str) -> String {
        let own = self.all().into_iter().map(|(own, _)| match own.rfind('.') {
            Some(dot) if is_local(name) => &own[dot..],
            _ => own,
        });
        bus::suggestion(name, own.filter(|&own| own != name).chain(predefined::names()))
    }
}
