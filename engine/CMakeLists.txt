find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(tl-expected REQUIRED)

add_library(
  beamcheck_engine STATIC
  batch.cpp
  bits_to_bytes.cpp
  game.cpp
  laser/board.cpp
  laser/board_parse.cpp
  laser/builtin_levels.cpp
  laser/edits_to_go.cpp
  laser/explain.cpp
  laser/game.cpp
  laser/game_batch.cpp
  laser/generator.cpp
  laser/packed_boards.cpp
  laser/random_action.cpp
  laser/resume.cpp
  laser/routes.cpp
  laser/simd_tracer.cpp
  laser/solver.cpp
  laser/trace_many.cpp
  reflection/board.cpp
  reflection/clues.cpp
  reflection/edgework.cpp
  reflection/edgework_shorthand.cpp
  reflection/explain.cpp
  reflection/game.cpp
  reflection/game_batch.cpp
  reflection/generator.cpp
  reflection/icon_rules.cpp
  reflection/icons.cpp
  reflection/random_action.cpp
  reflection/random_edgework.cpp
  reflection/resume.cpp
  reflection/search/backtracker.cpp
  reflection/search/beliefs.cpp
  reflection/search/fillings.cpp
  reflection/search/labels.cpp
  reflection/search/layout.cpp
  reflection/search/sketch.cpp
  reflection/search/supply.cpp
  reflection/seed_code.cpp
  reflection/simd_tracer.cpp
  reflection/site_limits.cpp
  reflection/solver.cpp
  wording.cpp)
add_library(beamcheck::engine ALIAS beamcheck_engine)
set_target_properties(beamcheck_engine PROPERTIES EXPORT_NAME engine)
beamcheck_allow_in_shared_library(beamcheck_engine)
target_compile_features(beamcheck_engine PUBLIC cxx_std_20)
# The solver weighs its guesses in floats, which must round alike on every machine.
target_compile_options(beamcheck_engine PRIVATE -ffp-contract=off)
target_include_directories(beamcheck_engine PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(
  beamcheck_engine
  PUBLIC tl::expected
  PRIVATE fmt::fmt hwy::hwy)
# Each of these includes itself, once for each instruction set.
set_source_files_properties(bits_to_bytes.cpp laser/simd_tracer.cpp reflection/simd_tracer.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

beamcheck_add_tests(
  engine_test
  SOURCES batch_test.cpp
          bits_to_bytes_test.cpp
          laser/board_test.cpp
          laser/builtin_levels_test.cpp
          laser/game_test.cpp
          laser/generator_test.cpp
          laser/solver_test.cpp
          laser/tuned_tracers_test.cpp
          optics/reference_tracer_test.cpp
          random_test.cpp
          values_test.cpp
          wording_test.cpp
  LIBRARIES beamcheck::engine hwy::hwy GTest::gmock)

beamcheck_add_tests(
  reflection_test HEAVY
  SOURCES reflection/board_test.cpp
          reflection/clues_test.cpp
          reflection/edgework_test.cpp
          reflection/game_test.cpp
          reflection/generator_test.cpp
          reflection/icons_test.cpp
          reflection/seed_code_test.cpp
          reflection/simd_tracer_test.cpp
          reflection/solver_test.cpp
  LIBRARIES beamcheck::engine hwy::hwy)

# A program of its own, because it replaces the global allocator.
beamcheck_add_tests(engine_allocation_test SOURCES allocation_test.cpp
                    LIBRARIES beamcheck::engine)
