// A row of a window: eight numbers, in as many of the compiler's own vectors as they need.
//
// `kVectorBytes` must be defined first, and on x86 `MAZEWALK_MM`, which names an intrinsic of that width. With
// MAZEWALK_NO_VECTORS, each part is a single number.

template <class Lane>
struct Row {
    using Number = Lane;
#ifdef MAZEWALK_NO_VECTORS
    using Part = Lane;
#else
    typedef Lane Part __attribute__((vector_size(kVectorBytes)));
#endif
    static constexpr int kLanes = sizeof(Part) / sizeof(Lane), kParts = 8 / kLanes;
    Part parts[kParts];

    template <class Make>
    static MAZEWALK_INLINE Row of(Make part) {
        Row row;
        MAZEWALK_UNROLL
        for (int at = 0; at < kParts; ++at) row.parts[at] = part(at);
        return row;
    }

    // Left to itself, GCC copies 16 bytes at a time, which stalls the next load.
    Row() = default;
    MAZEWALK_INLINE Row(const Row& other) { *this = other; }
    MAZEWALK_INLINE void operator=(const Row& other) {
        MAZEWALK_UNROLL
        for (int at = 0; at < kParts; ++at) parts[at] = other.parts[at];
    }

#define MAZEWALK_PARTS(value) of([&]([[maybe_unused]] int at) MAZEWALK_INLINE_LAMBDA -> Part { return value; })

    static MAZEWALK_INLINE Row all(double value) { return MAZEWALK_PARTS(Lane(value) - Part{}); }
    template <class Given>
    static MAZEWALK_INLINE Row load(const Given* from) {
        return MAZEWALK_PARTS(loaded(from + at * kLanes, kEach));
    }
    MAZEWALK_INLINE void store(Lane* to) const {
        MAZEWALK_UNROLL
        for (int at = 0; at < kParts; ++at) {
            const Part part = parts[at];
            std::memcpy(to + at * kLanes, &part, sizeof part);
        }
    }

    // kUnreached where that row of the tile has a bit, and 0 elsewhere.
    static MAZEWALK_INLINE Row unreached_at(Word tile, int row) {
        alignas(Part) static constexpr auto kTable = unreached_by_bits<Lane, kLanes>();
        return MAZEWALK_PARTS(loaded(kTable[(tile >> (8 * row + at * kLanes)) % kTable.size()].data(), kEach));
    }

    MAZEWALK_INLINE Row operator+(const Row& other) const { return MAZEWALK_PARTS(parts[at] + other.parts[at]); }
    MAZEWALK_INLINE Row operator*(const Row& other) const { return MAZEWALK_PARTS(parts[at] * other.parts[at]); }
    MAZEWALK_INLINE Row min(const Row& other) const { return MAZEWALK_PARTS(lesser(parts[at], other.parts[at])); }
    MAZEWALK_INLINE Row max(const Row& other) const { return MAZEWALK_PARTS(greater(parts[at], other.parts[at])); }

    // Each value moves to the next lane, or to the one before.
    MAZEWALK_INLINE Row rotated_up() const {
        return MAZEWALK_PARTS(from_lane<kLanes - 1>(parts[(at + kParts - 1) % kParts], parts[at], kEach));
    }
    MAZEWALK_INLINE Row rotated_down() const {
        return MAZEWALK_PARTS(from_lane<1>(parts[at], parts[(at + 1) % kParts], kEach));
    }

    // With kUnreached where `one` is not less than `other`.
    MAZEWALK_INLINE Row kept_if_below(const Row& one, const Row& other) const {
        return MAZEWALK_PARTS(one.parts[at] < other.parts[at] ? parts[at] : kUnreached<Lane> - Part{});
    }
#undef MAZEWALK_PARTS

    // A bit for each lane that is less than the other's.
    MAZEWALK_INLINE unsigned below(const Row& other) const {
        unsigned bits = 0;
        MAZEWALK_UNROLL
        for (int at = 0; at < kParts; ++at) bits |= bits_of(parts[at] < other.parts[at], kEach) << at * kLanes;
        return bits;
    }

    MAZEWALK_INLINE Lane least() const {
        Part part = parts[0];
        MAZEWALK_UNROLL
        for (int at = 1; at < kParts; ++at) part = lesser(part, parts[at]);
        if constexpr (kLanes > 4) part = lesser(part, swapped<4>(part, kEach));
        if constexpr (kLanes > 2) part = lesser(part, swapped<2>(part, kEach));
        if constexpr (kLanes > 1) {
            return lesser(part, swapped<1>(part, kEach))[0];
        } else {
            return part;
        }
    }

    // These two take eight rows.
    static MAZEWALK_INLINE bool are_equal(const Row* ones, const Row* others) {
        decltype(Part{} == Part{}) same = Part{} == Part{};
        MAZEWALK_UNROLL
        for (int row = 0; row < 8; ++row) {
            MAZEWALK_UNROLL
            for (int at = 0; at < kParts; ++at) same &= ones[row].parts[at] == others[row].parts[at];
        }
        return bits_of(same, kEach) == (1 << kLanes) - 1;
    }

