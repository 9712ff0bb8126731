//! Writes a page as SVG. Its text stays text, in Open Sans where the viewer has that.

use quick_xml::escape::escape;

use super::drawing::{Line, Page, Style, Text};
use super::font::Weight;

pub fn write(page: &Page) -> String {
    let Page { width, height, lines, texts } = page;
    let (lines, texts) =
        (String::from_iter(lines.iter().map(line)), String::from_iter(texts.iter().map(text)));
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}pt" height="{height}pt" viewBox="0 0 {width} {height}">
<rect width="{width}" height="{height}" fill="white"/>
<g stroke-linecap="square">
{lines}</g>
<g font-family="Open Sans, Helvetica, Arial, sans-serif">
{texts}</g>
</svg>
"#
    )
}

fn line(&Line { from, to, width, grey }: &Line) -> String {
    let path = format!("M{:.2} {:.2}L{:.2} {:.2}", from.x, from.y, to.x, to.y);
    format!("<path d=\"{path}\" stroke=\"{}\" stroke-width=\"{width:.2}\"/>\n", colour(grey))
}

fn text(Text { text, at, anchor, style }: &Text) -> String {
    let Style { weight, size, grey } = *style;
    let weight = if weight == Weight::Semibold { 600 } else { 400 };
    let place = format!(r#"x="{:.2}" y="{:.2}" text-anchor="{anchor}""#, at.x, at.y);
    let look = format!(r#"font-size="{size:.2}" font-weight="{weight}" fill="{}""#, colour(grey));
    format!("<text {place} {look}>{}</text>\n", escape(text))
}

fn colour(grey: f32) -> String {
    format!("#{0:02x}{0:02x}{0:02x}", (grey * 255.0).round() as u8)
}
