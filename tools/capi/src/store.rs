//! Keeps what the pointers in C's structs point to.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::ptr::null;

use bumpalo::Bump;

/// What it holds never moves or changes, and is freed with it but never dropped.
#[derive(Default)]
pub struct Store(Bump);

/// A pointer and a count, which the header declares as two fields.
#[repr(C)]
pub struct List<T> {
    pub items: *const T,
    pub count: usize,
}

impl Store {
    /// C sees the text up to any NUL in it.
    #[inline(never)]
    pub fn text(&self, text: &str) -> *const c_char {
        let copy = self.0.alloc_slice_fill_copy(text.len() + 1, MaybeUninit::uninit());
        copy[..text.len()].write_copy_of_slice(text.as_bytes());
        copy[text.len()].write(0);
        copy.as_ptr().cast()
    }

    /// The pointer is null if there are no items.
    pub fn list<T, C>(&self, items: &[T], convert: impl Fn(&T, &Self) -> C) -> List<C> {
        let count = items.len();
        if count == 0 {
            return List { items: null(), count };
        }
        let converted = self.0.alloc_slice_fill_with(count, |at| convert(&items[at], self));
        List { items: converted.as_ptr(), count }
    }

    pub fn optional<T, C>(&self, item: Option<&T>, convert: impl Fn(&T, &Self) -> C) -> *const C {
        self.list(item.map_or(&[], std::slice::from_ref), convert).items
    }
}

/// A value for C to borrow, with all that it points to.
pub(crate) struct Lent<T> {
    pub value: T,
    _store: Store,
}

// SAFETY: the pointers lead only to plain data in the store, or to a `Json`, which is `Sync`.
unsafe impl<T> Send for Lent<T> {}
// SAFETY: likewise, and nothing reaches the store after `new`.
unsafe impl<T> Sync for Lent<T> {}

impl<T> Lent<T> {
    /// `bytes` is a guess at the room that it takes.
    pub fn new(bytes: usize, make: impl FnOnce(&Store) -> T) -> Self {
        let store = Store(Bump::with_capacity(bytes));
        Self { value: make(&store), _store: store }
    }
}
