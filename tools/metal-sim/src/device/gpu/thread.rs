//! One invocation of a function, and the requests that every stage answers alike.

use super::texture_unit::{self, PendingWrite};
use crate::compiler::signature::Stage;
use crate::device::arguments::BoundFunction;
use crate::device::fault::{Result, fail};
use crate::device::fiber::{Fiber, Request};
use crate::device::frame::Frame;
use crate::device::library::Function;
use crate::device::resources::Device;

pub struct Thread {
    pub fiber: Fiber,
    pub frame: Frame,
    /// Texture writes that no fence has made visible yet.
    pub pending_writes: Vec<PendingWrite>,
    /// Set for a helper thread, whose stores have no effect.
    pub drops_writes: bool,
}

impl Thread {
    #[allow(unsafe_code)]
    pub fn start(bound: &BoundFunction, mut frame: Frame) -> Self {
        let (thunk, arguments) = (bound.function.entry.thunk, bound.addresses(&mut frame));
        // SAFETY: the thread owns the frame, and the device that resumes it owns the buffers, whose
        // sizes were checked. What a faulty shader does beyond them ends its worker.
        let fiber = unsafe { Fiber::entry_point(thunk, arguments, frame.address()) };
        Self { fiber, frame, pending_writes: Vec::new(), drops_writes: false }
    }

    /// Runs until the thread ends, or makes a request that only its stage can answer.
    pub fn advance(&mut self, device: &mut Device, bound: &BoundFunction) -> Result<()> {
        // Compiled code stores straight to memory, so a helper's stores are undone afterwards.
        let dropped = bound.writable_buffers().filter(|_| self.drops_writes);
        let saved: Vec<_> = dropped.map(|id| (id, device.buffer(id).bytes().to_vec())).collect();
        self.serve(device, bound.function)?;
        for (id, bytes) in saved {
            device.buffer_mut(id).bytes_mut().copy_from_slice(&bytes);
        }
        Ok(())
    }

    fn serve(&mut self, device: &mut Device, function: &Function) -> Result<()> {
        let stage = function.entry.signature.stage;
        let in_quad = stage == Stage::Fragment;
        while let Some(request) = self.fiber.resume() {
            match request {
                Request::Trap(trap) => fail!(Trap, "{trap}"),
                Request::FunctionConstant { index, value, defined } => {
                    function.read_constant(*index, value, defined)?;
                }
                Request::Texture(call) if !(in_quad && texture_unit::needs_quad(device, call)?) => {
                    let writes = (!self.drops_writes).then_some(&mut self.pending_writes);
                    texture_unit::execute(device, call, writes)?;
                }
                Request::Pause if stage != Stage::Kernel => {}
                _ => return Ok(()),
            }
        }
        texture_unit::flush(device, &mut self.pending_writes, None);
        Ok(())
    }
}
