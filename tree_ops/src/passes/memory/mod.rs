//! What threads have in common: images, atomic operations and barriers.

pub mod lower_atomics;
pub mod lower_barriers;
pub mod lower_image_calls;
pub mod qualify_memory;
pub mod separate_images;
pub mod settle_image_access;
