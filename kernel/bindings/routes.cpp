#include "bindings/routes.hpp"

namespace mazewalk {

nb::list folded_routes(const std::vector<std::optional<Path>>& paths, const std::vector<double>& costs,
                       nb::handle make) {
    nb::list routes;
    for (std::size_t at = 0; at < paths.size(); ++at) {
        if (!paths[at]) {
            routes.append(nb::none());
            continue;
        }
        const auto [folded, data] = new_bytes<std::uint8_t>(sizeof(Cell) + paths[at]->back.size());
        std::memcpy(data, &paths[at]->goal, sizeof(Cell));
        std::copy(paths[at]->back.begin(), paths[at]->back.end(), data + sizeof(Cell));
        const nb::object route = make(folded, costs[at]);
        // It holds only bytes and numbers, so it is in no cycle. Looking for one would take as long as a small search.
        if (PyObject_GC_IsTracked(route.ptr())) PyObject_GC_UnTrack(route.ptr());
        routes.append(route);
    }
    return routes;
}

void bind_routes(nb::module_& module) {
    module.def("unfold", [](nb::bytes folded) {
        require(folded.size() >= sizeof(Cell), "the goal is missing");
        const auto* const data = static_cast<const std::uint8_t*>(folded.data());
        const std::size_t steps = folded.size() - sizeof(Cell);
        const auto [bytes, cells] = new_bytes<Cell>(steps + 1);
        Cell goal;
        std::memcpy(&goal, data, sizeof goal);
        unfold_moves(goal, data + sizeof goal, steps, cells);
        return bytes;
    });
}

}  // namespace mazewalk
