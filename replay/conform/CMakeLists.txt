beamcheck_add_layer(
  beamcheck
  campaign.cpp
  coverage.cpp
  games.cpp
  http.cpp
  implementation.cpp
  laser.cpp
  pace.cpp
  process.cpp
  process_reaper.cpp
  program.cpp
  reflection.cpp
  scope.cpp
  script.cpp
  server.cpp
  shrink.cpp
  summary.cpp
  tracer.cpp
  trial.cpp
  url.cpp)

# The program is no library, so what is tested of it is compiled again.
beamcheck_add_layer_tests(pace.cpp pace_test.cpp url.cpp url_test.cpp)
