find_package(tl-expected REQUIRED)

add_library(
  beamcheck_text STATIC
  abridge.cpp
  archive.cpp
  diagnose.cpp
  document.cpp
  gzip.cpp
  lexer.cpp
  long_documents.cpp
  loose.cpp
  mend.cpp
  node.cpp
  output.cpp
  parser.cpp
  path.cpp
  place.cpp
  read_error.cpp
  record_boundaries.cpp
  scanner.cpp
  search.cpp
  source.cpp
  spelling.cpp
  splitter.cpp
  terminal.cpp
  text.cpp
  text_input.cpp
  utf8.cpp
  values.cpp
  web.cpp
  window.cpp)
target_link_libraries(
  beamcheck_text
  PUBLIC beamcheck_engine absl::flat_hash_map absl::flat_hash_set absl::hash absl::strings fmt::fmt
         nlohmann_json::nlohmann_json simdjson::simdjson tl::expected
  PRIVATE Iconv::Iconv LibArchive::LibArchive ZLIB::ZLIB)
target_include_directories(beamcheck_text PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/replay/include>)
target_include_directories(beamcheck_text SYSTEM PRIVATE ${UTFCPP_INCLUDE_DIR})

beamcheck_add_tests(
  text_test
  SOURCES document_test.cpp loose_test.cpp node_test.cpp output_test.cpp parser_test.cpp
          path_test.cpp search_test.cpp spelling_test.cpp splitter_test.cpp terminal_test.cpp
          text_input_test.cpp web_test.cpp
  LIBRARIES beamcheck_text)
