//! What the stand-in library computes, and what it traps.

use std::cell::Cell;
use std::ffi::c_void;

use corosensei::{Coroutine, CoroutineResult, Yielder};
use metal_sim::abi::{Host, Trap};
use metal_sim::signature::Stage;
use metal_sim::{Module, Source, Target};

use crate::program;

thread_local! {
    static YIELDER: Cell<*const Yielder<(), Trap>> = const { Cell::new(std::ptr::null()) };
}

extern "C" fn trap(kind: Trap) -> ! {
    // SAFETY: `run` set it, on the coroutine that is now running.
    unsafe { &*YIELDER.get() }.suspend(kind);
    unreachable!("a trapped kernel is not resumed")
}

/// Constant 0 is 7, and no other is defined.
unsafe extern "C" fn function_constant(index: u32, value: *mut c_void, size: u32) -> bool {
    assert_eq!(size, 4);
    // SAFETY: the caller has four bytes there.
    unsafe { value.cast::<i32>().write(7) };
    index == 0
}

extern "C" fn ignore_store(_: *mut u8, _: u32) {}

extern "C" fn refuse1<A, R>(_: A) -> R {
    unreachable!("these kernels ask nothing else of the host")
}
extern "C" fn refuse0<R>() -> R {
    refuse1(0)
}
extern "C" fn refuse2<A, B, R>(_: A, _: B) -> R {
    refuse1(0)
}
extern "C" fn refuse4<A, B, C, D>(_: A, _: B, _: C, _: D) {
    refuse1(0)
}

static HOST: Host = Host {
    trap,
    texture: refuse2,
    derivative: refuse4,
    discard: refuse0,
    is_helper_thread: refuse0,
    barrier: refuse1,
    partial_store: ignore_store,
    threadgroup_memory: refuse2,
    interpolate: refuse1,
    function_constant,
    sample_count: refuse0,
    sample_position: refuse2,
};

/// What the kernel leaves in its `bool` buffer.
fn run(module: &Module) -> Result<bool, Trap> {
    let thunk = module.entry(Stage::Kernel).unwrap().thunk;
    let mut kernel = Coroutine::new(move |yielder, ()| {
        YIELDER.set(yielder);
        let (mut holds, mut memory) = (false, [0_u128; 8]);
        let arguments = [(&raw mut holds).cast(), memory.as_mut_ptr().cast()];
        // SAFETY: these are the two buffers that `outcomes` declares.
        unsafe { thunk(&HOST, arguments.as_ptr(), std::ptr::null_mut()) };
        holds
    });
    match kernel.resume(()) {
        CoroutineResult::Return(holds) => Ok(holds),
        CoroutineResult::Yield(kind) => {
            // SAFETY: nothing on the abandoned stack needs dropping.
            unsafe { kernel.force_reset() };
            Err(kind)
        }
    }
}

/// Runs each case: some statements, then a condition.
fn outcomes<'c>(cases: impl Iterator<Item = &'c str>) -> Vec<Result<bool, Trap>> {
    let texts: Vec<_> = cases
        .map(|case| {
            let (statements, condition) = case.rsplit_once(';').unwrap_or(("", case));
            program(&format!(
                "constant int seven [[function_constant(0)]]; constant int absent [[function_constant(1)]];
                 constant int sum = seven + (is_function_constant_defined(absent) ? absent : 1);
                 constant array<float2, 2> table = {{ float2(1, 2), float2(3, 4) }};
                 struct Pair {{ float2 v; array<int, 2> a; }};
                 struct Memory {{ atomic_int count; packed_float3 p; Pair pair; }};
                 static bool near(float a, float b) {{ return abs(a - b) < 1e-5; }}
                 kernel void f(device bool& holds [[buffer(0)]], device Memory& memory [[buffer(1)]]) {{
                     int zero = 0, most = 2147483647, least = -most - 1;
                     {statements}; holds = all({condition});
                 }}"
            ))
        })
        .collect();
    let sources: Vec<_> = texts.iter().map(|text| Source::new(text, Target::default())).collect();
    let modules = metal_sim::build_all(&sources).unwrap().into_iter().zip(&texts);
    modules.map(|(module, text)| run(&module.unwrap_or_else(|why| panic!("{text}{why}")))).collect()
}

