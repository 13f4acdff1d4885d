//! Whether a Metal texture is read, written or both is part of its type, and types do not convert.
//!
//! An image gets the least access that its uses need, since few formats can have both. A parameter
//! and all that is passed to it must agree, so they are settled together.
//!
//! ```text
//! uniform image2D a;  imageLoad(a, at)      metal::texture2d<float, metal::access::read> es_a
//! ```

use bevel_ast::{
    Access, Contents, ExprId, ExprKind, Features, MetalType, Module, TypeId, VariableId,
};
use bevel_builtins::BuiltinFunction;

use crate::{Context, Visitor};

pub fn run(cx: &mut Context) {
    let uniforms: Vec<VariableId> =
        cx.globals.iter().copied().filter(|&id| holds_images(cx, cx[id].ty)).collect();
    if uniforms.is_empty() {
        return;
    }
    let mut uses = Uses { groups: cx.variables.ids().map(|id| Group::new(id.index())).collect() };
    cx.traverse(&mut uses);
    cx.needs.image_access = uniforms.into_iter().map(|id| (id, uses.access(id))).collect();
    for id in cx.variables.ids() {
        cx.module[id].ty = with_access(cx, cx[id].ty, || uses.access(id));
    }
    for id in cx.exprs.ids() {
        if let Some(source) = source(cx, id) {
            cx.module.exprs[id].ty = with_access(cx, cx[id].ty, || uses.access(source));
        }
    }
}

fn holds_images(module: &Module, ty: TypeId) -> bool {
    module.types.contents(ty).contains(Contents::IMAGE)
}

/// The variable that an image, or an array of images, comes from.
fn source(module: &Module, id: ExprId) -> Option<VariableId> {
    let mut at = Some(id).filter(|&id| holds_images(module, module[id].ty))?;
    loop {
        at = match module[at].kind {
            ExprKind::Variable(variable) => return Some(variable),
            ExprKind::Sequence(steps) => *module[steps].last()?,
            kind => kind.selected_from()?,
        };
    }
}

fn with_access(cx: &mut Context, ty: TypeId, access: impl FnOnce() -> Access) -> TypeId {
    if let Some(image) = ty.image() {
        let (dimension, texel, access) = (image.dimension, image.texel, access());
        return cx.module.types.metal(MetalType::Texture {
            dimension,
            texel,
            depth: false,
            access,
        });
    }
    match cx.types.as_array(ty) {
        Some((element, length)) if holds_images(cx, ty) => {
            let element = with_access(cx, element, access);
            cx.module.types.array(element, length)
        }
        _ => ty,
    }
}

/// A union-find set of variables. Its leader knows what all of them need.
#[derive(Clone, Copy)]
struct Group {
    leader: usize,
    reads: bool,
    writes: bool,
}

impl Group {
    const fn new(leader: usize) -> Self {
        Self { leader, reads: false, writes: false }
    }
}

struct Uses {
    groups: Vec<Group>,
}

impl Uses {
    fn leader(&mut self, variable: VariableId) -> usize {
        let mut at = variable.index();
        while self.groups[at].leader != at {
            self.groups[at].leader = self.groups[self.groups[at].leader].leader;
            at = self.groups[at].leader;
        }
        at
    }

    fn note(&mut self, variable: VariableId, reads: bool, writes: bool) {
        let leader = self.leader(variable);
        self.groups[leader].reads |= reads;
        self.groups[leader].writes |= writes;
    }

    fn flow(&mut self, module: &Module, value: ExprId, into: VariableId) {
        let Some(from) = source(module, value) else { return };
        let old = self.leader(into);
        self.groups[old].leader = self.leader(from);
        self.note(from, self.groups[old].reads, self.groups[old].writes);
    }

    fn access(&mut self, variable: VariableId) -> Access {
        let leader = self.leader(variable);
        match self.groups[leader] {
            Group { writes: false, .. } => Access::Read,
            Group { reads: false, .. } => Access::Write,
            _ => Access::ReadWrite,
        }
    }
}

impl Visitor for Uses {
    const INTEREST: Features =
        Features::IMAGE_CALL.union(Features::CALLS).union(Features::TEMPORARY);

    fn expr(&mut self, cx: &mut Context, id: ExprId) {
        match cx[id].kind {
            ExprKind::Bind(temporary, value) => self.flow(cx, value, temporary),
            ExprKind::Call(function, arguments) => {
                for (&argument, &parameter) in cx[arguments].iter().zip(&cx[function].parameters) {
                    self.flow(cx, argument, parameter);
                }
            }
            ExprKind::Builtin(function, arguments) => {
                if let Some(image) = cx[arguments].first().and_then(|&first| source(cx, first)) {
                    let is_atomic = matches!(function, BuiltinFunction::ImageAtomic(_));
                    self.note(
                        image,
                        function.reads_memory() || is_atomic,
                        function.writes_memory(),
                    );
                }
            }
            _ => {}
        }
    }
}
