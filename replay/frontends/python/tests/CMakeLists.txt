# Tests of the installed wheel: one ctest test for each file. They carry a label by which
# instrumented builds leave them out.
if(NOT BEAMCHECK_TESTS)
  return()
endif()

add_test(NAME python.install COMMAND ${PROJECT_SOURCE_DIR}/scripts/wheel --install)
# It starts first, since it is the longest and others wait for it.
set_tests_properties(python.install PROPERTIES FIXTURES_SETUP wheel LABELS package COST 1000
                                               TIMEOUT 2400)

file(GLOB files CONFIGURE_DEPENDS test_*.py)
foreach(file IN LISTS files)
  cmake_path(GET file STEM module)
  string(REGEX REPLACE "^test_" "python." name ${module})
  add_test(NAME ${name} COMMAND ${PROJECT_SOURCE_DIR}/build/python/bin/python -B -m pytest -q
                                -p no:cacheprovider ${file})
  set_tests_properties(${name} PROPERTIES FIXTURES_REQUIRED wheel LABELS package)
endforeach()
