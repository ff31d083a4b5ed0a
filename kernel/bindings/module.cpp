// The kernel as a Python module. src/mazewalk/_kernel.pyi gives its types.
#include <nanobind/stl/string.h>

#include "bindings/arguments.hpp"
#include "core/choice.hpp"
#include "core/cpu.hpp"

NB_MODULE(_kernel, module) {
    using namespace mazewalk;
    // Threads that are still running when the interpreter exits may hold a Planner.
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
    bind_planner(module);
    bind_world(module);
    bind_puzzle(module);
    bind_sight(module);
    bind_agents(module);

    // For the tests and the benchmarks.
    module.def("set_portable", [](bool portable) { portable_only = portable; });
    module.def("uses_vectors", &use_avx2);
    module.def("searches", [] { return std::vector<const char*>(std::begin(kSearchNames), std::end(kSearchNames)); });
    module.def("last_search", [] { return kSearchNames[int(last_begun)]; });
    module.def("switch_off", [](const std::vector<std::string>& names) {
        unsigned bits = 0;
        for (int search = int(Search::kAStar) + 1; search < int(Search::kCount); ++search) {
            bits |= unsigned(std::count(names.begin(), names.end(), kSearchNames[search]) > 0) << search;
        }
        switched_off = bits;
    });
}
