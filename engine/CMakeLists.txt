find_package(fmt REQUIRED)
find_package(tl-expected REQUIRED)

add_library(
  beamcheck_engine STATIC
  game.cpp
  laser/board.cpp
  laser/board_parse.cpp
  laser/builtin_levels.cpp
  laser/explain.cpp
  laser/game.cpp
  laser/generator.cpp
  laser/random_action.cpp
  laser/routes.cpp
  laser/solver.cpp
  laser/tuned_tracer.cpp
  laser/wording.cpp)
add_library(beamcheck::engine ALIAS beamcheck_engine)
target_compile_features(beamcheck_engine PUBLIC cxx_std_20)
target_include_directories(beamcheck_engine PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(
  beamcheck_engine
  PUBLIC tl::expected
  PRIVATE fmt::fmt)
