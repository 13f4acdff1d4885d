//! A texture that can be written may stand in a parameter and nowhere else. GLSL indexes images by
//! constants only, so each one gets a variable of its own, and no array or temporary is left.
//!
//! ```text
//! uniform image2D im[2];       texture0_im [[texture(0)]], texture1_im [[texture(1)]]
//! copy(im);                    split_copy(texture0_im, texture1_im);
//! ```
//!
//! Images that share a place become one variable, since Metal's arguments must not alias.

use bevel_ast::{
    Attribute, Contents, ExprId, ExprKind, Features, FunctionId, NameKind, TypeId, Variable,
    VariableId,
};
use hashbrown::HashMap;

use crate::compose::{Term, Terms, after, zero};
use crate::plan::{Handle, Place};
use crate::{Context, Contract, Fact, Visitor};

pub const CONTRACT: Contract = Contract {
    requires: &[Fact::AnyOperandOrder, Fact::NoFixedLengths],
    precedes: &[],
    establishes: Fact::SingleImages,
};

pub fn run(cx: &mut Context) {
    if cx.function.resources.image_variables().next().is_none() {
        return;
    }
    let mut images = Images { elements: HashMap::new() };
    images.split_uniforms(cx);
    for index in 0..cx.definitions.len() {
        images.split_parameters(cx, cx.definitions[index]);
    }
    cx.traverse(&mut images);
}

struct Images {
    /// The variables that stand for the images in each uniform, parameter or temporary, in order.
    elements: HashMap<VariableId, Vec<VariableId>>,
}

fn holds_images(cx: &Context, ty: TypeId) -> bool {
    cx.types.contents(ty).contains(Contents::IMAGE)
}

/// A variable like `whole`, for one of its images.
fn element(cx: &mut Context, whole: VariableId, kind: NameKind, number: u32) -> VariableId {
    let (ty, is_array) = (cx.types.innermost(cx[whole].ty), cx[whole].ty.image().is_none());
    let name = cx[whole].name.as_kind(kind).with_number(is_array.then_some(number));
    cx.module.variables.add(Variable { name, ty, ..cx[whole].clone() })
}

impl Images {
    fn split_uniforms(&mut self, cx: &mut Context) {
        let mut by_place: HashMap<Place, VariableId> = HashMap::new();
        for handles in cx.function.resources.image_variables() {
            for (number, &Handle { variable: uniform, texture: place, .. }) in (0..).zip(handles) {
                let image = *by_place.entry(place).or_insert_with(|| {
                    let image = element(cx, uniform, NameKind::Texture, number);
                    cx.module[image].binding = Some(place.attribute(Attribute::Texture).into());
                    cx.module.globals.push(image);
                    image
                });
                let memory = cx[uniform].qualifiers.memory;
                cx.module[image].qualifiers.memory |= memory;
                self.elements.entry(uniform).or_default().push(image);
            }
        }
        cx.module.globals.retain(|id| !self.elements.contains_key(id));
    }

    fn split_parameters(&mut self, cx: &mut Context, function: FunctionId) {
        let is_array = |cx: &Context, id: VariableId| {
            holds_images(cx, cx[id].ty) && cx[id].ty.image().is_none()
        };
        if !cx[function].parameters.iter().any(|&id| is_array(cx, id)) {
            return;
        }
        // Its new signature could be that of an overload.
        cx.module[function].name = cx.unique(cx[function].name.as_kind(NameKind::Split));
        for (position, parameter) in (0..).zip(std::mem::take(&mut cx.module[function].parameters))
        {
            if !is_array(cx, parameter) {
                cx.module[function].parameters.push(parameter);
                continue;
            }
            for number in 0..cx.types.components(cx[parameter].ty) {
                let image = element(cx, parameter, NameKind::Image, number);
                if cx[image].name.source.is_none() {
                    cx.module[image].name.number = Some(position << 8 | number);
                }
                cx.module[function].parameters.push(image);
                self.elements.entry(parameter).or_default().push(image);
            }
        }
    }

    /// The images that an expression stands for. What it does besides goes into `steps`.
    fn resolve(&self, cx: &Context, mut id: ExprId, steps: &mut Vec<ExprId>) -> Vec<VariableId> {
        let (mut first, count) = (0, cx.types.components(cx[id].ty) as usize);
        loop {
            id = match cx[id].kind {
                ExprKind::Sequence(all) if let [effects @ .., last] = &cx[all] => {
                    steps.extend(effects);
                    *last
                }
                ExprKind::Index(array, at) if let Some(&[at]) = cx.constant_value(at) => {
                    first += (at * cx.types.components(cx[id].ty)) as usize;
                    array
                }
                ExprKind::Variable(whole) => {
                    let elements = self.elements.get(&whole);
                    return elements.map_or(vec![whole], |all| all[first..][..count].to_vec());
                }
                _ => unreachable!("an image is a variable, or a constant element of one"),
            };
        }
    }
}

impl Visitor for Images {
    const INTEREST: Features = Features::ANY;

    fn expr(&mut self, cx: &mut Context, id: ExprId) {
        let (kind, ty, mut steps) = (cx[id].kind, cx[id].ty, Vec::new());
        match kind {
            ExprKind::Call(_, all) | ExprKind::Builtin(_, all)
                if cx[all].iter().any(|&argument| holds_images(cx, cx[argument].ty)) =>
            {
                let mut arguments = Vec::new();
                for at in 0..all.len() {
                    let argument = cx[all][at];
                    if holds_images(cx, cx[argument].ty) {
                        let images = self.resolve(cx, argument, &mut steps);
                        arguments.extend(images.into_iter().map(|image| image.build(cx)));
                    } else {
                        arguments.push(argument);
                    }
                }
                let arguments = arguments.build_all(cx);
                let call = match kind {
                    ExprKind::Builtin(function, _) => ExprKind::Builtin(function, arguments),
                    ExprKind::Call(function, _) => ExprKind::Call(function, arguments),
                    _ => kind,
                };
                let call = cx.node(call, ty);
                cx.replace(id, after(steps, call));
            }
            ExprKind::Bind(temporary, value) if holds_images(cx, cx[value].ty) => {
                let images = self.resolve(cx, value, &mut steps);
                self.elements.insert(temporary, images);
                cx.replace(id, after(steps, zero(TypeId::VOID)));
            }
            _ if holds_images(cx, ty) && cx.is_value_unused(id) && !is_last_step(cx, id) => {
                self.resolve(cx, id, &mut steps);
                cx.replace(id, after(steps, zero(TypeId::VOID)));
            }
            _ => {}
        }
    }
}

/// Whether the visited expression gives a comma its value.
fn is_last_step(cx: &Context, id: ExprId) -> bool {
    cx.parent().is_some_and(
        |parent| matches!(cx[parent].kind, ExprKind::Sequence(all) if cx[all].last() == Some(&id)),
    )
}
