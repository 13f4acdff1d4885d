//! The attributes of an entry point's interface.

use bevel_ast::{Attribute, Binding, DepthLayout, Interpolation, Sampling};

use crate::printer::Printer;

impl Printer<'_> {
    pub fn binding(&mut self, binding: Binding) {
        self.put(" [[");
        self.attribute(binding.attribute);
        if let Some(guard) = binding.guard {
            self.used.variables[guard.index()] = true;
            self.put(", function_constant(");
            self.qualified(self.module[guard].name);
            self.put(")");
        }
        self.put("]]");
    }

    fn attribute(&mut self, attribute: Attribute) {
        match attribute {
            Attribute::StageIn => self.put("stage_in"),
            Attribute::ClipDistance => self.put("clip_distance"),
            Attribute::Builtin(builtin) => self.put(builtin.spelling()),
            Attribute::Position { invariant: false } => self.put("position"),
            Attribute::Position { invariant: true } => self.put("position, invariant"),
            Attribute::Depth(DepthLayout::Greater) => self.put("depth(greater)"),
            Attribute::Depth(DepthLayout::Less) => self.put("depth(less)"),
            Attribute::Depth(DepthLayout::Any | DepthLayout::Unchanged) => self.put("depth(any)"),
            Attribute::VertexAttribute(location) => self.numbered("attribute(", location),
            Attribute::Varying { name, interpolation, sampling } => {
                self.put("user(");
                self.name(name);
                self.put(")");
                self.put(interpolation_suffix(interpolation, sampling));
            }
            Attribute::Color { location, index } => {
                self.numbered("color(", location);
                if let Some(index) = index {
                    self.numbered(", index(", index);
                }
            }
            Attribute::Buffer(slot) => self.numbered("buffer(", slot),
            Attribute::Texture(slot) => self.numbered("texture(", slot),
            Attribute::Sampler(slot) => self.numbered("sampler(", slot),
            Attribute::FunctionConstant(index) => self.numbered("function_constant(", index),
        }
    }

    fn numbered(&mut self, opening: &str, number: u32) {
        self.put(opening);
        self.number(number);
        self.put(")");
    }
}

const fn interpolation_suffix(interpolation: Interpolation, sampling: Sampling) -> &'static str {
    match (interpolation, sampling) {
        (Interpolation::Flat, _) => ", flat",
        (Interpolation::Smooth, Sampling::Center) => "",
        (Interpolation::Smooth, Sampling::Centroid) => ", centroid_perspective",
        (Interpolation::Smooth, Sampling::Sample) => ", sample_perspective",
        (Interpolation::NoPerspective, Sampling::Center) => ", center_no_perspective",
        (Interpolation::NoPerspective, Sampling::Centroid) => ", centroid_no_perspective",
        (Interpolation::NoPerspective, Sampling::Sample) => ", sample_no_perspective",
    }
}
