add_library(beamcheck_import STATIC formats.cpp lists.cpp log_reader.cpp)
target_link_libraries(beamcheck_import PUBLIC beamcheck_transcript)

add_subdirectory(ktane)
