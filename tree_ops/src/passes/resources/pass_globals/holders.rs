//! What is passed down from the entry point: buffers, images, and structs of globals.

use bevel_ast::{
    AddressSpace, Attribute, Field, MetalType, Name, Span, Storage, Struct, StructKind, Type,
    VariableId, sort_by_number,
};

use crate::{Context, DriverUniform};

/// A reference, or an image.
#[derive(Clone, Copy)]
pub struct Holder {
    pub variable: VariableId,
    pub group: Option<Group>,
    /// Its bit in a set. Any past the last bit share that, and are passed down together.
    number: u8,
}

/// A struct that gathers globals. Those with a number above 0 hold what is indexed at run time.
#[derive(Clone, Copy, PartialEq)]
pub enum Group {
    Input,
    Output,
    Driver,
    Shared,
    Globals(u8),
    Handles(u8),
}

impl Group {
    /// Of its type and its variable.
    fn names(self) -> [Name; 2] {
        let (names, number) = match self {
            Self::Input => (["Input", "in"], None),
            Self::Output => (["Output", "out"], None),
            Self::Driver => (["DriverUniforms", "driver"], None),
            Self::Shared => (["Shared", "shared"], None),
            Self::Globals(0) => (["Globals", "globals"], None),
            Self::Handles(0) => (["Handles", "handles"], None),
            Self::Globals(number) => (["Indexed", "indexed"], Some(number.into())),
            Self::Handles(number) => (["Handles", "handles"], Some(number.into())),
        };
        names.map(|name| Name::generated(name).with_number(number))
    }

    const fn space(self) -> AddressSpace {
        match self {
            Self::Driver => AddressSpace::Constant,
            Self::Shared => AddressSpace::Threadgroup,
            Self::Input | Self::Output | Self::Globals(_) | Self::Handles(_) => {
                AddressSpace::Thread
            }
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct HolderSet([u64; 4]);

impl HolderSet {
    pub fn insert(&mut self, holder: Holder) {
        self.0[usize::from(holder.number / 64)] |= 1 << (holder.number % 64);
    }

    fn contains(&self, holder: Holder) -> bool {
        self.0[usize::from(holder.number / 64)] >> (holder.number % 64) & 1 != 0
    }

    pub fn is_empty(&self) -> bool {
        let [a, b, c, d] = self.0;
        a | b | c | d == 0
    }

    pub fn add_all(&mut self, other: &Self) {
        let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
        self.0 = [a | e, b | f, c | g, d | h];
    }
}

pub struct Holders(Vec<Holder>);

impl Holders {
    pub fn new() -> Self {
        Self(Vec::with_capacity(8))
    }

    pub fn all(&self) -> &[Holder] {
        &self.0
    }

    pub fn among(&self, set: &HolderSet) -> impl Iterator<Item = VariableId> {
        self.0.iter().filter(|&&holder| set.contains(holder)).map(|holder| holder.variable)
    }

    pub fn of_variable(&self, variable: VariableId) -> Option<Holder> {
        self.0.iter().find(|holder| holder.variable == variable).copied()
    }

    pub fn of_group(&self, group: Group) -> Option<Holder> {
        // Members mostly join the struct that was made last.
        self.0.iter().rfind(|holder| holder.group == Some(group)).copied()
    }

    pub fn add(&mut self, cx: &mut Context, variable: VariableId, storage: Storage) -> Holder {
        cx.module[variable].storage = storage;
        self.push(variable, None)
    }

    fn push(&mut self, variable: VariableId, group: Option<Group>) -> Holder {
        let number = u8::try_from(self.0.len()).unwrap_or(u8::MAX);
        let holder = Holder { variable, group, number };
        self.0.push(holder);
        holder
    }

    fn add_struct(&mut self, cx: &mut Context, group: Group) -> Holder {
        let ([name, variable], fields) = (group.names(), Vec::with_capacity(6));
        let empty = Struct { name, kind: StructKind::Plain, fields, span: Span::NONE };
        let ty = cx.module.types.add_struct(empty);
        self.push(cx.variable(variable, ty, Storage::Reference(group.space())), Some(group))
    }

    /// Makes `global` a member of a struct, which its first member creates.
    pub fn join(&mut self, cx: &mut Context, global: VariableId, group: Group) -> Holder {
        let holder = self.of_group(group).unwrap_or_else(|| self.add_struct(cx, group));
        let member =
            Field { binding: cx[global].binding, ..Field::new(cx[global].name, cx[global].ty) };
        append(cx, holder, member);
        cx.module[global].storage = Storage::Member(holder.variable);
        holder
    }

    /// The struct stops at the last field that the shader reads, and skips a long run of others.
    pub fn add_driver_uniforms(&mut self, cx: &mut Context) {
        const LONGEST_SPELLED_GAP: u32 = 100;
        if cx.driver_uniforms.is_empty() {
            return;
        }
        sort_by_number(&mut cx.driver_uniforms, |&(field, _)| field as u64);
        let driver = self.add_struct(cx, Group::Driver);
        cx.module[driver.variable].binding =
            Some(cx.function.resources.driver_uniforms.attribute(Attribute::Buffer).into());
        let mut next = 0;
        for at in 0..cx.driver_uniforms.len() {
            let (wanted, variable) = cx.driver_uniforms[at];
            cx.module[variable].storage = Storage::Member(driver.variable);
            let gap = wanted.offset() - DriverUniform::ALL[next].offset();
            if gap > LONGEST_SPELLED_GAP {
                let ty = cx.module.types.metal(MetalType::Padding(gap));
                append(cx, driver, Field::new(Name::generated("unread").numbered(next as u32), ty));
                next = wanted as usize;
            }
            for &field in &DriverUniform::ALL[next..=wanted as usize] {
                let ty = cx.driver_uniform_type(field);
                append(cx, driver, Field::new(Name::generated(field.name()), ty));
            }
            next = wanted as usize + 1;
        }
    }
}

#[inline]
fn append(cx: &mut Context, holder: Holder, member: Field) {
    let Type::Struct(id) = cx.types.get(cx[holder.variable].ty) else {
        unreachable!("a holder is a struct")
    };
    cx.module.types[id].fields.push(member);
}
