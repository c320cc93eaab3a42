beamcheck_add_layer(beamcheck_services generate.cpp solve.cpp trace.cpp)
