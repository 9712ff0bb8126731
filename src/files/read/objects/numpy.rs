//! NumPy's `.npy` files, and `.npz` archives of them. Each array is a column.

use std::fmt::{Display, Write};
use std::io::{self, BufRead, BufReader, Read, Seek};

use npyz::{DType, NpyFile, NpyHeader, Order, TypeChar};
use serde_json::Value;

use super::{Container, Object};
use crate::board::Shape;
use crate::files::error::Fault;
use crate::files::read::InputOptions;
use crate::files::read::chunks::MAX_RECORD;
use crate::files::read::stream::{Bytes, not_unpacked};
use crate::support::remedy::Remedy;

/// An array that is stored column by column has to be held in memory.
const MAX_FORTRAN_BYTES: u64 = 1 << 30;
/// A larger array of an archive is unpacked to a temporary file.
const MAX_UNPACKED_IN_MEMORY: usize = 1 << 20;

/// Arrays that have the same number of rows.
pub struct Arrays {
    arrays: Vec<Array>,
    rows: u64,
    next_row: u64,
}

struct Array {
    name: String,
    /// The length along each axis, the rows first.
    shape: Vec<u64>,
    is_text: bool,
    /// Appends the next value as text.
    values: Values,
}

type Values = Box<dyn FnMut(&mut String) -> io::Result<()> + Send>;

impl Arrays {
    pub fn of_npy(bytes: Bytes, options: &InputOptions) -> Result<Arrays, Fault> {
        Arrays::new(vec![Array::open(String::new(), bytes)?], options)
    }

    pub fn of_npz(archive: impl Read + Seek, options: &InputOptions) -> Result<Arrays, Fault> {
        let mut archive = zip::ZipArchive::new(archive).map_err(|_| not_unpacked())?;
        if archive.is_empty() || !archive.file_names_raw().all(|name| name.ends_with(b".npy")) {
            return Err(not_unpacked());
        }
        let mut arrays = Vec::new();
        for index in 0..archive.len() {
            let mut entry = archive.by_index(index).map_err(Fault::new)?;
            let name = String::from_utf8_lossy(entry.name_raw()).replace(".npy", "");
            let mut unpacked = tempfile::spooled_tempfile(MAX_UNPACKED_IN_MEMORY);
            io::copy(&mut entry, &mut unpacked).and_then(|_| unpacked.rewind())?;
            let is_unwanted = options.column.as_ref().is_some_and(|asked| *asked != name);
            match Array::open(name, Box::new(unpacked)) {
                Err(_) if is_unwanted => {}
                array => arrays.push(array?),
            }
        }
        Arrays::new(arrays, options)
    }

    fn new(mut arrays: Vec<Array>, options: &InputOptions) -> Result<Arrays, Fault> {
        let are_flat = arrays.iter().all(|array| array.shape.len() <= 1 && !array.is_text);
        for array in &mut arrays {
            if array.is_one_grid(are_flat, options)? {
                array.shape.insert(0, 1);
            }
        }
        let asked = arrays.iter().find(|array| Some(&array.name) == options.column.as_ref());
        let of_grids = Vec::from_iter(arrays.iter().filter(|array| array.may_hold_grids()));
        let Some(first) = asked.or(of_grids.first().copied()) else {
            let shapes = Vec::from_iter(arrays.iter().map(|array| format!("{:?}", array.shape)));
            return Err(Fault::new(format!(
                "the shape is {}, and puzzles need [n, 81] or [n, 9, 9], or the like for another board",
                shapes.join(" and ")
            )));
        };
        let rows = first.rows();
        if let Some(other) = of_grids.iter().find(|other| asked.is_none() && other.rows() != rows) {
            let cause = format!("arrays '{}' and '{}' differ in length", first.name, other.name);
            return Err(Fault::new(cause).with_remedy(Remedy::NameColumn));
        }
        arrays.retain(|array| array.rows() == rows);
        if arrays.iter().any(|array| array.row_length() > MAX_RECORD as u64) {
            return Err(Fault::new("a row of an array is longer than 1 MiB"));
        }
        Ok(Arrays { arrays, rows, next_row: 1 })
    }
}

