cmake_minimum_required(VERSION 3.18...3.31)
project(mazewalk LANGUAGES CXX)

option(MAZEWALK_WERROR "Treat compiler warnings as errors" OFF)
set(MAZEWALK_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS kernel/*.cpp)
# NOMINSIZE: nanobind otherwise optimises for size.
nanobind_add_module(_kernel NOMINSIZE NB_SUPPRESS_WARNINGS ${sources})
target_include_directories(_kernel PRIVATE kernel)
target_compile_features(_kernel PRIVATE cxx_std_17)
# Reading these again for every file would take a third of the build.
target_precompile_headers(_kernel PRIVATE
  <algorithm> <array> <chrono> <cmath> <functional> <memory> <optional> <queue> <stdexcept> <thread> <vector>
  kernel/core/cpu.hpp)

if(NOT MSVC)
  # Fused multiply-adds would round costs differently from one processor to the next.
  target_compile_options(_kernel PRIVATE -Wall -Wextra -Wshadow -ffp-contract=off)
  # The general searches would pack a cell's two numbers in a vector, and then wait to read one back.
  set_source_files_properties(kernel/plan.cpp kernel/plan_puzzle.cpp PROPERTIES COMPILE_OPTIONS -fno-tree-slp-vectorize)
  if(MAZEWALK_WERROR)
    target_compile_options(_kernel PRIVATE -Werror)
  endif()
endif()

if(MINGW)
  # Python does not look for MinGW's runtime libraries on the PATH.
  target_link_options(_kernel PRIVATE -static)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # GCC may spill a 32-byte vector with an aligned move, to a stack that it aligns only to 16 (its bug 54412).
    target_compile_options(_kernel PRIVATE -Wa,-muse-unaligned-vector-move)
  endif()
endif()

if(MAZEWALK_SANITIZE)
  target_compile_options(_kernel PRIVATE -fsanitize=${MAZEWALK_SANITIZE} -fno-sanitize-recover=all -O1 -g1)
  target_link_options(_kernel PRIVATE -fsanitize=${MAZEWALK_SANITIZE})
endif()

install(TARGETS _kernel LIBRARY DESTINATION mazewalk)
