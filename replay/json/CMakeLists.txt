find_package(tl-expected REQUIRED)

add_library(
  beamcheck_json STATIC
  diagnose.cpp
  har_heading.cpp
  joints.cpp
  lexer.cpp
  mend.cpp
  parser.cpp
  path.cpp
  place.cpp
  read_verbatim.cpp
  scanner.cpp
  splitter.cpp
  window.cpp
  write.cpp)
target_link_libraries(beamcheck_json PUBLIC beamcheck_io nlohmann_json::nlohmann_json
                                            simdjson::simdjson tl::expected)

beamcheck_add_tests(
  json_test
  SOURCES document_test.cpp parser_test.cpp path_test.cpp splitter_test.cpp
  LIBRARIES beamcheck_json)
