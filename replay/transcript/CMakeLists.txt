beamcheck_add_layer(beamcheck_replay closing.cpp transcript.cpp writer.cpp)
beamcheck_add_layer_tests(transcript_test.cpp)
