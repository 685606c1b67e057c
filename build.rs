//! Checks each `data/*.toml` with the library's own parser and embeds it, already parsed, so that a faulty
//! definition fails the build and a query of a built-in puzzle never parses TOML.
#![allow(dead_code, unused_imports, reason = "the library's modules hold more than this script calls")]

#[path = "src/store/codec.rs"]
mod codec;
#[path = "src/dials"]
mod dials {
    pub mod rules;
    pub mod notation {
        pub mod counting;
        pub mod cubers;
        pub mod names;
        pub mod script;
        pub mod state;
        pub mod definition {
            pub mod changes;
            mod drawings;
            mod edges;
            pub mod file;
            mod moves;
            mod schema;
        }
    }
}
#[path = "src/error.rs"]
mod error;
#[path = "src/limits.rs"]
mod limits;
#[path = "src/primes.rs"]
mod primes;
#[path = "src/remedy.rs"]
mod remedy;
#[path = "src/text/mod.rs"]
mod text;

use std::{env, fmt::Write, fs, path::Path, process::ExitCode};

/// Writes `built_in.rs`, which lists each puzzle's name, its `about` and its encoded spec.
fn build_in() -> Result<(), Box<dyn std::error::Error>> {
    let mut names = Vec::new();
    for entry in fs::read_dir("data")? {
        let file = entry?.file_name();
        names.extend(file.to_string_lossy().strip_suffix(".toml").map(String::from));
    }
    names.sort();

    let mut source = String::from("&[\n");
    for name in names {
        let path = format!("data/{name}.toml");
        let parsed = dials::rules::Definition::from_toml(&fs::read_to_string(&path)?, &path)?;
        if parsed.name() != name {
            return Err(format!("{path}: the puzzle must be named \"{name}\", as its file is").into());
        }
        let mut bytes = Vec::new();
        codec::append(&mut bytes, &*parsed.spec);
        let about = parsed
            .spec
            .about
            .as_ref()
            .ok_or_else(|| format!("{path}: a built-in puzzle needs an `about`"))?;
        writeln!(source, "BuiltIn {{ name: {name:?}, about: {about:?}, spec: &{bytes:?} }},")?;
    }
    source.push(']');
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("built_in.rs"), source)?)
}

fn main() -> ExitCode {
    println!("cargo::rerun-if-changed=data");
    match build_in() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
