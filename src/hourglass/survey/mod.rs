//! Questions about many puzzles at once: histograms of lengths (`stats`), random draws (`pick`), and the
//! times that glasses measure with no setup (`times`).

mod pick;
mod stats;
pub mod times;
