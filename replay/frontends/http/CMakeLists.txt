find_package(Threads REQUIRED)

# What is answered, with no socket in sight.
add_library(beamcheck_api STATIC api.cpp call_log.cpp laser.cpp line_protocol.cpp players.cpp
                                 reflection.cpp state.cpp)
target_link_libraries(beamcheck_api PUBLIC beamcheck_transcript PRIVATE beamcheck_puzzles)

add_library(beamcheck_serve STATIC bounded_server.cpp connections.cpp http_server.cpp)
target_link_libraries(beamcheck_serve PUBLIC beamcheck_api PRIVATE httplib::httplib Threads::Threads)

beamcheck_add_tests(
  api_test
  SOURCES api_test.cpp line_protocol_test.cpp state_test.cpp
  LIBRARIES beamcheck_api)
