//! Draws one dial in SVG, as suits the look: a plate, a tile for a cube or a pressed cell, or a round face.

use std::f64::consts::TAU;

use crate::dials::rules::{Definition, Look};
use crate::present::svg::{ACCENT, Anchor, FAINT, GREY, INK, Page, Point, at, text_width};

const LIT: &str = "#fcd34d";
const UNLIT: &str = "#e4e7eb";
const MARKED: &str = "#ffedd5";
/// The share of a circle that a dial with stops sweeps.
const SWEEP_WITH_STOPS: f64 = 0.75;

/// A plate with more holes than this shows only its number.
const MOST_HOLES: u16 = 9;

pub struct Dial<'a> {
    pub definition: &'a Definition,
    /// The dial's index in the state.
    pub number: usize,
    pub position: u16,
    pub centre: Point,
    /// The distance from one centre to the next.
    pub pitch: f64,
    /// Whether the dial is highlighted: changed by the frame's move, to be pressed, or weighted in a proof.
    pub is_marked: bool,
    /// A few characters to show at the dial's corner.
    pub badge: Option<String>,
}

impl Dial<'_> {
    pub fn render(&self, page: &mut Page) {
        match self.definition.look() {
            Look::Lock => self.plate(page),
            _ if self.definition.look() == Look::Cubes || self.definition.has_presses() => self.tile(page),
            _ => self.face(page),
        }
        if let Some(badge) = &self.badge {
            let size = (0.22 * self.pitch).round().max(9.0);
            let width = (text_width(badge, size) + 4.0).max(size + 4.0);
            // A name is too wide for a corner, and stands under its dial.
            let corner = match width > 0.6 * self.pitch {
                true => at(self.centre.x, self.centre.y + 0.6 * self.pitch),
                false => at(self.centre.x + 0.29 * self.pitch, self.centre.y - 0.29 * self.pitch),
            };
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

    fn positions(&self) -> u16 {
        self.definition.positions()[self.number]
    }

    /// Where the dial points, as a share of a full turn past twelve, if it is drawn as an arrow.
    fn bearing(&self) -> Option<f64> {
        let turn = f64::from(self.position) / f64::from(self.positions());
        match self.definition.look() {
            Look::Cubes | Look::Arrows => Some(turn),
            Look::Compass => Some(turn - 0.25),
            _ => None,
        }
    }

    /// Draws the position's symbol, with an arrow's head beyond it if the look has one. A light that is on
    /// gets a dot instead, so that colour is never the only sign.
    fn label(&self, page: &mut Page, largest: f64) {
        if let Some(turn) = self.bearing() {
            // The head has a notch, because a plain triangle seems to point three ways.
            let corners = [(0.0, 0.47), (0.065, 0.24), (0.0, 0.3), (-0.065, 0.24)];
            page.polygon(&corners.map(|(aside, reach)| self.toward(turn + aside, reach)), INK);
        }
        if self.definition.look() != Look::Lights {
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

    /// Draws a lock's plate: a row of holes, and above it the label of the hole that the pin is in.
    fn plate(&self, page: &mut Page) {
        let half = self.pitch / 2.0 - 1.5;
        let corner = at(self.centre.x - half, self.centre.y - 0.6 * half);
        page.rect(corner, 2.0 * half, 1.5 * half, if self.is_marked { MARKED } else { UNLIT });
        self.label(page, 0.32 * self.pitch);
        let holes = Some(self.positions()).filter(|&holes| holes <= MOST_HOLES).unwrap_or(0);
        let gap = 2.0 * half / f64::from(holes + 1);
        for hole in 0..holes {
            let centre = at(corner.x + gap * f64::from(hole + 1), self.centre.y + 0.6 * half);
            let radius = (0.36 * gap).min(0.08 * self.pitch);
            page.circle(centre, radius, if hole == self.position { INK } else { "#fff" }, GREY, 0.5);
        }
    }

    fn face(&self, page: &mut Page) {
        let radius = self.pitch / 2.0 - 2.5;
        let colour = if self.is_marked { ACCENT } else { INK };
        let positions = self.positions();
        let rim = radius / self.pitch;
        if positions == 2 {
            let (edge, thickness) = if self.is_marked { (ACCENT, 2.5) } else { (FAINT, 1.0) };
            page.circle(self.centre, radius, if self.position == 1 { LIT } else { UNLIT }, edge, thickness);
            return self.label(page, 13.0);
        }
        page.circle(self.centre, radius, if self.is_marked { MARKED } else { "#fff" }, colour, 1.2);
        // A clock's hand must point to its hour, with stops or without.
        let is_gauge = self.definition.has_stops() && self.definition.look() != Look::Clocks;
        let turn = |position: u16| match is_gauge {
            true => SWEEP_WITH_STOPS * (f64::from(position) / f64::from(positions - 1) - 0.5),
            false => f64::from(position) / f64::from(positions),
        };
        for tick in 0..if positions <= 24 { positions } else { 1 } {
            let turn = turn(tick) + self.bearing().map_or(0.0, |bearing| bearing - turn(self.position));
            page.line(self.toward(turn, 0.86 * rim), self.toward(turn, rim), GREY, 1.0);
        }
        if self.bearing().is_some() {
            self.label(page, 0.27 * self.pitch);
        } else if self.definition.look() == Look::Clocks {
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
