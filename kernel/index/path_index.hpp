// What `prepare` makes, opened for queries. The planner decides which kind a grid gets.
#pragma once

#include "core/rules.hpp"
#include "index/hierarchy.hpp"
#include "index/landmarks.hpp"

namespace mazewalk {

enum class IndexKind { kNone, kHierarchy, kLandmarks };

struct PathIndex {
    // The block must have been made for the same rules, which are flat, and must outlive this.
    PathIndex(const Rules& given, IndexKind kind, Span<char> block) : rules(given) {
        if (kind == IndexKind::kHierarchy) {
            hierarchy.emplace(rules.grid, rules.tariff->diagonal, block);
        } else {
            landmarks.emplace(rules.grid, block);
        }
    }

    const Rules rules;
    std::optional<Hierarchy> hierarchy;
    std::optional<Landmarks> landmarks;
};

}  // namespace mazewalk
