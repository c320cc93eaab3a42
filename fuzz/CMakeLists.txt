if(BEAMCHECK_TESTS)
  find_package(rapidcheck REQUIRED)
  add_executable(engine_properties game_properties.cpp optics_properties.cpp tracer_properties.cpp)
  target_link_libraries(engine_properties PRIVATE beamcheck::engine rapidcheck GTest::gtest_main)
  # Under ctest the seed is fixed; run by itself, the program draws a new one and prints it.
  gtest_discover_tests(
    engine_properties
    DISCOVERY_MODE PRE_TEST
    DISCOVERY_TIMEOUT 60
    PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1 max_success=1000")
endif()

if(BEAMCHECK_FUZZERS)
  add_executable(fuzz_transcript targets/transcript.cpp)
  target_link_libraries(fuzz_transcript PRIVATE beamcheck_report -fsanitize=fuzzer)
endif()
