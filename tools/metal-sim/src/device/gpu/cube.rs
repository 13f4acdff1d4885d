//! The geometry of cube maps: faces, their seams, and gradients.

/// For each face, in the order +X, -X, +Y, -Y, +Z, -Z: the axis and sign of its s and of its t.
const FACE_AXES: [[(usize, f32); 2]; 6] = [
    [(2, -1.0), (1, -1.0)],
    [(2, 1.0), (1, -1.0)],
    [(0, 1.0), (2, 1.0)],
    [(0, 1.0), (2, -1.0)],
    [(0, 1.0), (1, -1.0)],
    [(0, -1.0), (1, -1.0)],
];

/// Ties go to X, then to Y.
fn major_axis(direction: [f32; 3]) -> usize {
    match direction.map(f32::abs) {
        [x, y, z] if x >= y && x >= z => 0,
        [_, y, z] if y >= z => 1,
        _ => 2,
    }
}

/// The face that a direction points at, and the coordinates on it, from 0 to 1.
pub fn project(direction: [f32; 3]) -> (u32, [f32; 2]) {
    let major = major_axis(direction);
    let face = 2 * major + usize::from(direction[major] < 0.0);
    let coordinate =
        |(axis, sign): (usize, f32)| (sign * direction[axis] / direction[major].abs() + 1.0) / 2.0;
    (face as u32, FACE_AXES[face].map(coordinate))
}

/// The face and texel that stand for one just beyond an edge of `face`.
pub fn across_seam(face: u32, texel: [i64; 2], size: u32) -> (u32, [u32; 2]) {
    let mut direction = [0.0; 3];
    direction[face as usize / 2] = if face.is_multiple_of(2) { 1.0 } else { -1.0 };
    for ((axis, sign), index) in FACE_AXES[face as usize].into_iter().zip(texel) {
        direction[axis] = sign * ((2 * index + 1) as f32 / size as f32 - 1.0);
    }
    let (neighbour, coordinates) = project(direction);
    (neighbour, coordinates.map(|coordinate| ((coordinate * size as f32) as u32).min(size - 1)))
}

/// How fast the face's coordinates change when the direction changes by `gradient`.
pub fn face_gradient(direction: [f32; 3], gradient: [f32; 3]) -> [f32; 2] {
    let major = major_axis(direction);
    FACE_AXES[2 * major].map(|(axis, _)| {
        let projected = gradient[axis] - gradient[major] * direction[axis] / direction[major];
        projected / (2.0 * direction[major].abs())
    })
}

/// The same as Apple GPUs are understood to compute it from an explicit gradient: they read two of
/// its components, and take those as already projected.
pub fn apple_face_gradient(direction: [f32; 3], gradient: [f32; 3]) -> [f32; 2] {
    let major = major_axis(direction);
    [[0, 2], [0, 1], [1, 2]][major].map(|axis| gradient[axis] / (2.0 * direction[major].abs()))
}
