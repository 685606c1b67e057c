//! Text for people.

use super::{Content, Format};

pub struct Text;

impl Format for Text {
    fn append(content: &impl Content, out: &mut Vec<u8>) {
        content.words(out);
    }
}
