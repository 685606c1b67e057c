//! Tests of the public interface: the library, the two binaries and the manual.

mod batches;
mod boards;
mod cubers;
mod damage;
mod definitions;
mod dials;
#[cfg(unix)]
mod docs;
mod doubts;
mod drawing;
mod edge_lists;
mod encodings;
mod exploring;
mod forgeries;
mod format;
mod grading;
mod graphs;
mod hard;
mod hourglass;
mod input;
#[cfg(unix)]
mod interrupts;
mod invariants;
#[cfg(unix)]
mod judges;
mod large;
mod limits;
mod locks;
mod openings;
mod own_rules;
mod owners;
mod pictures;
mod puzgen;
mod queries;
mod reasons;
mod rulebook;
mod sets;
mod sizes;
mod support;
mod units;
mod words;
mod worksheets;
