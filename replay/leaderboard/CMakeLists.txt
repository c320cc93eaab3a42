beamcheck_add_layer(
  beamcheck_services
  entry.cpp
  figures.cpp
  leaderboard.cpp
  played_setups.cpp
  statistics.cpp)
beamcheck_add_layer_tests(leaderboard_test.cpp statistics_test.cpp)
