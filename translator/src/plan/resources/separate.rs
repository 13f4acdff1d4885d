//! Binds Vulkan's textures, samplers and subpass inputs.

use bevel_ast::Code;
use bevel_builtins::{BasicType, Sampler, Separate};
use bevel_tree_ops::plan::{FetchedInput, Handle, LoneSampler};

use super::Binder;
use crate::declared::Declared;
use crate::leaves::element_names;
use crate::plan::Failure;
use crate::plan::target_limits::{self, COLORS, TEXTURES};
use crate::plan::views::Views;

impl Binder<'_> {
    /// `fetched` has the colour attachments that the caller gives for input attachments.
    #[cold]
    pub(super) fn separate(
        &mut self,
        uniform: Declared<'_>,
        ty: Separate,
        (views, fetched): (&Views, &[(u32, u32)]),
    ) -> Result<(), Failure> {
        let (stage, variable, most) = (self.shader.stage, uniform.id, TEXTURES.into());
        target_limits::within(
            stage,
            "textures or samplers in an array",
            uniform.elements().into(),
            most,
        )?;
        for (name, element) in
            element_names(uniform.types(), uniform.name(), uniform.ty).into_iter().zip(0..)
        {
            let names = [(&*name, 0), (uniform.name(), element)];
            let Some(plain) = ty.combined() else {
                let assigned = self.maps.assigned(|map| &map.samplers, &names, (uniform, element));
                let place = self.samplers.claim(&name, assigned)?;
                self.bound.lone_samplers.push(LoneSampler { variable, element, name, place });
                continue;
            };
            let index = uniform.qualifiers.layout.index.map(|first| first + element);
            if let Some(&(_, location)) = fetched.iter().rfind(|it| Some(it.0) == index) {
                check_fetch(uniform, plain, location)?;
                let input = FetchedInput { variable, element, name, location };
                self.bound
                    .fetched_inputs
                    .extend(views.has(variable, element, false).then_some(input));
                continue;
            }
            // The caller's slot goes to the first view.
            let mut assigned = self.maps.assigned(|map| &map.textures, &names, (uniform, element));
            for shadow in [false, true].into_iter().filter(|&it| views.has(variable, element, it)) {
                target_limits::within(
                    stage,
                    "textures",
                    self.bound.handles.len() as u64 + 1,
                    most,
                )?;
                let texture = self.textures.claim(&name, assigned.take())?;
                let (name, ty) = (name.clone(), BasicType::Sampler(Sampler { shadow, ..plain }));
                let (sampler, depth) = (None, None);
                self.bound.handles.push(Handle {
                    variable,
                    element,
                    name,
                    ty,
                    texture,
                    sampler,
                    depth,
                });
            }
        }
        Ok(())
    }
}

fn check_fetch(input: Declared<'_>, view: Sampler, location: u32) -> Result<(), Failure> {
    let message = if view.dimension.is_multisample() {
        format!("`{}` cannot be fetched, since a fetch cannot choose its sample", input.name())
    } else if u64::from(location) >= COLORS {
        format!(
            "`{}` is fetched from colour {location}, but Metal's last is {}",
            input.name(),
            COLORS - 1
        )
    } else {
        return Ok(());
    };
    Err(input.error(Code::InvalidOption, message).into())
}
