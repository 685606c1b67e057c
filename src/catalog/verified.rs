//! What verifying a table gives back.

use std::path::Path;

use super::TableInfo;
use crate::error::Result;
use crate::proved::{Proved, Scrutiny};
use crate::{Progress, Tables};

/// A sound table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verified {
    /// The table.
    pub table: TableInfo,
    /// What has been proved of its answers.
    pub proved: Proved,
}

/// A sound table, with what has been proved in words.
pub struct Proof {
    /// The table.
    pub table: TableInfo,
    /// What has been proved of its answers.
    pub proved: String,
}

impl Tables {
    /// Verifies a table, and says in words what has been proved.
    #[deprecated(note = "use `examine`")]
    pub fn prove(&self, path: &Path, progress: impl FnMut(Progress)) -> Result<Proof> {
        let Verified { table, proved } = self.examine(path, Scrutiny::Usual, progress)?;
        Ok(Proof { table, proved: proved.to_string() })
    }
}
