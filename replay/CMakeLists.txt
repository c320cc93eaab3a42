include(${PROJECT_SOURCE_DIR}/scripts/cmake/beamcheck-find-replay.cmake)
find_package(fmt REQUIRED)
find_package(tl-expected REQUIRED)
beamcheck_find_replay_libraries(missing)
beamcheck_find_utfcpp(missing)
if(missing)
  list(JOIN missing ", " missing)
  message(STATUS "beamcheck::replay is unavailable, as these packages were not found: ${missing}")
  return()
endif()

# Adds files of the current folder to a target. Only a split build gives the folder a unit of its own,
# since each unit reads the libraries' headers and makes their templates' code afresh.
function(beamcheck_add_layer target)
  list(TRANSFORM ARGN PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/ OUTPUT_VARIABLE files)
  target_sources(${target} PRIVATE ${files})
  if(BEAMCHECK_SPLIT)
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME layer)
    set_source_files_properties(${files} TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${layer})
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  endif()
endfunction()

# Adds unit tests to the one program that holds those of every folder.
function(beamcheck_add_layer_tests)
  if(BEAMCHECK_TESTS)
    target_sources(replay_test PRIVATE ${ARGN})
  endif()
endfunction()

# From bytes to verdicts.
add_library(beamcheck_replay STATIC)
# Two units take a little more work than one, but half the wait and less memory.
set_target_properties(beamcheck_replay PROPERTIES EXPORT_NAME detail_replay UNITY_BUILD_BATCH_SIZE 68)
beamcheck_allow_in_shared_library(beamcheck_replay)
target_link_libraries(
  beamcheck_replay
  PUBLIC beamcheck_engine absl::flat_hash_map absl::flat_hash_set absl::hash absl::strings fmt::fmt
         nlohmann_json::nlohmann_json simdjson::simdjson tl::expected
  PRIVATE Iconv::Iconv LibArchive::LibArchive re2::re2 TBB::tbb ZLIB::ZLIB)
target_include_directories(beamcheck_replay PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_include_directories(beamcheck_replay SYSTEM PRIVATE ${UTFCPP_INCLUDE_DIR})
beamcheck_add_tests(replay_test LIBRARIES beamcheck_replay)

add_subdirectory(text)
add_subdirectory(games)
add_subdirectory(transcript)
add_subdirectory(reconstruct)
add_subdirectory(formats)
add_subdirectory(check)
add_subdirectory(verify)

# What other projects link: the layers' code, with none of the headers or flags that they share.
add_library(beamcheck_replay_api INTERFACE)
add_library(beamcheck::replay ALIAS beamcheck_replay_api)
set_target_properties(beamcheck_replay_api PROPERTIES EXPORT_NAME replay)
target_compile_features(beamcheck_replay_api INTERFACE cxx_std_20)
target_include_directories(beamcheck_replay_api INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(beamcheck_replay_api INTERFACE $<LINK_ONLY:beamcheck_replay>)
set(BEAMCHECK_REPLAY_TARGETS beamcheck_replay_api beamcheck_replay PARENT_SCOPE)

if(NOT BEAMCHECK_PROGRAM)
  return()
endif()

# A header-only cpp-httplib may have been packaged without gzip, which the server promises to take.
if(DEFINED HTTPLIB_IS_COMPILED AND NOT HTTPLIB_IS_COMPILED)
  set_property(TARGET httplib::httplib APPEND PROPERTY INTERFACE_COMPILE_DEFINITIONS
                                                       CPPHTTPLIB_ZLIB_SUPPORT)
  set_property(TARGET httplib::httplib APPEND PROPERTY INTERFACE_LINK_LIBRARIES ZLIB::ZLIB)
endif()

# What the program and the Python module both offer beyond verdicts.
add_library(beamcheck_services STATIC)
beamcheck_allow_in_shared_library(beamcheck_services)
target_link_libraries(beamcheck_services PUBLIC beamcheck_replay)
if(BEAMCHECK_TESTS)
  target_link_libraries(replay_test PRIVATE beamcheck_services)
endif()

find_package(Threads REQUIRED)
add_executable(beamcheck)
target_link_libraries(beamcheck PRIVATE beamcheck::fuzz beamcheck_services CLI11::CLI11
                                        httplib::httplib Threads::Threads)
beamcheck_hide_from_fuzzer(beamcheck)
target_compile_definitions(beamcheck PRIVATE BEAMCHECK_VERSION="${PROJECT_VERSION}")

add_subdirectory(puzzles)
add_subdirectory(leaderboard)
add_subdirectory(report)
add_subdirectory(conform)
add_subdirectory(frontends/terminal)
add_subdirectory(frontends/http)
add_subdirectory(frontends/cli)
add_subdirectory(frontends/python)

# These parse options, write reports, or wait for a person or another program.
beamcheck_optimise(-O1 beamcheck beamcheck_services)
