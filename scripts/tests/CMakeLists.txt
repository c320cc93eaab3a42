# Tests of what is installed and packaged. They build other projects, so they carry a label by
# which instrumented builds leave them out.
foreach(case Installed Fetched FetchedVerifier Packaged)
  add_test(
    NAME package.${case}
    COMMAND Python3::Interpreter -B -m unittest test_package.${case}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set(environment BEAMCHECK_BUILD=${PROJECT_BINARY_DIR} CXX=${CMAKE_CXX_COMPILER}
                  CMAKE_GENERATOR=${CMAKE_GENERATOR} BEAMCHECK_IN_CONDA=${BEAMCHECK_IN_CONDA})
  set_tests_properties(package.${case} PROPERTIES LABELS package ENVIRONMENT "${environment}")
endforeach()
# Both write the build folder's install_manifest.txt.
set_tests_properties(package.Installed package.Packaged PROPERTIES RESOURCE_LOCK manifest)
set_tests_properties(package.Fetched package.FetchedVerifier PROPERTIES COST 100) # The longest start first.

# Gives the linters a compile command for each example.
add_library(consumer_example OBJECT EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/docs/examples/consumer/main.cpp)
target_link_libraries(consumer_example PRIVATE beamcheck::engine)
add_library(verifier_example OBJECT EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/docs/examples/verifier/main.cpp)
target_link_libraries(verifier_example PRIVATE beamcheck::replay)
add_library(compat_example OBJECT EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/corpus/compat/headers.cpp)
target_link_libraries(compat_example PRIVATE beamcheck::engine)
add_library(fuzzing_example OBJECT EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/docs/examples/fuzzing/fuzz.cpp
                                                    ${PROJECT_SOURCE_DIR}/docs/examples/fuzzing/property.cpp)
target_link_libraries(fuzzing_example PRIVATE beamcheck::fuzz)
