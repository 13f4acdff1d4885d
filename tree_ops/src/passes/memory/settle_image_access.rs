//! Whether a Metal texture is read, written or both is part of its type, and types do not convert.
//!
//! An image gets the least access that its own uses need, since few formats can have both. A
//! function is copied for each further combination of accesses that it is called with.
//!
//! ```text
//! uniform image2D a;  imageLoad(a, at)      metal::texture2d<float, metal::access::read> texture_a
//! ```

use bevel_ast::{
    Access, Attribute, Code, Diagnostic, ExprId, ExprKind, Features, FunctionId, ImageFormat,
    MetalType, NameKind, Node, TypeId, VariableId, Walk,
};
use bevel_builtins::Scalar;
use hashbrown::HashMap;

use crate::analysis::Uses;
use crate::{Context, Contract, Fact};

/// Their number can double with each parameter.
const MOST_VERSIONS: usize = 4096;

pub const CONTRACT: Contract = Contract {
    requires: &[Fact::SingleImages],
    precedes: &[],
    establishes: Fact::ImageAccessSettled,
};

pub fn run(cx: &mut Context) {
    if cx.function.resources.image_variables().next().is_none() {
        return;
    }
    let uniforms = cx.globals_where(|global| global.ty.image().is_some());
    let effects = cx.effects();
    let (mut versions, mut definitions) = (Versions::default(), Vec::new());
    for uniform in uniforms {
        versions.has_views |= declare(cx, uniform, effects.uses(uniform));
    }
    // Callers come first, so that each function has all its versions when its turn comes.
    for function in std::mem::take(&mut cx.module.definitions).into_iter().rev() {
        let copies = versions.copies.remove(&function).unwrap_or_default();
        for version in copies.into_iter().rev().chain([function]) {
            versions.retype(cx, version);
            definitions.push(version);
        }
    }
    definitions.reverse();
    cx.module.definitions = definitions;
    cx.forget_analyses();
}

/// Returns whether a float image has become one of integers.
fn declare(cx: &mut Context, uniform: VariableId, uses: Uses) -> bool {
    let (Some(image), Some(binding)) = (cx[uniform].ty.image(), cx[uniform].binding) else {
        return false;
    };
    let access = match (uses.contains(Uses::LOADED), uses.contains(Uses::WRITTEN)) {
        (_, false) => Access::Read,
        (false, true) => Access::Write,
        (true, true) => Access::ReadWrite,
    };
    // Metal has atomic operations on integers only, so the runtime binds such a view of the floats.
    let is_view = image.texel == Scalar::Float && uses.contains(Uses::ATOMIC);
    let (dimension, texel) = (image.dimension, if is_view { Scalar::Uint } else { image.texel });
    cx.module[uniform].ty =
        cx.module.types.metal(MetalType::Texture { dimension, texel, depth: false, access });
    let mut places = cx.function.resources.handles.iter().map(|handle| handle.texture);
    let place = places.find(|place| place.attribute(Attribute::Texture) == binding.attribute);
    let place = place.expect("the plan has each image");
    cx.needs.image_access.push((place, access));
    cx.needs.atomic_images.extend(uses.contains(Uses::ATOMIC).then_some(place));
    if access == Access::ReadWrite {
        use ImageFormat::{R32f, R32i, R32ui};
        let is_basic = matches!(cx[uniform].qualifiers.layout.format, Some(R32f | R32i | R32ui));
        cx.needs.read_write_tier = cx.needs.read_write_tier.max(if is_basic { 1 } else { 2 });
    }
    is_view
}

#[derive(Default)]
struct Versions {
    by_signature: HashMap<(FunctionId, Vec<TypeId>), FunctionId>,
    /// For each function that has been called with images, its versions besides itself.
    copies: HashMap<FunctionId, Vec<FunctionId>>,
    /// If so, a new signature could be that of an overload.
    has_views: bool,
    walk: Walk,
}

impl Versions {
    /// Gives each image in a function the type of its variable, and each call its version.
    fn retype(&mut self, cx: &mut Context, function: FunctionId) {
        self.walk.start(cx, Node::Stmt(cx.body(function)), Features::CALLS | Features::IMAGE_CALL);
        while let Some(node) = self.walk.next(cx) {
            let Node::Expr(id) = node else { continue };
            let (ExprKind::Call(_, all) | ExprKind::Builtin(_, all)) = cx[id].kind else {
                continue;
            };
            let mut has_images = false;
            for at in 0..all.len() {
                has_images |= retype_image(cx, cx[all][at]);
            }
            if let ExprKind::Call(callee, _) = cx[id].kind
                && has_images
                && self.has_room(cx, id)
            {
                let signature = cx[all].iter().map(|&argument| cx[argument].ty).collect();
                cx.module.exprs[id].kind = ExprKind::Call(self.version(cx, callee, signature), all);
            }
        }
    }

    fn has_room(&self, cx: &mut Context, call: ExprId) -> bool {
        let has_room = self.by_signature.len() <= MOST_VERSIONS;
        if !has_room {
            let message = format!(
                "functions are called with images in more than {MOST_VERSIONS} combinations of access"
            );
            cx.refuse(Diagnostic::error(Code::LimitExceeded, cx[call].span, message));
        }
        has_room && cx.has_room()
    }

    fn version(
        &mut self,
        cx: &mut Context,
        callee: FunctionId,
        signature: Vec<TypeId>,
    ) -> FunctionId {
        *self.by_signature.entry((callee, signature)).or_insert_with_key(|(_, signature)| {
            let version = match self.copies.get_mut(&callee) {
                Some(copies) => {
                    let copy = cx.copy_function(callee);
                    copies.push(copy);
                    copy
                }
                None => {
                    self.copies.insert(callee, Vec::new());
                    callee
                }
            };
            if self.has_views {
                let name = cx[version].name.as_kind(NameKind::Split).with_number(None);
                cx.module[version].name = cx.unique(name);
            }
            for (at, &ty) in signature.iter().enumerate() {
                let parameter = cx[version].parameters[at];
                cx.module[parameter].ty = ty;
            }
            version
        })
    }
}

fn retype_image(cx: &mut Context, id: ExprId) -> bool {
    let (ExprKind::Variable(image), Some(_)) = (cx[id].kind, cx[id].ty.image()) else {
        return false;
    };
    cx.module.exprs[id].ty = cx[image].ty;
    true
}
