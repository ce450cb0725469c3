//! What the pictures share. They are SVG that stands alone, with no script and no outside font.

mod answer;
pub mod board;
mod position;

use std::fmt::Display;

pub use answer::answer;
pub use position::question;

use crate::notation::printable;

pub const INK: &str = "#2b2620";
pub const WIN: &str = "#1b7f3b";
pub const DRAW: &str = "#666c75";
pub const LOSS: &str = "#c0302a";

/// A picture that is being drawn, an element a line.
pub struct Picture {
    elements: Vec<String>,
}

impl Picture {
    pub fn new() -> Picture {
        Picture { elements: Vec::new() }
    }

    pub fn add(&mut self, element: impl Display) {
        self.elements.push(element.to_string());
    }

    /// Adds any text, which stays text. `style` is more attributes, each after a space.
    pub fn text(&mut self, x: impl Display, y: impl Display, style: &str, text: &str) {
        self.add(format_args!(r#"<text x="{x}" y="{y}"{style}>{}</text>"#, escape(text)));
    }

    /// Adds the line of large type at the top.
    pub fn heading(&mut self, text: &str) {
        self.text(24, 32, r#" font-size="16" font-weight="bold""#, text);
    }

    /// The elements alone, for a page that frames them itself.
    pub fn elements(&self) -> String {
        self.elements.join("\n")
    }

    /// The whole file.
    pub fn finish(&self, title: &str, width: impl Display, height: impl Display) -> String {
        let size = format!(r#"width="{width}" height="{height}""#);
        let style = format!(r#"role="img" font-family="sans-serif" font-size="13" fill="{INK}""#);
        let lines = [
            format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width} {height}" {style}>"#
            ),
            format!("<title>{}</title>", escape(title)),
            format!(r##"<rect {size} fill="#fdfbf7"/>"##),
            self.elements(),
            "</svg>\n".to_owned(),
        ];
        lines.join("\n")
    }
}

/// Any text as the content of an element of SVG or HTML.
pub fn escape(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
