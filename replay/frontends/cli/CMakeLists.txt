add_executable(
  beamcheck
  command_line.cpp
  conform.cpp
  scope_options.cpp
  setup_options.cpp
  generate.cpp
  icons.cpp
  inputs.cpp
  leaderboard.cpp
  main.cpp
  overwriting.cpp
  play.cpp
  puzzles.cpp
  ranking.cpp
  record.cpp
  results.cpp
  serve.cpp
  show.cpp
  solve.cpp
  status.cpp
  trace.cpp
  verify.cpp)
target_link_libraries(beamcheck PRIVATE beamcheck_conform beamcheck_play beamcheck_puzzles beamcheck_serve
                                        CLI11::CLI11)
set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS
                                                BEAMCHECK_VERSION="${PROJECT_VERSION}")

add_subdirectory(tests)
