//! An SVG page: the few shapes that the pictures use. All text goes through [`Page::text`].

use std::fmt::{Arguments, Write};

pub const INK: &str = "#1f2933";
pub const GREY: &str = "#616e7c";
pub const FAINT: &str = "#cbd2d9";
pub const ACCENT: &str = "#c2410c";
pub const MARGIN: f64 = 24.0;

#[derive(Clone, Copy)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

pub fn at(x: f64, y: f64) -> Point {
    Point { x, y }
}

#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Default)]
pub struct Page {
    body: String,
    /// The right edge of the text so far, by estimate.
    right: f64,
}

pub fn escape(text: &str) -> String {
    let printable = text.replace(char::is_control, " ");
    printable.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// A title, after its heading if it has one.
pub fn headed(heading: Option<&str>, title: &str) -> String {
    heading.map_or_else(|| title.into(), |heading| format!("{heading}. {title}"))
}

/// About how wide text is, on the generous side.
pub fn text_width(text: &str, size: f64) -> f64 {
    0.62 * size * text.chars().count() as f64
}

impl Page {
    fn element(&mut self, markup: Arguments) {
        let _ = writeln!(self.body, "{markup}");
    }

    pub fn rect(&mut self, Point { x, y }: Point, width: f64, height: f64, fill: &str) {
        self.element(format_args!(
            r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" rx="3" fill="{fill}"/>"#
        ));
    }

    pub fn circle(&mut self, Point { x, y }: Point, radius: f64, fill: &str, stroke: &str, thickness: f64) {
        self.element(format_args!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="{fill}" stroke="{stroke}" stroke-width="{thickness}"/>"#));
    }

    pub fn line(&mut self, from: Point, to: Point, stroke: &str, thickness: f64) {
        self.element(format_args!(
            r#"<path d="M{:.1} {:.1}L{:.1} {:.1}" stroke="{stroke}" stroke-width="{thickness}" stroke-linecap="round"/>"#,
            from.x, from.y, to.x, to.y
        ));
    }

    pub fn polygon(&mut self, corners: &[Point], fill: &str) {
        let points: Vec<String> = corners.iter().map(|Point { x, y }| format!("{x:.1},{y:.1}")).collect();
        self.element(format_args!(r#"<polygon points="{}" fill="{fill}"/>"#, points.join(" ")));
    }

    /// Text whose baseline passes through the point.
    pub fn text(&mut self, Point { x, y }: Point, anchor: Anchor, size: f64, fill: &str, text: &str) {
        let (anchor, overhang) = match anchor {
            Anchor::Start => ("start", 1.0),
            Anchor::Middle => ("middle", 0.5),
            Anchor::End => ("end", 0.0),
        };
        self.right = self.right.max(x + overhang * text_width(text, size));
        self.element(format_args!(r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}" font-size="{size}" fill="{fill}">{}</text>"#, escape(text)));
    }

    /// The document, with room for shapes up to `corner` and for all text.
    pub fn finish(self, title: &str, corner: Point) -> String {
        let width = (corner.x.max(self.right) + MARGIN).ceil();
        let height = (corner.y + MARGIN).ceil();
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
             font-family=\"Helvetica, Arial, sans-serif\">\n<title>{}</title>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{}</svg>\n",
            escape(title),
            self.body
        )
    }
}
