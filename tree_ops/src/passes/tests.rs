//! The order of the passes follows from their contracts, and the phases keep to themselves.

use std::fs;
use std::path::{Path, PathBuf};

use super::{ORDER, Pass};
use crate::{Fact, Facts};

/// The first contract that an order breaks.
fn check(order: &[&Pass]) -> Result<(), String> {
    let mut holding = Facts::default();
    for Pass { name, contract, .. } in order {
        if let Some(fact) = contract.requires.iter().find(|&&fact| !holding.contains(fact)) {
            return Err(format!("`{name}` requires {fact:?}, which no earlier pass establishes"));
        }
        let mut too_early = contract.precedes.iter().chain([&contract.establishes]);
        if let Some(fact) = too_early.find(|&&fact| holding.contains(fact)) {
            return Err(format!("`{name}` comes after the pass that establishes {fact:?}"));
        }
        holding = holding.with(contract.establishes);
    }
    match Fact::ALL.iter().find(|&&fact| !holding.contains(fact)) {
        Some(fact) => Err(format!("no pass establishes {fact:?}")),
        None => Ok(()),
    }
}

#[test]
fn the_order_keeps_every_contract() {
    assert_eq!(check(&ORDER.iter().collect::<Vec<_>>()), Ok(()));
}

#[test]
fn swapping_two_dependent_passes_breaks_a_contract() {
    let mut swaps = 0;
    for (at, early) in ORDER.iter().enumerate() {
        for (later, late) in ORDER.iter().enumerate().skip(at + 1) {
            if late.contract.requires.contains(&early.contract.establishes)
                || early.contract.precedes.contains(&late.contract.establishes)
            {
                let mut order: Vec<&Pass> = ORDER.iter().collect();
                order.swap(at, later);
                assert!(check(&order).is_err(), "`{}` and `{}`", early.name, late.name);
                swaps += 1;
            }
        }
    }
    assert!(swaps > ORDER.len());
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

#[test]
fn no_phase_imports_another() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for path in files_in(&source).iter().filter(|path| !path.ends_with("tests.rs")) {
        let text = fs::read_to_string(path).unwrap();
        let is_phase =
            path.ends_with("mod.rs") && path.ancestors().nth(2) == Some(&source.join("passes"));
        let reaches_out = text.contains("crate::passes")
            || text.contains("super::super")
            || is_phase && text.contains("super::");
        assert!(!reaches_out, "{} names something of another phase", path.display());
    }
}
