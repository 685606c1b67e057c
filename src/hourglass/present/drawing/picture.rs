//! Each glass's sand over time as SVG, with the flips, the setup and the timed span marked.

use super::{Content, Measure, Slot, lay_out, time_labels};
use crate::hourglass::rules::sand::letter;
use crate::hourglass::rules::{Plan, Puzzle, Unit};
use crate::present::svg::{ACCENT, Anchor, FAINT, GREY, INK, MARGIN, Page, at, headed, text_width};

const MEASURE: Measure = Measure { band: 760.0, character: 7.0 };
/// The height of a lane: the strip that shows one glass's sand.
const LANE: f64 = 48.0;
/// The room above a lane, for the marks of its flips.
const HEADROOM: f64 = 18.0;
const SMALL: f64 = 11.0;
const SAND: &str = "#f0b429";
const TIMED: &str = "#2f6fb3";
const TIMED_TINT: &str = "#e8f1fb";
const SETUP_TINT: &str = "#f3f4f6";

pub fn render(puzzle: &Puzzle, plans: &[Plan], heading: Option<&str>) -> String {
    let mut page = Page::default();
    let capacities = puzzle.glasses().minutes();
    let unit = puzzle.glasses().unit();
    let title = headed(heading, &puzzle.to_string());
    let gutter =
        capacities.iter().map(|minutes| text_width(&unit.in_short(minutes), SMALL)).fold(0.0, f64::max);
    let left = MARGIN + gutter + 12.0;
    let mut top = 58.0;
    page.text(at(MARGIN, 34.0), Anchor::Start, 18.0, INK, &title);
    let legend = format!(
        "The sand on top of each glass. A triangle is a flip. The bar shows each wait, and under it is the time in {}s.",
        unit.noun()
    );
    page.text(at(MARGIN, 54.0), Anchor::Start, 12.0, GREY, &legend);
    for plan in plans {
        page.text(at(MARGIN, top + 26.0), Anchor::Start, 14.0, INK, &plan.cost().in_words(unit));
        top += 36.0;
        for slots in lay_out(capacities, plan, &MEASURE) {
            top = Band { page: &mut page, capacities, unit, slots: &slots, left, top }.render();
        }
    }
    page.finish(&title, at(left + MEASURE.band, top - 12.0))
}

struct Band<'a> {
    page: &'a mut Page,
    capacities: &'a [u64],
    unit: Unit,
    slots: &'a [Slot],
    left: f64,
    top: f64,
}

impl Band<'_> {
    /// The line that a glass's sand stands on.
    fn floor(&self, glass: usize) -> f64 {
        self.top + 16.0 + (glass + 1) as f64 * (HEADROOM + LANE)
    }

    /// Draws the band, and returns where the next may start.
    fn render(mut self) -> f64 {
        let bar = self.floor(self.capacities.len() - 1) + 8.0;
        for span in self.slots.chunk_by(|one, next| one.timed == next.timed) {
            let from = self.left + span[0].left;
            let width = span.iter().map(|slot| slot.width).sum();
            let (name, tint, colour) =
                if span[0].timed { ("timed", TIMED_TINT, TIMED) } else { ("setup", SETUP_TINT, GREY) };
            self.page.rect(at(from, self.top), width, bar + 18.0 - self.top, tint);
            if text_width(name, SMALL) < width {
                self.page.text(at(from + width / 2.0, self.top + 13.0), Anchor::Middle, SMALL, colour, name);
            }
            for slot in span {
                self.page.rect(at(self.left + slot.left + 0.5, bar), slot.width - 1.0, 18.0, colour);
                let label = if let Content::Wait(wait) = &slot.content {
                    wait.minutes.to_string()
                } else {
                    "…".into()
                };
                self.page.text(
                    at(self.left + slot.left + slot.width / 2.0, bar + 13.0),
                    Anchor::Middle,
                    SMALL,
                    "#fff",
                    &label,
                );
            }
        }
        (0..self.capacities.len()).for_each(|glass| self.lane(glass));
        for (place, label) in time_labels(self.slots, |label| text_width(label, SMALL) + 6.0) {
            self.page.text(at(self.left + place, bar + 32.0), Anchor::Middle, SMALL, INK, &label);
        }
        bar + 52.0
    }

    fn lane(&mut self, glass: usize) {
        let floor = self.floor(glass);
        let capacity = self.capacities[glass];
        let level = |sand: u64| floor - LANE * sand as f64 / capacity as f64;
        self.page.text(
            at(self.left - 10.0, floor - 24.0),
            Anchor::End,
            16.0,
            INK,
            &letter(glass).to_string(),
        );
        self.page.text(
            at(self.left - 10.0, floor - 8.0),
            Anchor::End,
            SMALL,
            GREY,
            &self.unit.in_short(capacity),
        );
        for slot in self.slots {
            let from = self.left + slot.left;
            let to = self.left + slot.right();
            self.page.line(at(from, floor), at(to, floor), FAINT, 1.0);
            let wait = match &slot.content {
                Content::Wait(wait) => wait,
                Content::Gap(words) => {
                    self.page.text(at(from.midpoint(to), floor - 16.0), Anchor::Middle, SMALL, GREY, words);
                    continue;
                }
            };
            let sand = wait.flipped[glass];
            let running = wait.flipped[glass].min(wait.minutes);
            let stops = from + slot.width * running as f64 / wait.minutes as f64;
            if sand > 0 {
                self.page.polygon(
                    &[
                        at(from, floor),
                        at(from, level(sand)),
                        at(stops, level(sand - running)),
                        at(stops, floor),
                    ],
                    SAND,
                );
            }
            if wait.flip.turns(glass) {
                let tip = floor - LANE - 3.0;
                self.page.line(at(from, tip), at(from, floor), ACCENT, 1.0);
                self.page
                    .polygon(&[at(from - 5.0, tip - 8.0), at(from + 5.0, tip - 8.0), at(from, tip)], ACCENT);
            }
        }
    }
}
