add_library(beamcheck_leaderboard STATIC entry.cpp figures.cpp leaderboard.cpp played_setups.cpp
                                         statistics.cpp)
target_link_libraries(beamcheck_leaderboard PUBLIC beamcheck_replay)

beamcheck_add_tests(
  leaderboard_test
  SOURCES leaderboard_test.cpp statistics_test.cpp
  LIBRARIES beamcheck_leaderboard)
