//! The support functions: generic MSL that the printer writes out on demand.

/// The support function for a built-in function of GLSL's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Formula {
    Radians,
    Degrees,
    Mod,
    Mix,
    IntegerAbs,
    ScalarFaceForward,
    Reflect,
    ScalarReflect,
    ScalarRefract,
    Inverse2,
    Inverse3,
    Inverse4,
    FindLsb,
    SignedFindMsb,
    AddWithCarry,
    SubtractWithBorrow,
    HighProduct,
    UnpackSnorm2x16,
    UnpackUnorm2x16,
}

/// A function that Metal's library lacks and whose body does not depend on the shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Support {
    Formula(Formula),
    KeepLoop,
}
