if(BEAMCHECK_TESTS)
  add_library(beamcheck_replay_corpus OBJECT replay_corpus.cpp)
endif()

# OSS-Fuzz names its engine in the environment.
set(LIB_FUZZING_ENGINE "$ENV{LIB_FUZZING_ENGINE}" CACHE STRING "Linked in place of libFuzzer")

# beamcheck_add_fuzzer(NAME SOURCES ... LIBRARIES ... [JSON] [CANARY])
# Builds the sources into the fuzzer fuzz_NAME, and into the test corpus.NAME, which replays
# corpus/fuzz/NAME with any compiler. A canary is meant to fail, so it has no such test. JSON
# adds a mutator that keeps the input's syntax.
function(beamcheck_add_fuzzer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "CANARY;JSON" "" "SOURCES;LIBRARIES")
  add_library(${name}_target OBJECT EXCLUDE_FROM_ALL ${arg_SOURCES})
  target_link_libraries(${name}_target PUBLIC ${arg_LIBRARIES})

  if(BEAMCHECK_FUZZERS)
    add_executable(fuzz_${name})
    target_link_libraries(fuzz_${name} PRIVATE ${name}_target)
    # The fuzzer reads a counter for every branch after every input, even in code that nothing calls.
    target_link_options(fuzz_${name} PRIVATE "$<$<PLATFORM_ID:Linux>:LINKER:--gc-sections;LINKER:-z,start-stop-gc>")
    if(arg_JSON)
      target_link_libraries(fuzz_${name} PRIVATE beamcheck_json_mutator)
    endif()
    if(LIB_FUZZING_ENGINE)
      target_link_libraries(fuzz_${name} PRIVATE ${LIB_FUZZING_ENGINE})
    else()
      target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    endif()
  endif()

  if(BEAMCHECK_TESTS AND NOT arg_CANARY)
    add_executable(corpus_${name})
    target_link_libraries(corpus_${name} PRIVATE ${name}_target beamcheck_replay_corpus)
    add_test(NAME corpus.${name} COMMAND corpus_${name} ${PROJECT_SOURCE_DIR}/corpus/fuzz/${name})
    set_tests_properties(corpus.${name} PROPERTIES ENVIRONMENT BEAMCHECK_THOROUGH=1)
  endif()
endfunction()

if(BEAMCHECK_PROGRAM)
  add_subdirectory(parsers)
endif()

add_subdirectory(invariants)
add_subdirectory(games)
if(BEAMCHECK_TESTS)
  add_subdirectory(properties)
endif()
