add_library(
  beamcheck_check STATIC
  exams.cpp
  grade.cpp
  judge.cpp
  leaderboard.cpp
  mismatch.cpp
  pipeline.cpp
  record.cpp
  replay.cpp
  requirements.cpp
  update.cpp
  user_value.cpp)
target_link_libraries(beamcheck_check PUBLIC beamcheck_import PRIVATE TBB::tbb)
