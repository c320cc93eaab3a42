add_library(
  beamcheck_reconstruct STATIC
  call.cpp
  call_order.cpp
  chat_calls.cpp
  closings.cpp
  conversation.cpp
  evidence.cpp
  find_replies.cpp
  find_requests.cpp
  long_log.cpp
  prose.cpp
  readings.cpp
  reconstruct.cpp
  run_setup.cpp
  runs.cpp
  shell.cpp
  steps.cpp
  tool_uses.cpp)
target_link_libraries(beamcheck_reconstruct PUBLIC beamcheck_transcript)

beamcheck_add_tests(
  reconstruct_test
  SOURCES call_order_test.cpp find_replies_test.cpp reconstruct_test.cpp shell_test.cpp
  LIBRARIES beamcheck_reconstruct)
