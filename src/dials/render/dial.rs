//! One dial in SVG: a tile where cells are pressed, and otherwise a round face.

use std::f64::consts::TAU;

use crate::dials::Definition;
use crate::render::svg::{ACCENT, Anchor, FAINT, GREY, INK, Page, Point, at, text_width};

const LIT: &str = "#fcd34d";
const UNLIT: &str = "#e4e7eb";
const MARKED: &str = "#ffedd5";
/// The share of a circle that a dial with stops sweeps.
const SWEEP_WITH_STOPS: f64 = 0.75;

pub struct Dial<'a> {
    pub definition: &'a Definition,
    pub number: usize,
    pub position: u16,
    pub centre: Point,
    /// The distance from one centre to the next.
    pub pitch: f64,
    pub is_marked: bool,
    /// A few characters at its corner.
    pub badge: Option<String>,
}

impl Dial<'_> {
    pub fn render(&self, page: &mut Page) {
        if self.definition.has_presses() {
            self.tile(page)
        } else {
            self.face(page)
        }
        if let Some(badge) = &self.badge {
            let size = (0.22 * self.pitch).round().max(9.0);
            let corner = at(self.centre.x + 0.29 * self.pitch, self.centre.y - 0.29 * self.pitch);
            let width = (text_width(badge, size) + 4.0).max(size + 4.0);
            let height = size + 4.0;
            page.rect(
                at(corner.x - width / 2.0, corner.y - height / 2.0),
                width,
                height,
                if self.is_marked { ACCENT } else { GREY },
            );
            page.text(at(corner.x, corner.y + 0.36 * size), Anchor::Middle, size, "#fff", badge);
        }
    }

    /// The point at a share of a full turn past twelve, and at a share of the pitch from the centre.
    fn toward(&self, turn: f64, reach: f64) -> Point {
        let (sine, cosine) = libm::sincos(TAU * turn);
        at(self.centre.x + reach * self.pitch * sine, self.centre.y - reach * self.pitch * cosine)
    }

    /// A dot for a light that is on, so that colour is never the only sign; or else the position's symbol.
    fn label(&self, page: &mut Page, largest: f64) {
        if !self.definition.has_lights() {
            let symbol = self.definition.label(self.position);
            let size = largest.min(0.62 * self.pitch / text_width(&symbol, 1.0)).round().max(1.0);
            page.text(at(self.centre.x, self.centre.y + 0.36 * size), Anchor::Middle, size, INK, &symbol);
        } else if self.position == 1 {
            page.circle(self.centre, 0.08 * self.pitch, INK, "none", 0.0);
        }
    }

    fn tile(&self, page: &mut Page) {
        let fill = if self.position == 0 { UNLIT } else { LIT };
        let half = self.pitch / 2.0 - 1.5;
        if self.definition.is_staggered() {
            page.polygon(
                &[0.0, 1.0, 2.0, 3.0, 4.0, 5.0].map(|corner| self.toward(corner / 6.0, 0.545)),
                fill,
            );
        } else {
            page.rect(at(self.centre.x - half, self.centre.y - half), 2.0 * half, 2.0 * half, fill);
        }
        if self.is_marked {
            page.circle(self.centre, 0.3 * self.pitch, "none", ACCENT, 3.0);
        }
        self.label(page, 0.32 * self.pitch);
    }

    fn face(&self, page: &mut Page) {
        let radius = self.pitch / 2.0 - 2.5;
        let colour = if self.is_marked { ACCENT } else { INK };
        let positions = self.definition.positions()[self.number];
        let rim = radius / self.pitch;
        if positions == 2 {
            let (edge, thickness) = if self.is_marked { (ACCENT, 2.5) } else { (FAINT, 1.0) };
            page.circle(self.centre, radius, if self.position == 1 { LIT } else { UNLIT }, edge, thickness);
            return self.label(page, 13.0);
        }
        page.circle(self.centre, radius, if self.is_marked { MARKED } else { "#fff" }, colour, 1.2);
        let turn = |position: u16| match self.definition.has_stops() {
            true => SWEEP_WITH_STOPS * (f64::from(position) / f64::from(positions - 1) - 0.5),
            false => f64::from(position) / f64::from(positions),
        };
        for tick in 0..if positions <= 24 { positions } else { 1 } {
            page.line(self.toward(turn(tick), 0.86 * rim), self.toward(turn(tick), rim), GREY, 1.0);
        }
        if self.definition.has_clock_notation() {
            page.line(self.centre, self.toward(turn(self.position), 0.72 * rim), colour, 2.5);
            page.circle(self.centre, 2.5, colour, colour, 1.0);
        } else {
            page.line(
                self.toward(turn(self.position), 0.62 * rim),
                self.toward(turn(self.position), 0.95 * rim),
                colour,
                2.5,
            );
            self.label(page, 0.27 * self.pitch);
        }
    }
}
