//! Flat storage for nodes, named by typed 32-bit ids.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::num::NonZeroU32;
use std::ops::{Index, IndexMut, Range};

/// The name of a `T` in its [`Arena`]. `Option<Id<T>>` takes no more room.
pub struct Id<T>(NonZeroU32, PhantomData<fn() -> T>);

impl<T> Id<T> {
    #[inline]
    pub const fn from_index(index: usize) -> Self {
        Self(NonZeroU32::new(index as u32 + 1).expect("the limits keep arenas small"), PhantomData)
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Id<T> {}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Id<T> {}

impl<T> Hash for Id<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.index())
    }
}

/// A run of consecutive items in an [`Arena`], such as the arguments of a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct List<T> {
    start: u32,
    len: u32,
    item: PhantomData<fn() -> T>,
}

impl<T> List<T> {
    pub const EMPTY: Self = Self { start: 0, len: 0, item: PhantomData };

    pub const fn len(&self) -> usize {
        self.len as usize
    }

    pub const fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline]
    fn range(&self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}

/// Items that are added and overwritten, but never removed.
#[derive(Debug, PartialEq)]
pub struct Arena<T>(Vec<T>);

/// A tree is cloned to be lowered, so the copy has room for what the passes add.
impl<T: Clone> Clone for Arena<T> {
    fn clone(&self) -> Self {
        let mut items = Vec::with_capacity(self.0.len() + self.0.len() / 2 + 16);
        items.extend_from_slice(&self.0);
        Self(items)
    }
}

impl<T> Default for Arena<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Arena<T> {
    pub fn with_capacity(items: usize) -> Self {
        Self(Vec::with_capacity(items))
    }

    #[inline(always)]
    pub fn add(&mut self, item: T) -> Id<T> {
        if self.0.len() == self.0.capacity() {
            return self.grow_and_add(item);
        }
        let id = Id::from_index(self.0.len());
        self.0.push(item);
        id
    }

    /// Nothing of the caller's has to outlive this call, so it need not save its registers.
    #[cold]
    #[inline(never)]
    fn grow_and_add(&mut self, item: T) -> Id<T> {
        self.0.push(item);
        Id::from_index(self.0.len() - 1)
    }

    #[inline]
    pub fn add_list(&mut self, items: &[T]) -> List<T>
    where
        T: Copy,
    {
        let start = self.0.len() as u32;
        // Most lists are too short to be worth a call to `memcpy`.
        match *items {
            [a] => self.0.push(a),
            [a, b] => self.0.extend([a, b]),
            [a, b, c] => self.0.extend([a, b, c]),
            _ => self.0.extend_from_slice(items),
        }
        List { start, len: items.len() as u32, item: PhantomData }
    }

    /// The items that were added since it had this length.
    #[inline]
    pub fn list_since(&self, start: usize) -> List<T> {
        List { start: start as u32, len: (self.0.len() - start) as u32, item: PhantomData }
    }

    pub(crate) fn list_mut(&mut self) -> &mut Vec<T> {
        &mut self.0
    }

    pub(crate) fn list(&self) -> &Vec<T> {
        &self.0
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = Id<T>> + use<T> {
        (0..self.0.len()).map(Id::from_index)
    }

    pub fn items_mut(&mut self) -> &mut [T] {
        &mut self.0
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Id<T>, &T)> {
        self.0.iter().enumerate().map(|(index, item)| (Id::from_index(index), item))
    }
}

/// A panic inside `Index` names its caller, which costs each of a thousand uses a place and a call of
/// its own. These name themselves.
impl<T> Arena<T> {
    #[inline]
    fn item(&self, id: Id<T>) -> &T {
        self.check(id);
        &self.0[id.index()]
    }

    #[inline]
    fn item_mut(&mut self, id: Id<T>) -> &mut T {
        self.check(id);
        &mut self.0[id.index()]
    }

    /// An id counts from 1, so this test takes no subtraction, and the slice's own then goes.
    #[inline]
    fn check(&self, id: Id<T>) {
        if id.0.get() as usize > self.0.len() {
            foreign_id()
        }
    }

    #[inline]
    fn items_of(&self, list: List<T>) -> &[T] {
        &self.0[list.range()]
    }
}

#[cold]
#[inline(never)]
fn foreign_id() -> ! {
    panic!("the id is of another arena")
}

impl<T> Index<Id<T>> for Arena<T> {
    type Output = T;

    #[inline]
    fn index(&self, id: Id<T>) -> &T {
        self.item(id)
    }
}

impl<T> IndexMut<Id<T>> for Arena<T> {
    #[inline]
    fn index_mut(&mut self, id: Id<T>) -> &mut T {
        self.item_mut(id)
    }
}

impl<T> Index<List<T>> for Arena<T> {
    type Output = [T];

    #[inline]
    fn index(&self, list: List<T>) -> &[T] {
        self.items_of(list)
    }
}
