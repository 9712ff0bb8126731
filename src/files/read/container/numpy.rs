//! NumPy's `.npy` files, and `.npz` archives of them. Each array is a column.

use std::io::{self, BufRead, BufReader, Read, Seek};

use npyz::{DType, NpyFile, NpyHeader, Order, TypeChar};
use serde_json::Value;

use super::NextRecord;
use super::stream::{Bytes, not_unpacked};
use crate::board::Shape;
use crate::files::error::Fault;
use crate::files::read::InputOptions;
use crate::files::read::records::{Field, MAX_RECORD, Records, Type, as_text};
use crate::support::remedy::Remedy;

/// An array that is stored column by column has to be held in memory.
const MAX_FORTRAN_BYTES: u64 = 1 << 30;

struct Array {
    name: String,
    /// The length along each axis, the rows first.
    shape: Vec<u64>,
    /// Whether its items are texts that are long enough for a grid.
    is_text: bool,
    items: Box<dyn Items>,
}

/// The items of an array, in reading order.
trait Items: Send {
    /// Adds the next grid as a field.
    fn push_grid(&mut self, cells: usize, records: &mut Records) -> io::Result<()>;

    /// The next items, as lists within lists that have these `lengths`.
    fn next_value(&mut self, lengths: &[u64]) -> io::Result<Value>;
}

/// The records of one array.
pub fn of_npy(bytes: Bytes, options: &InputOptions) -> Result<NextRecord, Fault> {
    records_of(vec![Array::open(String::new(), bytes)?], options, &mut Vec::new())
}

/// The records of an archive. The arrays that do not fit beside the puzzles are named in `left_behind`.
pub fn of_npz(
    archive: impl Read + Seek,
    options: &InputOptions,
    left_behind: &mut Vec<String>,
) -> Result<NextRecord, Fault> {
    let mut archive = zip::ZipArchive::new(archive).map_err(|_| not_unpacked())?;
    if archive.is_empty() || !archive.file_names_raw().all(|name| name.ends_with(b".npy")) {
        return Err(not_unpacked());
    }
    let mut arrays = Vec::new();
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index).map_err(Fault::new)?;
        let name = as_text(entry.name_raw()).replace(".npy", "");
        let mut unpacked = tempfile::spooled_tempfile(MAX_RECORD);
        io::copy(&mut entry, &mut unpacked).and_then(|_| unpacked.rewind())?;
        match Array::open(name.clone(), Box::new(unpacked)) {
            Err(_) if options.column.as_ref().is_some_and(|asked| *asked != name) => {
                left_behind.push(format!("the array '{name}'"));
            }
            array => arrays.push(array?),
        }
    }
    records_of(arrays, options, left_behind)
}

fn records_of(
    mut arrays: Vec<Array>,
    options: &InputOptions,
    left_behind: &mut Vec<String>,
) -> Result<NextRecord, Fault> {
    let are_flat = arrays.iter().all(|array| array.shape.len() <= 1 && !array.is_text);
    for array in &mut arrays {
        if array.is_one_row(are_flat, options)? {
            array.shape.insert(0, 1);
        }
    }
    let asked = arrays.iter().find(|array| Some(&array.name) == options.column.as_ref());
    let has_grids = |array: &&Array| array.grids_in_a_row() > 0;
    let has_long_texts = |array: &&Array| array.is_text && !arrays.iter().any(|it| has_grids(&it));
    let of_grids = Vec::from_iter(arrays.iter().filter(|it| has_grids(it) || has_long_texts(it)));
    let Some(first) = asked.or(of_grids.first().copied()) else {
        let shapes = Vec::from_iter(arrays.iter().map(|array| format!("{:?}", array.shape)));
        return Err(Fault::new(format!(
            "the shape is {}, and puzzles need [n, 81] or [n, 9, 9], or the like for another board",
            shapes.join(" and ")
        )));
    };
    let rows = first.shape[0];
    if let Some(other) = of_grids.iter().find(|other| asked.is_none() && other.shape[0] != rows) {
        let cause = format!("arrays '{}' and '{}' differ in length", first.name, other.name);
        return Err(Fault::new(cause).with_remedy(Remedy::NameColumn));
    }
    let others = arrays.extract_if(.., |array| array.shape[0] != rows);
    left_behind.extend(others.map(|array| format!("the array '{}'", array.name)));
    if arrays.iter().any(|array| array.row_length() > MAX_RECORD) {
        return Err(Fault::new("a row of an array is longer than 1 MiB"));
    }
    let mut lines = 1..=rows;
    Ok(Box::new(move |records| {
        let Some(line) = lines.next() else { return Ok(false) };
        if records.keys.is_empty() {
            records.keys.extend(arrays.iter().flat_map(Array::column_names));
        }
        arrays.iter_mut().try_for_each(|array| array.push_row(records)).map_err(|error| {
            let is_cut = error.kind() == io::ErrorKind::UnexpectedEof;
            if is_cut { Fault::at(line, "the array is cut short") } else { Fault::at(line, error) }
        })?;
        records.end_record(line, None);
        Ok(true)
    }))
}

