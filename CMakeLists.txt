cmake_minimum_required(VERSION 3.22)

# Before project(), which would leave it empty: an unoptimised build is many times slower.
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR AND NOT DEFINED ENV{CMAKE_BUILD_TYPE})
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release, RelWithDebInfo, MinSizeRel or None")
endif()

project(
  beamcheck
  VERSION 0.2.0
  DESCRIPTION "Deterministic replay and fuzz verification for two laser puzzles"
  LANGUAGES CXX)

option(BEAMCHECK_PROGRAM "Build the beamcheck program" ${PROJECT_IS_TOP_LEVEL})
option(BEAMCHECK_REPLAY "Offer beamcheck::replay if its libraries are found" ON)
option(BEAMCHECK_INSTALL "Install and package what is built" ${PROJECT_IS_TOP_LEVEL})
option(BEAMCHECK_PYTHON "Build the Python module, beside the program" OFF)
option(BEAMCHECK_TESTS "Build the tests" OFF)
option(BEAMCHECK_BENCHMARKS "Build the benchmarks" OFF)
option(BEAMCHECK_FUZZERS "Build the libFuzzer targets" OFF)
option(BEAMCHECK_SPLIT "Compile each folder of replay/ apart: more work, but less after an edit" OFF)
option(BEAMCHECK_WERROR "Treat warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

if(PROJECT_IS_TOP_LEVEL)
  include(scripts/cmake/conda.cmake)
endif()

# Most of the compile time goes on library headers, which a unity build reads once for each target.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast
                    $<$<BOOL:${BEAMCHECK_WERROR}>:-Werror>)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # False alarms inside std::string, fmt (GCC bug 105329) and std::variant, and about unity builds.
  add_compile_options(-Wno-restrict -Wno-stringop-overflow -Wno-maybe-uninitialized
                      -Wno-subobject-linkage)
  # A unity file would use up GCC's inlining budget before it reached simdjson's accessors.
  add_compile_options($<$<CONFIG:Release>:--param=inline-unit-growth=400>)
endif()

# Our own files include from the root. Other projects see only the include/ folders.
include_directories(${PROJECT_SOURCE_DIR})

if(BEAMCHECK_TESTS)
  enable_testing()
  find_package(GTest REQUIRED)
  find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
  include(GoogleTest)
endif()

# Makes static libraries fit to go into a shared one, such as the Python module.
function(beamcheck_allow_in_shared_library)
  set_target_properties(${ARGN} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  foreach(library IN LISTS ARGN)
    target_compile_options(${library} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
  endforeach()
endfunction()

# In a release, gives targets a lower level than -O3, where that would only cost time to compile.
function(beamcheck_optimise level)
  foreach(target IN LISTS ARGN)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:${level}>)
  endforeach()
endfunction()

# A fuzzer should be steered by the branches of what it tests, not by those of this target.
function(beamcheck_hide_from_fuzzer target)
  if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
    target_compile_options(${target} PRIVATE -fno-sanitize=fuzzer-no-link)
  endif()
endfunction()

# Adds a GoogleTest program, in builds that have tests. Only those marked HEAVY do enough work of
# their own to repay optimising.
function(beamcheck_add_tests name)
  if(BEAMCHECK_TESTS)
    cmake_parse_arguments(PARSE_ARGV 1 arg HEAVY "" "SOURCES;LIBRARIES")
    add_executable(${name} ${arg_SOURCES})
    if(NOT arg_HEAVY)
      target_compile_options(${name} PRIVATE -O0)
    endif()
    beamcheck_hide_from_fuzzer(${name})
    target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} GTest::gtest_main)
    target_compile_definitions(${name} PRIVATE BEAMCHECK_CORPUS="${PROJECT_SOURCE_DIR}/corpus")
    gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
  endif()
endfunction()

if(BEAMCHECK_PROGRAM)
  include(scripts/cmake/requirements.cmake)
endif()

add_subdirectory(engine)
if(PROJECT_IS_TOP_LEVEL OR BEAMCHECK_INSTALL OR BEAMCHECK_TESTS)
  add_subdirectory(fuzz/kit)
else()
  add_subdirectory(fuzz/kit EXCLUDE_FROM_ALL)
endif()
if(BEAMCHECK_PROGRAM OR (BEAMCHECK_REPLAY AND (PROJECT_IS_TOP_LEVEL OR BEAMCHECK_INSTALL OR BEAMCHECK_TESTS)))
  add_subdirectory(replay)
elseif(BEAMCHECK_REPLAY)
  add_subdirectory(replay EXCLUDE_FROM_ALL) # Compiled only for a project that links it.
endif()
if(BEAMCHECK_TESTS OR BEAMCHECK_FUZZERS)
  add_subdirectory(fuzz)
endif()
if(BEAMCHECK_BENCHMARKS)
  add_subdirectory(bench)
endif()

if(BEAMCHECK_INSTALL)
  include(scripts/cmake/install.cmake)
endif()
if(BEAMCHECK_INSTALL AND BEAMCHECK_PROGRAM AND PROJECT_IS_TOP_LEVEL)
  include(scripts/cmake/cpack.cmake)
  if(BEAMCHECK_TESTS)
    add_subdirectory(scripts/tests)
  endif()
endif()