impl Container for Arrays {
    fn next(&mut self) -> Result<Option<(u64, Object)>, Fault> {
        let (row, mut record) = (self.next_row, Object::new());
        if row > self.rows {
            return Ok(None);
        }
        for array in &mut self.arrays {
            let value = array.next_row().map_err(|error| match error.kind() {
                io::ErrorKind::UnexpectedEof => Fault::at(row, "the array is cut short"),
                _ => Fault::at(row, error),
            })?;
            record.insert(array.name.clone(), value);
        }
        self.next_row += 1;
        Ok(Some((row, record)))
    }
}

/// Whether some axes are those of one grid.
fn is_grid(axes: &[u64]) -> bool {
    match Vec::from_iter(axes.iter().map(|&axis| axis as usize).filter(|&axis| axis != 1))[..] {
        [cells] => Shape::of_cell_count(cells).is_some(),
        [rows, columns] => rows == columns && Shape::of_size(rows).is_some(),
        _ => false,
    }
}

impl Array {
    fn open(name: String, bytes: Bytes) -> Result<Array, Fault> {
        let mut bytes = BufReader::new(bytes);
        let header = read_header(&mut bytes)?;
        let DType::Plain(item) = header.dtype() else { return Err(unusual_type()) };
        let (shape, size) = (header.shape().to_vec(), item.size_field());
        if header.order() == Order::Fortran && header.len().saturating_mul(size) > MAX_FORTRAN_BYTES
        {
            return Err(Fault::new(
                "the array is in Fortran order and over 1 GiB; save `numpy.ascontiguousarray` of it",
            ));
        }
        let file = NpyFile::with_header(header, bytes);
        let is_text = matches!(item.type_char(), TypeChar::UnicodeStr | TypeChar::ByteStr);
        let values = match (item.type_char(), size) {
            (TypeChar::Int, 1) => values::<i8>(file),
            (TypeChar::Int, 2) => values::<i16>(file),
            (TypeChar::Int, 4) => values::<i32>(file),
            (TypeChar::Int, 8) => values::<i64>(file),
            (TypeChar::Uint, 1) => values::<u8>(file),
            (TypeChar::Uint, 2) => values::<u16>(file),
            (TypeChar::Uint, 4) => values::<u32>(file),
            (TypeChar::Uint, 8) => values::<u64>(file),
            (TypeChar::Float, 4) => values::<f32>(file),
            (TypeChar::Float, 8) => values::<f64>(file),
            (TypeChar::Bool, _) => values::<bool>(file),
            _ if is_text && (1..=MAX_RECORD as u64).contains(&size) => values::<String>(file),
            _ => Err(unusual_type()),
        }?;
        Ok(Array { name, shape, is_text: is_text && size >= 16, values })
    }

    /// Beside arrays that have more axes, 81 numbers are one for each of 81 puzzles.
    fn is_one_grid(&self, are_flat: bool, options: &InputOptions) -> Result<bool, Fault> {
        match (&self.shape[..], options.shape) {
            ([], _) => Ok(true),
            ([_], _) => Ok(are_flat && is_grid(&self.shape)),
            ([16, 16], Some(shape)) => Ok(shape.size() == 16),
            ([16, 16], None) => {
                Err(Fault::new("the array could be one 16x16 puzzle or sixteen 4x4 ones")
                    .with_remedy(Remedy::NameSize))
            }
            (&[rows, columns], _) => Ok(rows == columns && is_grid(&self.shape)),
            _ => Ok(false),
        }
    }

    fn may_hold_grids(&self) -> bool {
        self.is_text || is_grid(&self.shape[1..]) || self.holds_pairs()
    }

