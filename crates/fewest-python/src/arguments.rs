//! Reads arguments. Each failure is a `ValueError` that names the argument and the value.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::time::Duration;

use pyo3::exceptions::PyValueError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyDict, PyFrozenSet, PyInt, PyList, PySet, PyString, PyTuple};

pub(crate) type Object<'py> = Bound<'py, PyAny>;

/// A 2-D array of booleans.
pub(crate) struct Mask {
    pub(crate) width: usize,
    pub(crate) height: usize,
    /// In row-major order, and nonzero for true.
    values: Vec<u8>,
}

impl Mask {
    #[inline]
    pub(crate) fn get(&self, row: usize, column: usize) -> bool {
        self.values[row * self.width + column] != 0
    }
}

/// Creates the error `{name}: {cause}`.
pub(crate) fn create_error(name: impl Display, cause: impl Display) -> PyErr {
    PyValueError::new_err(format!("{name}: {cause}"))
}

/// Creates the error `{name}: expected {expected}, found {value}`, with `value` abbreviated.
#[cold]
fn create_mismatch(name: impl Display, expected: impl Display, value: &Object) -> PyErr {
    let found =
        value.py().import("reprlib").and_then(|module| module.call_method1("repr", (value,)));
    found.map_or_else(
        |error| error,
        |found| create_error(name, format_args!("expected {expected}, found {found}")),
    )
}

/// Reads an integer in `range`. It may be a float, as `numpy.loadtxt` returns by default.
pub(crate) fn read_integer(
    name: impl Display,
    value: &Object,
    range: RangeInclusive<u64>,
) -> PyResult<u64> {
    let is_integer = |number: &f64| number.fract() == 0.0 && (0.0..2e19).contains(number);
    let read_float = || value.extract().ok().filter(is_integer).map(|number: f64| number as u128);
    let number = value.extract::<u64>().ok().or_else(|| read_float()?.try_into().ok());
    number.filter(|number| range.contains(number)).ok_or_else(|| {
        let (min, max) = range.into_inner();
        create_mismatch(name, format_args!("an integer from {min} to {max}"), value)
    })
}

/// Reads a number of seconds, where infinity is [`Duration::MAX`].
pub(crate) fn read_duration(name: &str, value: &Object) -> PyResult<Duration> {
    let seconds = value.extract().ok().filter(|&seconds: &f64| seconds >= 0.0);
    let seconds = seconds.ok_or_else(|| create_mismatch(name, "0 or more seconds", value))?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

/// Reads the argument `time_limit`, which may be `None`.
pub(crate) fn read_time_limit(value: Option<&Object>) -> PyResult<Option<Duration>> {
    value.map(|value| read_duration("time_limit", value)).transpose()
}

/// Reads one of the strings in `choices`, and returns its value.
pub(crate) fn read_choice<T: Copy>(
    name: &str,
    value: &Object,
    choices: &[(&str, T)],
) -> PyResult<T> {
    let text = value.extract::<String>().ok();
    let choice = choices.iter().find(|(key, _)| text.as_deref() == Some(key));
    choice.map(|&(_, choice)| choice).ok_or_else(|| {
        let keys: Vec<_> = choices.iter().map(|(key, _)| format!("'{key}'")).collect();
        create_mismatch(name, keys.join(" or "), value)
    })
}

/// Converts `value` to a numpy array, if it is an array of numpy, pandas, Pillow or a similar library.
fn convert_array<'py>(value: &Object<'py>) -> PyResult<Option<Object<'py>>> {
    let py = value.py();
    let is_array = !value.is_instance_of::<PyList>()
        && !value.is_instance_of::<PyTuple>()
        && (value.hasattr(intern!(py, "__array__"))?
            || value.hasattr(intern!(py, "__array_interface__"))?);
    is_array.then(|| py.import("numpy")?.call_method1("asarray", (value,))).transpose()
}

/// Reads each item of an array or an ordered iterable by `read_item`, which also gets its index.
pub(crate) fn read_list<'py, T>(
    name: impl Display,
    value: &Object<'py>,
    max_length: usize,
    mut read_item: impl FnMut(usize, &Object<'py>) -> PyResult<T>,
) -> PyResult<Vec<T>> {
    let create_length_error =
        || create_mismatch(&name, format_args!("at most {max_length} items"), value);
    if value.len().is_ok_and(|length| length > max_length) {
        return Err(create_length_error());
    }
    let converted = convert_array(value)?.map(|array| array.call_method0("tolist")).transpose()?;
    let is_sequence = !(value.is_instance_of::<PyString>()
        || value.is_instance_of::<PyDict>()
        || value.is_instance_of::<PySet>()
        || value.is_instance_of::<PyFrozenSet>());
    let items = converted.as_ref().unwrap_or(value).try_iter().ok().filter(|_| is_sequence);
    let mut list = Vec::new();
    for item in items.ok_or_else(|| create_mismatch(&name, "a list or an array", value))? {
        if list.len() == max_length {
            return Err(create_length_error());
        }
        list.push(read_item(list.len(), &item?)?);
    }
    Ok(list)
}

