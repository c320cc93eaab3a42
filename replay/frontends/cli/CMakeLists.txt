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
  usage.cpp
  verify.cpp)
target_link_libraries(beamcheck PRIVATE beamcheck_conform beamcheck_play beamcheck_puzzles beamcheck_serve
                                        CLI11::CLI11)
target_compile_definitions(beamcheck PRIVATE BEAMCHECK_VERSION="${PROJECT_VERSION}")

add_subdirectory(tests)
