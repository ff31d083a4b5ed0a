// Random numbers by SplitMix64, which unlike the standard library's are the same on every machine.
#pragma once

#include "core/bits.hpp"

namespace mazewalk {

struct Dice {
    Word state;

    static Word mixed(Word word) {
        word = (word ^ word >> 30) * 0xbf58476d1ce4e5b9;
        word = (word ^ word >> 27) * 0x94d049bb133111eb;
        return word ^ word >> 31;
    }
    Word next() { return mixed(state += 0x9e3779b97f4a7c15); }
    Index below(Index count) { return Index(next() % Word(count)); }
};

}  // namespace mazewalk
