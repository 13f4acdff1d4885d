//! Where the members of a block lie, with `offset` and `align`.

use bevel_ast::{
    Code, Contents, Diagnostic, Extent, Field, Layout, MemoryLayout, Span, sort_by_number,
};

use crate::check::{Builder, Declared, Member};

/// For each member of a block as it was declared, its offset and the size of one of its elements.
#[derive(Clone, PartialEq)]
pub(crate) struct BlockShape(Vec<(u32, u32)>);

impl Builder<'_> {
    /// Gives each field its offset, and sorts the fields by those. Returns the members in that order.
    #[inline(never)]
    pub(in crate::check) fn place_members(
        &mut self,
        (block, layout): (&Declared, Layout),
        members: &[Member],
        fields: &mut Vec<Field>,
        span: Span,
    ) -> Vec<Member> {
        if layout.packing.is_none() || self.is_full() {
            return members.to_vec();
        }
        let rules = MemoryLayout::of_block(layout.packing);
        let extents: Vec<_> = (fields.iter())
            .map(|field| rules.within(field).extent(&self.module.types, field.ty))
            .collect();
        let (mut shape, mut end) = (Vec::new(), 0);
        for ((member, field), &extent) in members.iter().zip(&*fields).zip(&extents) {
            let offset =
                self.member_offset([&member.declared.qualifiers, block], field, extent, end);
            end = offset.saturating_add(extent.size);
            let types = &self.module.types;
            let element = types.as_array(field.ty).map_or(field.ty, |(element, _)| element);
            shape.push((offset, rules.within(field).extent(types, element).size));
        }
        let BlockShape(shape) = self.static_shape(BlockShape(shape), span);
        let mut order: Vec<_> = (0..fields.len()).collect();
        sort_by_number(&mut order, |&at| shape[at].0.into());
        for (&before, &after) in order.iter().zip(order.iter().skip(1)) {
            let is_endless = self.holds(fields[before].ty, Contents::UNSIZED_ARRAY);
            if is_endless || shape[before].0.saturating_add(extents[before].size) > shape[after].0 {
                let message = format!("offset {} lies within another member", shape[after].0);
                let error = Diagnostic::error(Code::LocationConflict, fields[after].span, message);
                self.report(error.with_label(fields[before].span, "this is that member"));
            }
        }
        for (field, &(offset, _)) in fields.iter_mut().zip(&shape) {
            field.qualifiers.layout.offset = Some(offset);
        }
        *fields = order.iter().map(|&at| fields[at].clone()).collect();
        order.iter().map(|&at| members[at]).collect()
    }

    /// `end` is that of the member before. `declarations` are the member's and the block's.
    fn member_offset(
        &mut self,
        declarations: [&Declared; 2],
        field: &Field,
        extent: Extent,
        end: u32,
    ) -> u32 {
        let written = field.qualifiers.layout.offset;
        if written.is_some_and(|offset| !offset.is_multiple_of(extent.alignment)) {
            let message =
                format!("this member's offset must be a multiple of {}", extent.alignment);
            self.error(Code::InvalidLayout, field.span, message);
        }
        let align = declarations.into_iter().find_map(|it| self.layout_number(it, "align"));
        let alignment = extent.alignment.max(align.unwrap_or(1));
        Extent { size: written.unwrap_or(end), alignment }.stride()
    }

    /// Specializing the size of an array moves nothing in its block.
    fn static_shape(&mut self, own: BlockShape, span: Span) -> BlockShape {
        let usual = self.vulkan.constants.choices.shapes.get(self.vulkan.shapes.len());
        let usual = usual.filter(|usual| usual.0.len() == own.0.len()).unwrap_or(&own).clone();
        if !usual.0.iter().map(|member| member.1).eq(own.0.iter().map(|member| member.1)) {
            let message = "in a block, only the outermost size of a member can be specialized";
            let error = Diagnostic::error(Code::InvalidBlock, span, message);
            self.report(error.with_help("Vulkan keeps the layout that the defaults give"));
        }
        self.vulkan.shapes.push(usual.clone());
        usual
    }
}
