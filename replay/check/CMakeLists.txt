beamcheck_add_layer(
  beamcheck_replay
  assertions.cpp
  clauses.cpp
  phrases.cpp
  sentences.cpp
  statement.cpp)