    // `to` may be `from`.
    static MAZEWALK_INLINE void transpose(const Row* from, Row* to) {
        Row rows[8];
        MAZEWALK_UNROLL
        for (int row = 0; row < 8; ++row) rows[row] = from[row];
        // First the squares of 16 bytes a side, since x86 shuffles quickly only within those.
        if constexpr (kGroup == 4) interleave<1, 2>(rows);
        if constexpr (kGroup > 1) interleave<1, 1>(rows);
        if constexpr (kLanes > kGroup) interleave<kGroup, kGroup>(rows);
        MAZEWALK_UNROLL
        for (int row = 0; row < 8; ++row) {
            MAZEWALK_UNROLL
            for (int at = 0; at < kParts; ++at)
                to[row].parts[at] = rows[at * kLanes + row % kLanes].parts[row / kLanes];
        }
    }

private:
    template <int... kAt>
    using Lanes = std::integer_sequence<int, kAt...>;
    static constexpr std::make_integer_sequence<int, kLanes> kEach{};
    static constexpr int kGroup = std::min<int>(kLanes, 16 / sizeof(Lane));  // the lanes in 16 bytes
    static constexpr bool kIsReal = std::is_same_v<Lane, double>;

    // The next four name an instruction where the compilers would not find it.
    template <class Given, int... kAt>
    static MAZEWALK_INLINE Part loaded(const Given* from, Lanes<kAt...>) {
        if constexpr (std::is_same_v<Given, Lane>) {
            Part part;
            return std::memcpy(&part, from, sizeof part), part;
        } else {
#ifdef MAZEWALK_MM
            long long halves[2] = {};
            std::memcpy(halves, from, kLanes * sizeof(Given));
            const __m128i given =
                kLanes * sizeof(Given) > 8 ? __m128i{halves[0], halves[1]} : _mm_cvtsi64_si128(*halves);
            if constexpr (kIsReal) return MAZEWALK_MM(cvtepi32_pd)(_mm_cvtepu16_epi32(given));
            return Part(sizeof(Given) == 1 ? MAZEWALK_MM(cvtepu8_epi32)(given) : MAZEWALK_MM(cvtepu16_epi32)(given));
#else
            return Part{Lane(from[kAt])...};
#endif
        }
    }

    static MAZEWALK_INLINE Part lesser(Part one, Part other) {
#if defined(MAZEWALK_MM)
        if constexpr (kIsReal) return MAZEWALK_MM(min_pd)(one, other);
#elif defined(MAZEWALK_NEON)
        if constexpr (kIsReal) return vminq_f64(one, other);
#endif
        return one < other ? one : other;
    }
    static MAZEWALK_INLINE Part greater(Part one, Part other) {
#if defined(MAZEWALK_MM)
        if constexpr (kIsReal) return MAZEWALK_MM(max_pd)(one, other);
#elif defined(MAZEWALK_NEON)
        if constexpr (kIsReal) return vmaxq_f64(one, other);
#endif
        return one > other ? one : other;
    }

    template <class Mask, int... kAt>
    static MAZEWALK_INLINE unsigned bits_of(Mask mask, Lanes<kAt...>) {
#if defined(MAZEWALK_MM)
        if constexpr (kIsReal) return unsigned(MAZEWALK_MM(movemask_pd)(Part(mask)));
        return unsigned(MAZEWALK_MM(movemask_ps)(decltype(MAZEWALK_MM(setzero_ps)())(mask)));
#elif defined(MAZEWALK_NO_VECTORS)
        return mask;
#else
        mask &= Mask{(1 << kAt)...};
        return unsigned((mask[kAt] + ...));
#endif
    }

    // The lanes of `second` are numbered after those of `first`.
    template <int... kFrom>
    static MAZEWALK_INLINE Part shuffled(Part first, Part second) {
#if defined(MAZEWALK_NO_VECTORS)
        return (kFrom + ...) ? second : first;
#elif defined(__clang__)
        return __builtin_shufflevector(first, second, kFrom...);
#else
        return __builtin_shuffle(first, second, decltype(first < second){kFrom...});
#endif
    }
    template <int kFirst, int... kAt>
    static MAZEWALK_INLINE Part from_lane(Part first, Part second, Lanes<kAt...>) {
        return shuffled<(kFirst + kAt)...>(first, second);
    }
    template <int kApart, int... kAt>
    static MAZEWALK_INLINE Part swapped(Part part, Lanes<kAt...>) {
        return shuffled<(kAt ^ kApart)...>(part, part);
    }

    // Single lanes from each by turns, out of one half of every group; or whole groups, out of one half of the part.
    template <int kRun, bool kHigh, int... kAt>
    static MAZEWALK_INLINE Part zipped(Part first, Part second, Lanes<kAt...>) {
        constexpr int kSpan = kRun == 1 ? kGroup : kLanes;
        return shuffled<(kAt / kRun % 2 * kLanes + kAt / kSpan * kSpan + kHigh * kSpan / 2 +
                         kAt % kSpan / (2 * kRun) * kRun + kAt % kRun)...>(first, second);
    }
    template <int kRun, int kRowsApart>
    static MAZEWALK_INLINE void interleave(Row* rows) {
        MAZEWALK_UNROLL
        for (int row = 0; row < 8; ++row) {
            MAZEWALK_UNROLL
            for (int at = 0; at < kParts; ++at) {
                if (row & kRowsApart) continue;
                Part &first = rows[row].parts[at], &second = rows[row + kRowsApart].parts[at];
                const Part low = zipped<kRun, false>(first, second, kEach);
                second = zipped<kRun, true>(first, second, kEach), first = low;
            }
        }
    }
};

template <class Lane>
MAZEWALK_INLINE Row<Lane> min(const Row<Lane>& one, const Row<Lane>& other) {
    return one.min(other);
}
template <class Lane>
MAZEWALK_INLINE Row<Lane> max(const Row<Lane>& one, const Row<Lane>& other) {
    return one.max(other);
}
