add_library(
  beamcheck_import STATIC
  action_span.cpp
  chat.cpp
  conversation.cpp
  exchanges.cpp
  formats.cpp
  fragment.cpp
  har.cpp
  lists.cpp
  log_reader.cpp
  logged_run.cpp
  messages.cpp
  reply.cpp
  shown_setup.cpp
  translate.cpp
  untangle.cpp
  web.cpp)
target_link_libraries(beamcheck_import PUBLIC beamcheck_transcript)

add_subdirectory(ktane)
