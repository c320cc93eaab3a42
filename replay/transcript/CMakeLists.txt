add_library(
  beamcheck_transcript STATIC
  action.cpp
  claims.cpp
  edgework.cpp
  levels.cpp
  members.cpp
  puzzle.cpp
  puzzle_forms.cpp
  read_error.cpp
  session.cpp
  setup.cpp
  snapshot.cpp
  spelling.cpp
  text.cpp
  transcript.cpp
  values.cpp
  writer.cpp)
target_link_libraries(beamcheck_transcript PUBLIC beamcheck_engine beamcheck_json fmt::fmt)