    /// Whether each row is a puzzle and its solution.
    fn holds_pairs(&self) -> bool {
        matches!(&self.shape[..], [_, 2, axes @ ..] if is_grid(axes))
    }

    fn rows(&self) -> u64 {
        self.shape[0]
    }

    fn row_length(&self) -> u64 {
        self.shape[1..].iter().product()
    }

    fn next_row(&mut self) -> io::Result<Value> {
        let length = self.row_length();
        if is_grid(&self.shape[1..]) && !self.is_text {
            self.next_grid(length)
        } else if self.holds_pairs() {
            Ok(Value::Array(vec![self.next_grid(length / 2)?, self.next_grid(length / 2)?]))
        } else {
            self.next_list(1)
        }
    }

    /// Cells of one symbol each go on one line, which is the quickest form to read.
    fn next_grid(&mut self, cells: u64) -> io::Result<Value> {
        let mut text = String::new();
        for _ in 0..cells {
            let start = text.len();
            (self.values)(&mut text)?;
            text += if text[start..].trim().is_empty() { ". " } else { " " };
        }
        if text.len() as u64 == 2 * cells {
            text.retain(|symbol| symbol != ' ');
        }
        Ok(text.trim_end().into())
    }

    /// The values along an axis and those after it, as lists within lists.
    fn next_list(&mut self, axis: usize) -> io::Result<Value> {
        if let Some(&length) = self.shape.get(axis) {
            return (0..length).map(|_| self.next_list(axis + 1)).collect();
        }
        let mut text = String::new();
        (self.values)(&mut text)?;
        let number = text.parse().ok().filter(|_| !self.is_text);
        Ok(number.map_or(Value::String(text), Value::Number))
    }
}

fn unusual_type() -> Fault {
    Fault::new(
        "the array holds Python objects or a type that is not read; save it as int8, float32 or strings",
    )
}

/// npyz can be slow or overflow on an elaborate header, so only a plain one is passed on.
fn read_header(bytes: &mut impl BufRead) -> Result<NpyHeader, Fault> {
    let mut header = Vec::new();
    bytes.take(12).read_to_end(&mut header)?;
    bytes.take(1024).read_until(b'\n', &mut header)?;
    let text = header.get(10..).unwrap_or_default();
    let count = |symbols: &[u8]| text.iter().filter(|byte| symbols.contains(byte)).count();
    if count(b"([{") > 2 || count(b"0123456789") > 19 || count(b"xX") > 0 {
        return Err(unusual_type());
    }
    let header = NpyHeader::from_reader(&header[..]);
    let header = header.map_err(|_| Fault::new("the array's header is damaged"))?;
    match header.shape() {
        [_, others @ ..] if others.contains(&0) => Err(Fault::new("the array's rows are empty")),
        _ => Ok(header),
    }
}

/// The values in reading order.
fn values<T>(file: NpyFile<BufReader<Bytes>>) -> Result<Values, Fault>
where
    T: npyz::Deserialize<TypeReader: Send> + Display + Send + 'static,
{
    let write = |value: &T, text: &mut String| _ = write!(text, "{value}");
    let axes = Vec::from_iter(file.shape().iter().copied().zip(file.strides().iter().copied()));
    let order = file.order();
    let mut stored = file.data::<T>().map_err(|_| unusual_type())?;
    if order == Order::C {
        let ended = || Err(io::ErrorKind::UnexpectedEof.into());
        return Ok(Box::new(move |text| {
            stored.next().unwrap_or_else(ended).map(|it| write(&it, text))
        }));
    }
    let (stored, mut next) = (stored.collect::<io::Result<Vec<T>>>()?, 0);
    Ok(Box::new(move |text| {
        let (mut rest, mut place) = (next, 0);
        for &(length, stride) in axes.iter().rev() {
            place += rest % length * stride;
            rest /= length;
        }
        next += 1;
        write(&stored[place as usize], text);
        Ok(())
    }))
}