/// Whether `axes` are the axes of one grid.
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
        let items = match (item.type_char(), size) {
            (TypeChar::Int, 1) => items::<i8>(file),
            (TypeChar::Int, 2) => items::<i16>(file),
            (TypeChar::Int, 4) => items::<i32>(file),
            (TypeChar::Int, 8) => items::<i64>(file),
            (TypeChar::Uint, 1) => items::<u8>(file),
            (TypeChar::Uint, 2) => items::<u16>(file),
            (TypeChar::Uint, 4) => items::<u32>(file),
            (TypeChar::Uint, 8) => items::<u64>(file),
            (TypeChar::Float, 4) => items::<f32>(file),
            (TypeChar::Float, 8) => items::<f64>(file),
            (TypeChar::Bool, _) => items::<bool>(file),
            _ if is_text && (1..=MAX_RECORD as u64).contains(&size) => items::<String>(file),
            _ => Err(unusual_type()),
        }?;
        Ok(Array { name, shape, is_text: is_text && size >= 16, items })
    }

    /// Beside arrays that have more axes, 81 numbers are one for each of 81 puzzles.
    fn is_one_row(&self, are_flat: bool, options: &InputOptions) -> Result<bool, Fault> {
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

    /// One, or two for a puzzle and its solution, or none.
    fn grids_in_a_row(&self) -> usize {
        match &self.shape[1..] {
            _ if self.is_text => 0,
            axes if is_grid(axes) => 1,
            [2, axes @ ..] if is_grid(axes) => 2,
            _ => 0,
        }
    }

    fn column_names(&self) -> Vec<String> {
        let second = if self.name.is_empty() { String::new() } else { format!("{}_2", self.name) };
        [self.name.clone(), second][..self.grids_in_a_row().max(1)].to_vec()
    }

    fn row_length(&self) -> usize {
        self.shape[1..].iter().product::<u64>() as usize
    }

    fn push_row(&mut self, records: &mut Records) -> io::Result<()> {
        match (self.grids_in_a_row(), self.row_length()) {
            (0, _) => self.items.next_value(&self.shape[1..]).map(|it| records.push_value(&it)),
            (grids, length) => {
                (0..grids).try_for_each(|_| self.items.push_grid(length / grids, records))
            }
        }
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

/// An item of an array.
trait Item: npyz::Deserialize<TypeReader: Send> + Into<Value> + Clone + Send + 'static {
    /// The item as a cell, if it is a small whole number. A real that is not a number is a blank.
    fn as_cell(&self) -> Option<i8> {
        None
    }
}

macro_rules! numbers_are_items {
    ($($Number:ty),*) => {$(
        impl Item for $Number {
            fn as_cell(&self) -> Option<i8> {
                let (real, cell) = (*self as f64, *self as f64 as i8);
                (real.is_nan() || f64::from(cell) == real).then_some(cell)
            }
        }
    )*};
}

numbers_are_items!(i8, i16, i32, i64, u8, u16, u32, u64, f32, f64);

impl Item for bool {}

impl Item for String {}

impl<T: Item, I: Iterator<Item = io::Result<T>> + Send> Items for I {
    fn push_grid(&mut self, cells: usize, records: &mut Records) -> io::Result<()> {
        let items = self.take(cells).collect::<io::Result<Vec<T>>>()?;
        if items.len() < cells {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        match items
            .iter()
            .map(|item| Some(item.as_cell()?.cast_unsigned()))
            .collect::<Option<Vec<_>>>()
        {
            Some(cells) => records.push(Field { of_type: Type::Cells, bytes: &cells }),
            None => records.push_value(&items.into()),
        }
        Ok(())
    }

    fn next_value(&mut self, lengths: &[u64]) -> io::Result<Value> {
        match lengths {
            [length, inner @ ..] => (0..*length).map(|_| self.next_value(inner)).collect(),
            [] => self.next().ok_or(io::ErrorKind::UnexpectedEof)?.map(T::into),
        }
    }
}

fn items<T: Item>(file: NpyFile<BufReader<Bytes>>) -> Result<Box<dyn Items>, Fault> {
    let axes = Vec::from_iter(file.shape().iter().copied().zip(file.strides().iter().copied()));
    let order = file.order();
    let stored = file.data::<T>().map_err(|_| unusual_type())?;
    if order == Order::C {
        return Ok(Box::new(stored));
    }
    let stored = stored.collect::<io::Result<Vec<T>>>()?;
    Ok(Box::new((0..stored.len() as u64).map(move |mut rest| {
        let mut place = 0;
        for &(length, stride) in axes.iter().rev() {
            place += rest % length * stride;
            rest /= length;
        }
        Ok(stored[place as usize].clone())
    })))
}
