use std::io::Cursor;

use super::Table;
use super::blueprint::Blueprint;
use super::generate::generate;
use super::verify::verify;
use crate::dials::Definition;
use crate::progress::Meter;
use crate::store::Reader;

/// Their axes rotate a row within words, by whole words and across words.
#[test]
fn every_instruction_set_writes_the_same_sound_table() {
    for (grid, positions) in [([3, 7], 2), ([2, 7], 3), ([3, 3], 6)] {
        let text =
            format!("name = 'own'\ngrid = {grid:?}\npositions = {positions}\npress = ['.#.', '###', '.#.']");
        let definition = Definition::from_toml(&text, "own.toml").unwrap();
        let mut tables = crate::levels().into_iter().map(|level| {
            let mut bytes = Vec::new();
            generate(
                &Blueprint::of(&definition).unwrap(),
                &definition,
                level,
                Cursor::new(&mut bytes),
                &mut Meter::default(),
            )
            .unwrap();
            bytes
        });
        let first = tables.next().unwrap();
        assert!(tables.all(|bytes| bytes == first));
        verify(&Table::new(Reader::new(first).unwrap()).unwrap(), &mut Meter::default()).unwrap();
    }
}
