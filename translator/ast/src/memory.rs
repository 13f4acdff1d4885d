//! The memory of a tree: how much it is, and using it for another.

use crate::{Arena, Function, Module, Struct, Types, VariableId};

/// Lists the fields once, and does not compile if one is missing.
macro_rules! fields {
    (copied: $($copied:ident)*; lists: $($list:ident)*; arenas: $($arena:ident)*) => {
        impl Module {
            /// Becomes a clone of `source`, without allocating where it has room.
            pub fn copy_from(&mut self, source: &Self) {
                let Self { types, functions, $($copied,)* $($list,)* $($arena,)* } = self;
                $($copied.clone_from(&source.$copied);)*
                $($list.clone_from(&source.$list);)*
                $($arena.list_mut().clone_from(source.$arena.list());)*
                types.copy_from(&source.types);
                copy_each(functions, &source.functions, |own, source| {
                    own.parameters.clone_from(&source.parameters);
                    *own = Function { parameters: std::mem::take(&mut own.parameters), ..*source };
                });
            }

            /// What it has allocated, without its names, which clones share.
            pub fn heap_bytes(&self) -> usize {
                let functions = self.functions.list();
                let lists = functions.iter().map(|it| &it.parameters).filter(|it| it.spilled());
                let parameters: usize = lists.map(|it| it.capacity() * size_of::<VariableId>()).sum();
                parameters + bytes(functions) + self.types.heap_bytes()
                    $(+ bytes(&self.$list))* $(+ bytes(self.$arena.list()))*
            }
        }
    };
}

fields! {
    copied: stage version extensions modes names main;
    lists: constants globals initializers specializations definitions derived_constants entry_points;
    arenas: variables exprs stmts expr_lists stmt_lists
}

impl Types {
    fn copy_from(&mut self, source: &Self) {
        let Self { interned, ids, structs } = self;
        interned.clone_from(&source.interned);
        ids.clone_from(&source.ids);
        copy_each(structs, &source.structs, |own, source| {
            own.fields.clone_from(&source.fields);
            *own = Struct { fields: std::mem::take(&mut own.fields), ..*source };
        });
    }

    fn heap_bytes(&self) -> usize {
        let fields: usize = self.structs.list().iter().map(|it| bytes(&it.fields)).sum();
        fields + bytes(self.structs.list()) + bytes(&self.interned) + self.ids.allocation_size()
    }
}

/// For items that have memory of their own.
fn copy_each<T: Clone>(own: &mut Arena<T>, source: &Arena<T>, copy: impl Fn(&mut T, &T)) {
    let (own, source) = (own.list_mut(), source.list());
    own.truncate(source.len());
    own.iter_mut().zip(source).for_each(|(own, source)| copy(own, source));
    own.extend_from_slice(&source[own.len()..]);
}

fn bytes<T>(list: &Vec<T>) -> usize {
    list.capacity() * size_of::<T>()
}
