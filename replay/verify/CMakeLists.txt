beamcheck_add_layer(
  beamcheck_replay
  judge.cpp
  judgement_json.cpp
  mismatch.cpp
  options.cpp
  pipeline.cpp
  record.cpp
  requirements.cpp
  update.cpp
  verdict.cpp
  verifier.cpp)
beamcheck_add_layer_tests(judge_test.cpp)

# A program of its own, which links only what other projects do.
beamcheck_add_tests(
  verifier_test
  SOURCES verifier_test.cpp
  LIBRARIES beamcheck::replay)
