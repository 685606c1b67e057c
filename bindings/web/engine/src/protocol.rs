//! Writes the page's `protocol.ts`, and fails if it was out of date.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

use crate::{Refusal, Reply, Request};

/// The TypeScript declarations of the visited types and of all that they refer to, by name.
#[derive(Default)]
struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let config = Config::new().with_large_int("number");
        // Only a declared type has a path.
        if T::output_path().is_some() && self.0.insert(T::ident(&config), T::decl(&config)).is_none() {
            T::visit_dependencies(self);
        }
    }
}

#[test]
fn the_pages_types_are_the_engines() {
    let mut declarations = Declarations::default();
    declarations.visit::<Request>();
    declarations.visit::<Reply>();
    declarations.visit::<Refusal>();
    let types =
        declarations.0.values().map(|declaration| format!("\nexport {}\n", declaration.replace(" \n", "\n")));
    let generated = String::from("// Generated from engine/src by `cargo test`. Do not edit.\n")
        + &String::from_iter(types);
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../src/engine/protocol.ts");
    if std::fs::read_to_string(path).ok().as_ref() != Some(&generated) {
        std::fs::write(path, generated).unwrap();
        panic!("protocol.ts was out of date, and has been written again");
    }
}
