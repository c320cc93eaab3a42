# Fuzzes a tracer that has a planted bug. It needs clang, for libFuzzer, and an installed beamcheck:
#   CC=clang CXX=clang++ cmake -B build && cmake --build build && build/fuzz_cpp
cmake_minimum_required(VERSION 3.22)
project(fuzzing LANGUAGES C CXX)

find_package(beamcheck REQUIRED COMPONENTS fuzz)

add_library(tracer STATIC tracer.c)
target_compile_options(tracer PRIVATE -fsanitize=fuzzer-no-link)
target_link_libraries(tracer PUBLIC beamcheck::fuzz)

foreach(language c cpp)
  add_executable(fuzz_${language} fuzz.${language})
  target_link_libraries(fuzz_${language} PRIVATE tracer -fsanitize=fuzzer)
endforeach()

find_package(rapidcheck QUIET)
if(rapidcheck_FOUND)
  add_executable(property property.cpp)
  target_link_libraries(property PRIVATE tracer rapidcheck -fsanitize=fuzzer-no-link)
endif()
