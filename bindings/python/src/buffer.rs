//! NumPy's arrays, through the buffer protocol.

use pyo3::buffer::{Element, PyBuffer};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

/// The elements of an array that the package has just made, so that nothing else reads or writes them.
pub fn fresh<T: Element>(array: &mut PyBuffer<T>, length: usize) -> PyResult<&mut [T]> {
    if array.readonly() || !array.is_c_contiguous() || array.item_count() != length || length == 0 {
        return Err(PyValueError::new_err(format!("a writable array of {length} numbers is needed")));
    }
    // SAFETY: PyO3 has checked the type and alignment, and `array` keeps the memory alive. This module is
    // private, and the package hands it only arrays that it has not yet shared.
    Ok(unsafe { std::slice::from_raw_parts_mut(array.buf_ptr().cast(), length) })
}
