add_library(
  beamcheck_import STATIC
  api_log.cpp
  crowd.cpp
  exchanges.cpp
  formats.cpp
  fragment.cpp
  har.cpp
  level_counter.cpp
  lists.cpp
  log_reader.cpp
  logged_run.cpp
  reply.cpp
  shown_setup.cpp
  stray_claims.cpp
  translate.cpp
  untangle.cpp
  web.cpp)
target_link_libraries(beamcheck_import PUBLIC beamcheck_transcript)

add_subdirectory(chat)
add_subdirectory(ktane)
