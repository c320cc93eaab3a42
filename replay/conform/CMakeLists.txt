find_package(Threads REQUIRED)

add_library(
  beamcheck_conform STATIC
  campaign.cpp
  coverage.cpp
  http.cpp
  implementation.cpp
  keeper.cpp
  moves.cpp
  pace.cpp
  process.cpp
  program.cpp
  scope.cpp
  script.cpp
  server.cpp
  setups.cpp
  shrink.cpp
  simpler.cpp
  summary.cpp
  trial.cpp)
target_link_libraries(beamcheck_conform PUBLIC beamcheck_report PRIVATE httplib::httplib Threads::Threads)

beamcheck_add_tests(conform_test SOURCES pace_test.cpp LIBRARIES beamcheck_conform)
