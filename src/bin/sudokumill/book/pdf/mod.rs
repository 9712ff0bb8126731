//! Writes pages as a PDF.

mod fonts;

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use pdf_writer::types::LineCapStyle;
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Str, TextStr};

use self::fonts::UsedFont;
use super::drawing::Page;
use super::font::Weight;
use super::layout::Sheet;

/// A PDF, with the number that its next object will have.
struct Document {
    pdf: Pdf,
    next: Ref,
}

impl Document {
    fn new_id(&mut self) -> Ref {
        self.next.bump()
    }

    fn add_stream(&mut self, bytes: &[u8]) -> Ref {
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
        let packed = encoder.write_all(bytes).and_then(|()| encoder.finish());
        let id = self.new_id();
        self.pdf.stream(id, &packed.expect("it is in memory")).filter(Filter::FlateDecode);
        id
    }
}

pub fn write(title: &str, sheets: &[Sheet]) -> Vec<u8> {
    let mut document = Document { pdf: Pdf::new(), next: Ref::new(1) };
    let [catalog, tree, info] = [(); 3].map(|()| document.new_id());
    let mut fonts = Weight::ALL.map(|weight| UsedFont::new(weight, document.new_id()));
    let (mut pages, mut bookmarks) = (Vec::new(), Vec::new());
    for sheet in sheets {
        let (drawing, id) = (sheet.draw(), document.new_id());
        let contents = document.add_stream(&contents_of(&drawing, &mut fonts));
        let mut page = document.pdf.page(id);
        page.parent(tree).contents(contents);
        page.media_box(Rect::new(0.0, 0.0, drawing.width, drawing.height));
        page.resources().fonts().pairs(fonts.iter().map(|font| (font.name(), font.id)));
        page.finish();
        pages.push(id);
        if sheet.starts_section && !sheet.heading.is_empty() {
            bookmarks.push((sheet.heading, id));
        }
    }
    fonts.into_iter().for_each(|font| font.embed(&mut document));
    let outline = add_outline(&mut document, &bookmarks);

    let mut pdf = document.pdf;
    pdf.pages(tree).count(pages.len() as i32).kids(pages);
    pdf.catalog(catalog).pages(tree).outlines(outline);
    pdf.document_info(info).title(TextStr(title)).creator(TextStr("sudokumill"));
    pdf.finish()
}

/// In a PDF, heights count from the bottom of the page.
fn contents_of(page: &Page, fonts: &mut [UsedFont; 2]) -> Vec<u8> {
    let mut content = Content::new();
    let rounded = |length: f32| (length * 100.0).round() / 100.0;
    content.set_line_cap(LineCapStyle::ProjectingSquareCap);
    for line in &page.lines {
        content.set_line_width(rounded(line.width)).set_stroke_gray(line.grey);
        content.move_to(rounded(line.from.x), rounded(page.height - line.from.y));
        content.line_to(rounded(line.to.x), rounded(page.height - line.to.y)).stroke();
    }
    content.begin_text();
    let mut style = None;
    for text in &page.texts {
        let (font, start) = (&mut fonts[text.style.weight as usize], text.start());
        if style.replace(text.style) != Some(text.style) {
            content.set_font(font.name(), rounded(text.style.size)).set_fill_gray(text.style.grey);
        }
        let (x, y) = (rounded(start.x), rounded(page.height - start.y));
        content.set_text_matrix([1.0, 0.0, 0.0, 1.0, x, y]).show(Str(&font.encode(&text.text)));
    }
    content.end_text();
    content.finish().into_vec()
}

/// Adds the list of headings that a viewer shows beside the pages.
fn add_outline(document: &mut Document, bookmarks: &[(&str, Ref)]) -> Ref {
    let outline = document.new_id();
    let ids = Vec::from_iter(bookmarks.iter().map(|_| document.new_id()));
    for (index, &(heading, page)) in bookmarks.iter().enumerate() {
        let mut item = document.pdf.outline_item(ids[index]);
        item.title(TextStr(heading)).parent(outline).dest().page(page).fit();
        let neighbours = [(b"Prev", index.wrapping_sub(1)), (b"Next", index + 1)];
        item.pairs(neighbours.iter().filter_map(|&(key, at)| Some((Name(key), *ids.get(at)?))));
    }
    let mut root = document.pdf.outline(outline);
    if let Some((&first, &last)) = ids.first().zip(ids.last()) {
        root.first(first).last(last).count(ids.len() as i32);
    }
    outline
}
