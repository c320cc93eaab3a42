find_package(fmt REQUIRED)

add_library(
  beamcheck_fuzz STATIC
  c_api.cpp
  cases.cpp
  compare.cpp
  draw.cpp
  failure.cpp
  laser_games.cpp
  reflection_games.cpp
  scenes.cpp
  shrink.cpp
  transcript.cpp)
add_library(beamcheck::fuzz ALIAS beamcheck_fuzz)
set_target_properties(beamcheck_fuzz PROPERTIES EXPORT_NAME fuzz)
beamcheck_allow_in_shared_library(beamcheck_fuzz)
target_include_directories(beamcheck_fuzz PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/fuzz/include>)
target_link_libraries(
  beamcheck_fuzz
  PUBLIC beamcheck::engine
  PRIVATE fmt::fmt)
beamcheck_optimise(-O2 beamcheck_fuzz)
beamcheck_hide_from_fuzzer(beamcheck_fuzz)

beamcheck_add_tests(kit_test SOURCES games_test.cpp kit_test.cpp LIBRARIES beamcheck::fuzz)
