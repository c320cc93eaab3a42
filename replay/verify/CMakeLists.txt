add_library(
  beamcheck_replay STATIC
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
target_link_libraries(beamcheck_replay PUBLIC beamcheck_formats PRIVATE beamcheck_check TBB::tbb)

beamcheck_add_tests(
  verify_test
  SOURCES judge_test.cpp
  LIBRARIES beamcheck_replay)

# A program of its own, which links only what other projects do.
beamcheck_add_tests(
  verifier_test
  SOURCES verifier_test.cpp
  LIBRARIES beamcheck::replay)
