add_library(
  beamcheck_games STATIC
  action.cpp
  action_list.cpp
  game_signs.cpp
  grade.cpp
  laser/draw.cpp
  laser/levels.cpp
  laser/replies.cpp
  laser/spec.cpp
  members.cpp
  reflection/draw.cpp
  reflection/edgework.cpp
  reflection/puzzle.cpp
  reflection/puzzle_forms.cpp
  reflection/replies.cpp
  reflection/spec.cpp
  reply.cpp
  reply_rules.cpp
  rows.cpp
  session.cpp
  setup.cpp
  snapshot.cpp
  suite.cpp)
target_link_libraries(beamcheck_games PUBLIC beamcheck_text)

beamcheck_add_tests(
  games_test
  SOURCES action_list_test.cpp game_spec_test.cpp snapshot_test.cpp suite_test.cpp
  LIBRARIES beamcheck_games)