/// Reads a `(row, column)` pair.
pub(crate) fn read_pair(name: impl Display, value: &Object) -> PyResult<[u16; 2]> {
    if let Ok(pair) = value.extract::<(u16, u16)>() {
        return Ok(pair.into());
    }
    let read_index = |_, item: &Object| Ok(read_integer("", item, 0..=u16::MAX.into())? as u16);
    let pair = read_list("", value, 2, read_index).ok().and_then(|list| list.try_into().ok());
    pair.ok_or_else(|| create_mismatch(name, "a cell (row, column) of the grid", value))
}

/// Reads an array or nested lists of booleans, zeros or ones, with at most `max_side` on each side.
pub(crate) fn read_mask(name: &str, value: &Object, max_side: usize) -> PyResult<Mask> {
    if let Some(array) = convert_array(value)?
        && let Some(mask) = read_mask_array(name, &array, max_side)?
    {
        return Ok(mask);
    }
    let rows = read_list(name, value, max_side, |row, items| {
        read_mask_row(format_args!("{name}[{row}]"), items, max_side)
    })?;
    let (width, height) = (rows.first().map_or(0, Vec::len), rows.len());
    if let Some(row) = rows.iter().position(|items| items.len() != width) {
        let cause = format!("expected {width} items as in row 0, found {}", rows[row].len());
        return Err(create_error(format_args!("{name}[{row}]"), cause));
    }
    Ok(Mask { width, height, values: rows.concat() })
}

fn read_mask_row(name: impl Display, items: &Object, max_length: usize) -> PyResult<Vec<u8>> {
    if let Ok(list) = items.cast::<PyList>()
        && list.len() <= max_length
        && let Some(values) = read_shared_flags(list)
    {
        return Ok(values);
    }
    read_list(&name, items, max_length, |column, item| match item.extract::<f64>() {
        Ok(number @ (0.0 | 1.0)) => Ok(number as u8),
        _ => Err(create_mismatch(format_args!("{name}[{column}]"), "0, 1 or a bool", item)),
    })
}

/// Reads `list` if it has only the shared objects `False`, `True`, 0 and 1. Comparing addresses in a
/// tuple needs no reference counts, and is several times faster than converting each item.
fn read_shared_flags(list: &Bound<PyList>) -> Option<Vec<u8>> {
    let py = list.py();
    let [zeros, ones] = [false, true].map(|flag| {
        [PyBool::new(py, flag).to_owned().into_any(), PyInt::new(py, u8::from(flag)).into_any()]
    });
    let mut values = Vec::with_capacity(list.len());
    for item in list.to_tuple().iter_borrowed() {
        let [is_zero, is_one] = [&zeros, &ones].map(|[a, b]| item.is(a) | item.is(b));
        values.push((is_zero | is_one).then_some(u8::from(is_one))?);
    }
    Some(values)
}

/// Reads a numpy `array` by whole-array operations. Returns `None` if an element may be invalid.
fn read_mask_array(name: &str, array: &Object, max_side: usize) -> PyResult<Option<Mask>> {
    let shape = array.getattr("shape")?;
    let sides = shape.extract::<(usize, usize)>().ok();
    let Some((height, width)) = sides.filter(|&(height, width)| height.max(width) <= max_side)
    else {
        let expected = format_args!("a 2-D shape with sides of at most {max_side}");
        return Err(create_mismatch(name, expected, &shape));
    };
    let kind: char = array.getattr("dtype")?.getattr("kind")?.extract()?;
    if !"biuf".contains(kind) {
        return Ok(None);
    }
    let flags = array.call_method1("astype", ("bool",))?;
    let is_valid =
        kind == 'b' || array.call_method1("__eq__", (&flags,))?.call_method0("all")?.is_truthy()?;
    let values = flags.call_method0("tobytes")?.cast_into::<PyBytes>()?.as_bytes().to_vec();
    Ok(is_valid.then_some(Mask { width, height, values }))
}
