//! Uniforms outside blocks: plain values, samplers, images and atomic counters.

use std::collections::BTreeMap;

use bevel_ast::{Code, Diagnostic, ImageFormat, Memory, Span, TypeId, Variable};
use bevel_builtins::{Availability, Image, Limit, Version, built};

use super::qualifiers::Parts;
use super::{Builder, Declared, DeclaredType, layout};
use crate::token::Qualifier;

const COUNTER_SIZE: u32 = 4;

/// The atomic counter buffers in use, by binding.
#[derive(Default)]
pub(super) struct Counters(BTreeMap<u32, CounterBuffer>);

#[derive(Default)]
struct CounterBuffer {
    next_offset: u32,
    /// The end and the declaration of each stretch of counters, by its start.
    taken: BTreeMap<u32, (u32, Span)>,
}

impl Counters {
    fn buffer(&mut self, binding: u32) -> &mut CounterBuffer {
        self.0.entry(binding).or_default()
    }
}

impl Builder<'_> {
    pub(super) fn check_uniform(&mut self, declared: &Declared, ty: TypeId, span: Span) {
        if let Some(texel) = ty.pixel_local() {
            return self.check_plane_handle(declared, texel, span);
        }
        if self.spec.is_vulkan() {
            return self.check_descriptor(declared, ty, span);
        }
        let common = Parts::STORAGE | Parts::PRECISION;
        let element = self.module.types.innermost(ty);
        if built::GLES
            && let Some(image) = element.image()
        {
            let more = Parts::LOCATION | Parts::BINDING | Parts::FORMAT | Parts::MEMORY;
            self.allow(declared, common | more, "an image");
            self.check_image(declared, image, span);
        } else if element == TypeId::ATOMIC_UINT {
            self.allow(declared, common | Parts::BINDING | Parts::OFFSET, "an atomic counter");
        } else if element.sampler().is_some() {
            self.allow(declared, common | Parts::LOCATION | Parts::BINDING, "a sampler");
        } else if element != TypeId::ERROR {
            self.allow(
                declared,
                common | Parts::LOCATION | Parts::PRECISE,
                "a uniform of this type",
            );
        }
        if declared.parts.contains(Parts::LOCATION) {
            let at = self.span_of_part(declared, Parts::LOCATION);
            self.is_available("a location on a uniform", at, Availability::since(Version::Es310));
        }
    }

    pub(super) fn check_image(&mut self, declared: &Declared, image: Image, span: Span) {
        let qualifiers = declared.qualifiers;
        let message = match qualifiers.layout.format {
            None => "an image needs a format, such as `layout(rgba8)`".into(),
            Some(format) if format.is_for_blocks() => "no image can have this format".into(),
            Some(format) if layout::texel(format) != image.texel => {
                format!("this image needs a format with `{}` components", image.texel.name())
            }
            Some(ImageFormat::R32f | ImageFormat::R32i | ImageFormat::R32ui) => return,
            Some(_) if qualifiers.memory.intersects(Memory::READONLY | Memory::WRITEONLY) => return,
            Some(_) => "an image must be `readonly` or `writeonly` unless its format is `r32f`, `r32i` or `r32ui`".into(),
        };
        let is_forgivable = match qualifiers.layout.format {
            None => qualifiers.memory.contains(Memory::WRITEONLY),
            // No tier of Metal both reads and writes this format.
            Some(ImageFormat::Rgba8Snorm) => false,
            Some(format) => !format.is_for_blocks() && layout::texel(format) == image.texel,
        };
        if is_forgivable {
            self.forgive(Diagnostic::error(Code::InvalidLayout, span, message));
        } else {
            self.error(Code::InvalidLayout, span, message);
        }
    }

    pub(super) fn place_uniform(&mut self, variable: &mut Variable) {
        let (ty, span) = (variable.ty, variable.span);
        let element = self.module.types.innermost(ty);
        let layout = &mut variable.qualifiers.layout;
        if built::GLES && element == TypeId::ATOMIC_UINT {
            layout.offset =
                self.place_counters(layout.binding, layout.offset, self.element_count(ty), span);
        } else if let Some(binding) = layout.binding {
            let units = if element.image().is_some() {
                Limit::MaxImageUnits
            } else {
                Limit::MaxCombinedTextureImageUnits
            };
            self.within_limit("binding", binding, self.element_count(ty), units, span);
        }
    }

    /// A declaration with a layout and no name, which only atomic counters have.
    pub(super) fn counter_defaults(&mut self, declared: &DeclaredType) {
        let qualifiers = &declared.qualifiers;
        if built::GLES
            && declared.ty == TypeId::ATOMIC_UINT
            && qualifiers.storage == Some(Qualifier::Uniform)
            && self.scopes.depth() == 0
        {
            self.check_uniform(qualifiers, declared.ty, declared.span);
            let layout = qualifiers.qualifiers.layout;
            self.place_counters(layout.binding, layout.offset, 0, declared.span);
        } else if declared.ty != TypeId::ERROR {
            self.error(Code::InvalidLayout, declared.span, "this declaration needs a name");
        }
    }

    /// Gives `count` counters their offset, and moves the default of their buffer past them.
    fn place_counters(
        &mut self,
        binding: Option<u32>,
        offset: Option<u32>,
        count: u32,
        span: Span,
    ) -> Option<u32> {
        let Some(binding) = binding else {
            self.error(Code::InvalidLayout, span, "an atomic counter needs `layout(binding = N)`");
            return None;
        };
        if !self.within_limit("binding", binding, 1, Limit::MaxAtomicCounterBufferBindings, span) {
            return None;
        }
        let offset = offset.unwrap_or(self.counters.buffer(binding).next_offset);
        if !offset.is_multiple_of(COUNTER_SIZE) {
            self.error(
                Code::InvalidLayout,
                span,
                "an atomic counter's offset must be a multiple of 4",
            );
            return None;
        }
        let size = count.saturating_mul(COUNTER_SIZE);
        if !self.within_limit("byte", offset, size, Limit::MaxAtomicCounterBufferSize, span) {
            return None;
        }
        let (buffer, range) = (self.counters.buffer(binding), offset..offset + size);
        buffer.next_offset = range.end;
        let before_end = buffer.taken.range(..range.end).next_back().map(|(_, &stretch)| stretch);
        match before_end.filter(|&(end, _)| end > range.start) {
            _ if count == 0 => {}
            Some((_, other)) => {
                let error =
                    Diagnostic::error(Code::LocationConflict, span, "two atomic counters overlap");
                self.report(error.with_label(other, "this is the other"));
            }
            None => _ = buffer.taken.insert(range.start, (range.end, span)),
        }
        Some(offset)
    }
}
