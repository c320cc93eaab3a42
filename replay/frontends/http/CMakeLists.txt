# What is answered, with no socket in sight.
beamcheck_add_layer(beamcheck_services api.cpp call_log.cpp laser.cpp line_protocol.cpp players.cpp
                    reflection.cpp state.cpp)
beamcheck_add_layer_tests(api_test.cpp line_protocol_test.cpp state_test.cpp)

beamcheck_add_layer(beamcheck bounded_server.cpp connections.cpp http_server.cpp)
