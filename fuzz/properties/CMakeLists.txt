find_package(rapidcheck REQUIRED)

add_executable(engine_properties fingerprint_test.cpp generators_test.cpp laser_properties.cpp
                                 optics_properties.cpp perft_test.cpp reflection_properties.cpp)
target_link_libraries(engine_properties PRIVATE beamcheck_invariants rapidcheck GTest::gtest_main)
beamcheck_hide_from_fuzzer(engine_properties)

# Under ctest the seed is fixed; run by itself, the program draws a new one and prints it.
gtest_discover_tests(
  engine_properties
  DISCOVERY_MODE PRE_TEST
  DISCOVERY_TIMEOUT 60
  PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1 max_success=200" TIMEOUT 120)
