//! Files in other encodings than UTF-8: read as `--encoding` says, and never garbled in silence.

use crate::support::{Outcome, Sandbox};

fn batch(flags: &str, rows: impl AsRef<[u8]>) -> Outcome {
    Sandbox::new().feed(&format!("puzq hourglass --batch -{flags}"), rows)
}

#[test]
fn a_name_is_read_in_the_encoding_that_is_given_or_its_row_is_refused() {
    for (label, bytes, name) in [
        ("windows-1251", &b"\xcb\xf3\xed\xe0"[..], "Луна"),
        ("Shift-JIS", b"\x83\x5c\x95\x5c", "ソ表"),
        ("latin1", b"caf\xe9", "café"),
    ] {
        let file = [b"name,x,y,z\n", bytes, b",4,7,9\nAnn,4,7,9\n"].concat();
        assert_eq!(batch(&format!(" --json --encoding {label}"), &file).objects(0)[0]["name"], name);
        for flags in [" --json", " --format csv", " --sheet sheet.html"] {
            assert!(batch(flags, &file).says(2, &["line 2", "--encoding"]).contains("start AB 4"));
        }
        assert_eq!(batch("", &file).exits(0).lines().count(), 2);
    }
}

#[test]
fn other_bytes_matter_only_where_they_are_read_or_written() {
    let (notes, heading) = (b"notes,x,y,z\ncaf\xe9,4,7,9\n", b"Gr\xf6\xdfe,x,y,z\n1,4,7,9\n");
    for file in [&notes[..], heading, b"R\xe4tsel\n# caf\xe9\n4 7 9 # caf\xe9\n"] {
        assert_eq!(batch(" --json", file).json(0)["status"], "solved");
    }
    batch(" --json --keep", notes).says(2, &["line 2", "--encoding"]);
    assert_eq!(batch(" --format csv --keep", heading).says(2, &["line 1", "--encoding"]), "");
    for file in [
        &b"4\xa07 9\n"[..],
        b"x,y,z,depth\xa0\n4,7,9,1\n",
        b"\xd6\xe5\xeb\xfc,\xc0,\xc1\n9,4,7\n",
        b"4\0 \x001\x007\0\n\0",
    ] {
        assert!(!batch("", file).says(2, &["--encoding"]).contains("start"));
    }
    Sandbox::new().feed("puzq clocks", b"330\xa0222\xa0212").says(2, &["--encoding"]);
    assert_eq!(
        Sandbox::new().feed("puzq clocks --encoding latin1", b"330\xa0222\xa0212").exits(0),
        "4 5 8 9\n"
    );
    batch(" --json --encoding shift-jis", b"name,x,y,z\n\x83,4,7,9\n").says(2, &["--encoding"]);
}

#[test]
fn a_byte_order_mark_overrules_the_flag_and_a_real_replacement_character_is_text() {
    let file = "\u{feff}name,x,y,z\né,4,7,9\n";
    for bytes in [file.into(), Vec::from_iter(file.encode_utf16().flat_map(u16::to_be_bytes))] {
        assert_eq!(batch(" --json --encoding windows-1251", bytes).json(0)["name"], "é");
    }
    assert_eq!(batch(" --json", "name,x,y,z\n\u{fffd},4,7,9\n").json(0)["name"], "\u{fffd}");
}

#[test]
fn an_answer_with_other_bytes_is_invalid() {
    let verdict = batch("", b"x,y,z,answer\n4,6,9,impossible: caf\xe9\n").exits(0);
    assert!(verdict.starts_with("invalid") && verdict.contains("--encoding"), "{verdict}");
}

#[test]
fn a_definition_opens_whatever_bytes_its_comments_have() {
    let sandbox = Sandbox::new();
    let rules = b"# caf\xe9\nname = 'a'\ndials = 1\nmove = [{ name = 'm', dials = 'A' }]\n";
    sandbox.write("a.toml", [&rules[..], b"positions = 2"].concat());
    assert_eq!(sandbox.run("puzq dials a.toml 1").exits(0), "m\n");
    sandbox.write("a.toml", [&rules[..], b"symbols = '.\xd7'"].concat());
    sandbox.run("puzq dials a.toml .").says(2, &["UTF-8"]);
}
