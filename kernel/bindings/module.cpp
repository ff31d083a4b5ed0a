// The Python face of the kernel. src/mazewalk/_kernel.pyi gives its types.
#include "bindings/arguments.hpp"
#include "core/bookkeeping.hpp"
#include "core/cpu.hpp"

NB_MODULE(_kernel, module) {
    using namespace mazewalk;
    // Threads that are still running when the interpreter exits may hold a Searcher.
    nb::set_leak_warnings(false);
    nb::register_exception_translator([](const std::exception_ptr& thrown, void*) {
        try {
            std::rethrow_exception(thrown);
        } catch (const std::bad_alloc&) {
            PyErr_SetString(PyExc_MemoryError,
                            "The search needs more memory than is free. Work on a part of the maze.");
        }
    });
    bind_arrays(module);
    bind_searcher(module);
    bind_index(module);
    bind_routes(module);
    bind_stack(module);
    bind_world(module);
    bind_flow(module);
    bind_sight(module);

    // For the tests.
    module.def("set_portable", [](bool portable) { portable_only = portable; });
    module.def("uses_vectors", &use_avx2);
    module.def("last_search", [] { return begun; });
}
