//! The attributes of an entry point's interface.

use bevel_ast::{Attribute, Binding, Interpolation, Sampling};

use crate::printer::Printer;

impl Printer<'_> {
    pub fn binding(&mut self, binding: &Binding) {
        self.put(" [[");
        self.attribute(binding.attribute);
        if let Some(guard) = binding.guard {
            self.used.variables[guard.index()].is_used = true;
            self.put(", function_constant(");
            if let Some(namespace) = self.namespace.strip_suffix("::") {
                self.out.put(namespace);
                self.put("_");
            }
            self.name(&self.module[guard].name);
            self.put(")");
        }
        self.put("]]");
    }

    fn attribute(&mut self, attribute: Attribute) {
        self.put(attribute.row().spelling);
        match attribute {
            Attribute::StageIn
            | Attribute::ClipDistance
            | Attribute::Builtin(_)
            | Attribute::Position { .. }
            | Attribute::Depth(_) => {}
            Attribute::VertexAttribute(number)
            | Attribute::Buffer(number)
            | Attribute::Texture(number)
            | Attribute::Sampler(number)
            | Attribute::Id(number)
            | Attribute::FunctionConstant(number) => self.bracketed(number),
            Attribute::OrderedTexture(slot) => {
                self.bracketed(slot);
                self.put(", raster_order_group(0)");
            }
            Attribute::Varying { name, interpolation, sampling } => {
                self.put("(");
                self.name(&name);
                self.put(")");
                self.put(interpolation_suffix(interpolation, sampling));
            }
            Attribute::Color { location, index } => {
                self.bracketed(location);
                if let Some(index) = index {
                    self.put(", index");
                    self.bracketed(index);
                }
            }
        }
    }

    fn bracketed(&mut self, number: u32) {
        self.put("(");
        self.out.number(number);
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
