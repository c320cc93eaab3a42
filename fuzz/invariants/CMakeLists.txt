find_package(fmt REQUIRED)

add_library(
  beamcheck_invariants STATIC
  batch.cpp
  cases.cpp
  draw.cpp
  laser.cpp
  laser_model.cpp
  optics.cpp
  optics_model.cpp
  reflection.cpp
  reflection_model.cpp
  scenes.cpp
  shrink.cpp
  transcript.cpp)
target_link_libraries(beamcheck_invariants PUBLIC beamcheck::engine fmt::fmt)

# A fuzzer should be steered by the engine's branches, not by those of the models.
if(BEAMCHECK_FUZZERS AND CMAKE_CXX_COMPILER_ID MATCHES Clang)
  target_compile_options(beamcheck_invariants PRIVATE -fno-sanitize=fuzzer-no-link)
endif()