fn assert_hold(cases: &[&str]) {
    let results = cases.iter().zip(outcomes(cases.iter().copied()));
    let failures: Vec<_> = results.filter(|(_, outcome)| *outcome != Ok(true)).collect();
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
#[rustfmt::skip]
fn the_language_computes_as_specified() {
    assert_hold(&[
        "float4(float2(1, 2), 3, 4).wzyx == float4(4, 3, float2(2, 1))",
        "float4 v = 0; v.wx = float2(7, 8); v.g++; v[2] += 5; v.ar *= 2; v == float4(16, 1, 5, 14)",
        "float2 v = float2(1, 2); v.yx = v; v == float2(2, 1)",
        "int3(float3(1.9, -1.9, 0)) == int3(1, -1, 0) && float3(bool3(int3(2, 0, -1))) == float3(1, 0, 1)",
        "int2 v = int2(1, 2), w = v++; v == int2(2, 3) && w == int2(1, 2) && ~w == int2(-2, -3)",
        "(int2(-8, 1) >> uint2(1, 32)) == int2(-4, 1) && (uint2(1) << 33) == 2 && (1 << (zero + 35)) == 8",
        "int x = 17; x %= 5; int2 v = int2(7, 9); v.x %= 4; v %= 5; x == 2 && all(v == int2(3, 4)) && 2 * 7 % 4 * 3 == 6",
        "half h = 2048; h += 1.0h; half2 v = half2(2048) + 1; h == 2048 && v.x == 2048 && isinf(half(70000.0))",
        "sizeof(1.0) == 4 && sizeof(float3) == 16 && sizeof(packed_half3) == 6 && sizeof(bool3) == 4 && sizeof(half3x3) == 24",
        "as_type<uint>(half2(1, -2)) == 0xc0003c00u && as_type<float>(0x3f800000) == 1",
        "float2x3 m = float2x3(1, 2, 3, 4, 5, 6); all(m * float2(1, 10) == float3(41, 52, 63)) && all(float3(1, 10, 100) * m == float2(321, 654))",
        "float2x2 m = float2x2(1, 2, 3, 4); m *= m; m[0] == float2(7, 10) && m[1] == float2(15, 22)",
        "transpose(float2x3(1, 2, 3, 4, 5, 6))[2] == float2(3, 6) && float3x2(2)[1] == float2(0, 2)",
        "determinant(float4x4(1, 0, 2, -1, 3, 0, 0, 5, 2, 1, 4, -3, 1, 0, 5, 0)) == 30",
        "memory.p = float3(1, 2, 3); memory.p.y += 1; memory.p *= 2; memory.p + memory.p == float3(4, 12, 12)",
        "Pair p = {table[zero + 1], {5, 6}}; memory.pair = p; Pair q = zero ? p : memory.pair; q.v.y + q.a[1] == 10",
        "float2 v = 9; (zero ? v : zero + 1 ? table[0] : 0) == float2(1, 2)",
        "volatile device packed_float3& p = memory.p; p = float3(1, 2, 3); volatile float3 v = p; v.x += p[1]; v + p == float3(4, 4, 6)",
        "volatile device Pair& p = memory.pair; p.v = float2(1, 2); p.v.x += 2; p.v *= 2; const volatile device Pair& q = p; \
         float2 v = zero ? float2(0) : q.v; float3(q.v, q.v.y) == float3(6, 4, 4) && all(max(q.v, v.yx) == 6) && all(as_type<int2>(q.v) > 0)",
        "seven == 7 && sum == 8",
        "float x; int i; float3 v; isnan(x) && i != 0 && isnan(v.z)",
    ]);
}

#[test]
#[rustfmt::skip]
fn the_library_computes_as_specified() {
    assert_hold(&[
        "round(float2(2.5, -0.5)) == float2(3, -1) && rint(float2(2.5, 3.5)) == float2(2, 4)",
        "fmod(-7.0, 3.0) == -1 && fract(-0.25) == 0.75 && fract(-1e-9) < 1",
        "float whole; float part = modf(-2.25, whole); part == -0.25 && whole == -2",
        "int2 e; float2 m = frexp(float2(12, 0), e); m == float2(0.75, 0) && e == int2(4, 0) && ldexp(m, e) == float2(12, 0)",
        "mix(2.0, 4.0, 0.25) == 2.5 && step(1.0, 1.0) == 1 && smoothstep(0.0, 4.0, 1.0) == 0.15625 && sign(NAN) == 0",
        "near(precise::atan2(0.0, -1.0), M_PI_F) && precise::tanh(50.0) == 1 && precise::pow(-2.0, 2.0) == 4",
        "cross(float3(1, 2, 3), float3(4, 5, 6)) == float3(-3, 6, -3) && distance(float2(1, 1), float2(4, 5)) == 5",
        "reflect(float2(1, -1), float2(0, 2)) == float2(1, 1) && refract(float2(0.8, -0.6), float2(0, 1), 2) == 0",
        "select(int2(1, 2), int2(3, 4), bool2(false, true)) == int2(1, 4) && clamp(int2(-5, 5), 0, 3) == int2(0, 3)",
        "clz(0) == 32 && clz(short(1)) == 15 && ctz(8u) == 3 && popcount(-1) == 32 && reverse_bits(1u) == 0x80000000u",
        "extract_bits(0xf0, 4, 4) == -1 && extract_bits(0xf0u, 4, 4) == 15 && insert_bits(-1, 0, 8, 8) == ~0xff00 && extract_bits(-1, 0, 32) == -1",
        "mulhi(-2, 0x40000000) == -1 && mulhi(0xffffffffu, 0xffffffffu) == 0xfffffffeu && addsat(most, 1) == most",
        "pack_float_to_unorm4x8(float4(0, 1, 2, 0.2)) == 0x33ffff00u && all(unpack_snorm4x8_to_float(0x7f80u) == float4(-1, 1, 0, 0))",
        "atomic_store_explicit(&memory.count, most, memory_order_relaxed); atomic_fetch_add_explicit(&memory.count, 1, memory_order_relaxed); \
         atomic_load_explicit(&memory.count, memory_order_relaxed) == least",
    ]);
}

#[test]
#[rustfmt::skip]
fn what_metal_leaves_open_goes_wrong() {
    assert_hold(&[
        "isnan(atan2(0.0, 1.0)) && isnan(fast::atan2(1.0, 0.0))",
        "isnan(tanh(50.0)) && near(tanh(40.0), 1)",
        "isnan(mix(0.0, 1.0, 1.5)) && isnan(powr(-2.0, 2.0)) && isnan(pow(-2.0, 2.0))",
        "int stores = 0; for (int i = 0; i < 4; i++) \
         stores += atomic_compare_exchange_weak_explicit(&memory.count, &zero, 0, memory_order_relaxed, memory_order_relaxed); stores == 2",
    ]);
}

#[test]
fn undefined_behaviour_traps() {
    let cases = [
        ("most + 1 == 0", Trap::SignedOverflow),
        ("int2(most) * 2 == 0", Trap::SignedOverflow),
        ("-least == 0", Trap::SignedOverflow),
        ("abs(int3(least)) == 0", Trap::SignedOverflow),
        ("1 / zero == 0", Trap::Division),
        ("least / (zero - 1) == 0", Trap::Division),
        ("uint2(1) % uint(zero) == 0", Trap::Division),
        ("(zero - 7) % 2 == 0", Trap::NegativeRemainder),
        ("int2 v = 7; v[0] %= -2; v == 0", Trap::NegativeRemainder),
        ("int2(7) % -2 == 0", Trap::NegativeRemainder),
        ("int(float(most)) == 0", Trap::FloatToInteger),
        ("uint2(float2(-1)) == 0", Trap::FloatToInteger),
        ("float3(0)[zero + 3] == 0", Trap::IndexOutOfBounds),
        ("float2x2 m; m[zero - 1] == 0", Trap::IndexOutOfBounds),
        ("table[zero + 2] == 0", Trap::IndexOutOfBounds),
        ("int a[2] = {}; a[zero + 2] == 0", Trap::IndexOutOfBounds),
        ("bool b; b", Trap::InvalidBool),
        ("extract_bits(1, 30, 3) == 0", Trap::BitField),
        ("absent == 0", Trap::UndefinedFunctionConstant),
    ];
    for ((case, trap), outcome) in cases.iter().zip(outcomes(cases.iter().map(|(case, _)| *case))) {
        assert_eq!(outcome, Err(*trap), "{case}");
    }
}
