# Black-box tests of the program: one ctest test for each file.
if(BEAMCHECK_TESTS)
  file(GLOB files CONFIGURE_DEPENDS test_*.py)
  foreach(file IN LISTS files)
    cmake_path(GET file STEM module)
    string(REGEX REPLACE "^test_" "cli." name ${module})
    add_test(
      NAME ${name}
      COMMAND Python3::Interpreter -B -m unittest ${module}
      WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT BEAMCHECK=$<TARGET_FILE:beamcheck>)
  endforeach()
  set_tests_properties(cli.html cli.html_boards cli.html_ranking PROPERTIES LABELS browser)
endif()
