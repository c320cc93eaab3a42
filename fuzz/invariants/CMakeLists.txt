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
target_link_libraries(beamcheck_invariants PUBLIC beamcheck::engine fmt::fmt)

# The models are not what is tested, and sanitizing them would take most of a fuzzer's time.
target_compile_options(beamcheck_invariants PRIVATE $<$<CXX_COMPILER_ID:Clang>:-fno-sanitize=all>)

# The same goes for the kit's generator, so for the fuzzers the kit is compiled again, in here. Its
# own tests, and those of `conform`, run the sanitized one.
if(BEAMCHECK_FUZZERS)
  get_target_property(kit_sources beamcheck_fuzz SOURCES)
  list(TRANSFORM kit_sources PREPEND ../kit/)
  target_sources(beamcheck_invariants PRIVATE ${kit_sources})
  target_include_directories(beamcheck_invariants PUBLIC ../include)
else()
  target_link_libraries(beamcheck_invariants PUBLIC beamcheck::fuzz)
endif()
