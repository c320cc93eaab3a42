add_library(
  beamcheck_io STATIC
  destination.cpp
  gzip.cpp
  output.cpp
  search.cpp
  source.cpp
  terminal.cpp
  text_input.cpp
  utf16.cpp
  utf8.cpp)
target_link_libraries(beamcheck_io PRIVATE ZLIB::ZLIB)

beamcheck_add_tests(
  io_test
  SOURCES output_test.cpp search_test.cpp terminal_test.cpp text_input_test.cpp
  LIBRARIES beamcheck_io)
