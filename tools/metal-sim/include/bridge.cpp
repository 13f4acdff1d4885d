// Plain C++, linked into every batch: it forwards to the host's table.

#include "abi.h"

namespace __sim {

#define POINTER(Result, name, parameters, arguments) Result(*name) parameters;
struct host_table {
    __SIM_HOST_FUNCTIONS(POINTER)
};

static const host_table* host;

extern "C" void set_host(const void* table) { host = static_cast<const host_table*>(table); }

#define FORWARD(Result, name, parameters, arguments) \
    extern "C" Result host_##name parameters { return host->name arguments; }
__SIM_HOST_FUNCTIONS(FORWARD)

// What UBSan calls, in its minimal mode.
#define HANDLER(check, kind) \
    extern "C" void __ubsan_handle_##check() { host->trap(trap_kind::kind); }
HANDLER(add_overflow_minimal_abort, signed_overflow)
HANDLER(sub_overflow_minimal_abort, signed_overflow)
HANDLER(mul_overflow_minimal_abort, signed_overflow)
HANDLER(negate_overflow_minimal_abort, signed_overflow)
HANDLER(divrem_overflow_minimal_abort, division)
HANDLER(float_cast_overflow_minimal_abort, float_to_integer)
HANDLER(out_of_bounds_minimal_abort, index_out_of_bounds)
HANDLER(load_invalid_value_minimal_abort, invalid_bool)
HANDLER(missing_return_minimal, missing_return)

}
