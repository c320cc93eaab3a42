find_package(fmt REQUIRED)

add_library(
  beamcheck_invariants STATIC
  batch.cpp
  laser.cpp
  laser_model.cpp
  optics.cpp
  optics_model.cpp
  reflection.cpp
  reflection_model.cpp)
target_link_libraries(beamcheck_invariants PUBLIC beamcheck::fuzz fmt::fmt)

# The models are not what is tested, and sanitizing them would take most of a fuzzer's time.
target_compile_options(beamcheck_invariants PRIVATE $<$<CXX_COMPILER_ID:Clang>:-fno-sanitize=all>)
