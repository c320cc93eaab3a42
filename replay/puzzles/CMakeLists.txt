add_library(beamcheck_puzzles STATIC generate.cpp solve.cpp trace.cpp)
target_link_libraries(beamcheck_puzzles PUBLIC beamcheck_transcript)
