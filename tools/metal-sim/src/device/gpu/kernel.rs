//! Runs a kernel, one threadgroup at a time. Each thread runs alone as far as the next barrier,
//! which shows up a missing one. It also gives way in the middle of a store to part of a vector.

use std::collections::{BTreeMap, VecDeque};

use super::texture_unit;
use super::thread::Thread;
use crate::device::arguments::BoundFunction;
use crate::device::buffer::{Buffer, POISON};
use crate::device::fault::{Result, fail};
use crate::device::fiber::Request;
use crate::device::frame::Field;
use crate::device::resources::Device;

const MOST_THREADGROUP_BYTES: usize = 32 << 10;
const MEM_TEXTURE: u32 = 4;

#[derive(Clone, Copy)]
struct Position {
    groups: [u32; 3],
    size: [u32; 3],
    group: [u32; 3],
    index: u32,
}

pub fn dispatch(
    device: &mut Device,
    kernel: &BoundFunction,
    groups: [u32; 3],
    size: [u32; 3],
) -> Result<()> {
    let threads: u32 = size.iter().product();
    for group in 0..groups.iter().product() {
        let group = unflatten(group, groups);
        let threads =
            (0..threads).map(|index| start(kernel, Position { groups, size, group, index }));
        run_group(device, kernel, &mut threads.collect::<Result<Vec<_>>>()?)?;
    }
    Ok(())
}

fn unflatten(index: u32, [width, height, _]: [u32; 3]) -> [u32; 3] {
    [index % width, index / width % height, index / width / height]
}

fn start(kernel: &BoundFunction, position: Position) -> Result<Thread> {
    let mut frame = kernel.frame();
    for &field in &kernel.function.inputs {
        let [x, y, z] = input(field, position)?;
        frame.set(field, [x, y, z, 0]);
    }
    Ok(Thread::start(kernel, frame))
}

fn input(field: Field, Position { groups, size, group, index }: Position) -> Result<[u32; 3]> {
    let local = unflatten(index, size);
    Ok(match field.variable.attributes.first().map(|attribute| attribute.name.as_str()) {
        Some("thread_position_in_grid") => {
            [0, 1, 2].map(|axis| group[axis] * size[axis] + local[axis])
        }
        Some("thread_position_in_threadgroup") => local,
        Some("thread_index_in_threadgroup") => [index; 3],
        Some("threadgroup_position_in_grid") => group,
        Some("threadgroups_per_grid") => groups,
        Some("threads_per_threadgroup" | "dispatch_threads_per_threadgroup") => size,
        Some("threads_per_grid") => [0, 1, 2].map(|axis| groups[axis] * size[axis]),
        _ => fail!(Pipeline, "the kernel input `{}` is not simulated", field.variable.name),
    })
}

fn run_group(device: &mut Device, kernel: &BoundFunction, threads: &mut [Thread]) -> Result<()> {
    let mut memory = BTreeMap::new();
    loop {
        let mut waiting = 0;
        let mut ready: VecDeque<&mut Thread> = threads.iter_mut().collect();
        while let Some(thread) = ready.pop_front() {
            match run_alone(device, kernel, thread, &mut memory)? {
                Stop::Paused => ready.push_back(thread),
                Stop::AtBarrier => waiting += 1,
                Stop::Ended => {}
            }
        }
        if waiting == 0 {
            break;
        }
        if waiting < threads.len() {
            fail!(Trap, "a barrier that only {waiting} of {} threads reach", threads.len());
        }
    }
    let bytes: usize = memory.values().map(|variable| variable.bytes().len()).sum();
    if bytes > MOST_THREADGROUP_BYTES {
        fail!(
            Pipeline,
            "{bytes} bytes of threadgroup memory exceed Metal's {MOST_THREADGROUP_BYTES}"
        );
    }
    if !memory.values().all(Buffer::ends_are_intact) {
        fail!(Trap, "a write outside a threadgroup variable");
    }
    Ok(())
}

enum Stop {
    Paused,
    AtBarrier,
    Ended,
}

fn run_alone(
    device: &mut Device,
    kernel: &BoundFunction,
    thread: &mut Thread,
    memory: &mut BTreeMap<u32, Buffer>,
) -> Result<Stop> {
    loop {
        thread.advance(device, kernel)?;
        match thread.fiber.request() {
            None => return Ok(Stop::Ended),
            Some(Request::Pause) => return Ok(Stop::Paused),
            Some(Request::Barrier { flags }) => {
                if *flags & MEM_TEXTURE != 0 {
                    texture_unit::flush(device, &mut thread.pending_writes, None);
                }
                return Ok(Stop::AtBarrier);
            }
            Some(Request::ThreadgroupMemory { id, size, address }) => {
                let poisoned = || Buffer::new(&vec![POISON; *size as usize]);
                **address = memory.entry(*id).or_insert_with(poisoned).address();
            }
            Some(_) => fail!(Pipeline, "the kernel calls a function of fragment functions"),
        }
    }
}
