//! The blitter's logic function as a formula.

use std::cmp::Reverse;

/// Each source's name and truth table: the minterm byte that copies it.
const SOURCES: [(&str, u8); 3] = [("A", 0xf0), ("B", 0xcc), ("C", 0xaa)];

/// A short formula for a minterm byte, in `&`, `|`, `^` and `~` with C's precedence.
///
/// ```
/// assert_eq!(rasterbox_copper::minterm_formula(0xca), "A&B | ~A&C");
/// assert_eq!(rasterbox_copper::minterm_formula(0x5a), "A ^ C");
/// ```
pub fn minterm_formula(minterm: u8) -> String {
    match minterm {
        0x00 => "0".into(),
        0xff => "1".into(),
        _ => exclusive_or(minterm).unwrap_or_else(|| sum_of_products(minterm)),
    }
}

fn exclusive_or(minterm: u8) -> Option<String> {
    let [a, b, c] = SOURCES;
    [&[a, b][..], &[a, c], &[b, c], &[a, b, c]].into_iter().find_map(|sources| {
        let table = sources.iter().fold(0, |table, source| table ^ source.1);
        let formula = sources.iter().map(|source| source.0).collect::<Vec<_>>().join(" ^ ");
        match table ^ minterm {
            0x00 => Some(formula),
            0xff => Some(format!("~({formula})")),
            _ => None,
        }
    })
}

/// Covers the minterm's bits with products, taking next whichever covers the most that are left.
fn sum_of_products(minterm: u8) -> String {
    let mut products = products();
    products.retain(|(_, table)| table & !minterm == 0);
    let (mut left, mut chosen) = (minterm, Vec::new());
    while let Some((factors, table)) = products
        .iter()
        .filter(|(_, table)| table & left != 0)
        .min_by_key(|(factors, table)| (Reverse((table & left).count_ones()), factors.len()))
    {
        chosen.push((factors.join("&"), *table));
        left &= !table;
    }
    // Later products may have covered all that an earlier one did.
    for index in (0..chosen.len()).rev() {
        let others = chosen.iter().enumerate().filter(|&(other, _)| other != index);
        if others.fold(0, |covered, (_, (_, table))| covered | table) == minterm {
            chosen.remove(index);
        }
    }
    chosen.into_iter().map(|(formula, _)| formula).collect::<Vec<_>>().join(" | ")
}

/// All 27 ways to AND the sources, each being plain, inverted or absent, with their truth tables.
fn products() -> Vec<(Vec<String>, u8)> {
    let mut products = vec![(Vec::new(), 0xff)];
    for (name, source) in SOURCES {
        let extend = |(factors, table): (Vec<String>, u8)| {
            let with = |factor: String| [&factors[..], &[factor]].concat();
            let (plain, inverted) = (with(name.into()), with(format!("~{name}")));
            [(plain, table & source), (inverted, table & !source), (factors, table)]
        };
        products = products.into_iter().flat_map(extend).collect();
    }
    products
}
