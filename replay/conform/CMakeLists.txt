find_package(Threads REQUIRED)

add_library(
  beamcheck_conform STATIC
  campaign.cpp
  games.cpp
  http.cpp
  implementation.cpp
  laser.cpp
  process_reaper.cpp
  pace.cpp
  process.cpp
  program.cpp
  reflection.cpp
  coverage.cpp
  scope.cpp
  script.cpp
  server.cpp
  shrink.cpp
  summary.cpp
  tracer.cpp
  trial.cpp
  url.cpp)
target_link_libraries(beamcheck_conform PUBLIC beamcheck::fuzz beamcheck_report PRIVATE httplib::httplib Threads::Threads)

beamcheck_add_tests(conform_test SOURCES pace_test.cpp url_test.cpp LIBRARIES beamcheck_conform)
