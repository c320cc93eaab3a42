include(${PROJECT_SOURCE_DIR}/scripts/cmake/beamcheck-find-replay.cmake)
find_package(fmt REQUIRED)
beamcheck_find_replay_libraries(missing)
beamcheck_find_utfcpp(missing)
if(missing)
  list(JOIN missing ", " missing)
  message(STATUS "beamcheck::replay is unavailable, as these packages were not found: ${missing}")
  return()
endif()

# Inside another project too, since each file would otherwise read both JSON libraries afresh.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()

add_subdirectory(text)
add_subdirectory(games)
add_subdirectory(transcript)
add_subdirectory(reconstruct)
add_subdirectory(formats)
add_subdirectory(check)
add_subdirectory(verify)

set(layers beamcheck_text beamcheck_games beamcheck_transcript beamcheck_reconstruct beamcheck_formats
           beamcheck_check beamcheck_replay)
foreach(layer IN LISTS layers)
  string(REPLACE beamcheck_ detail_ name ${layer})
  set_target_properties(${layer} PROPERTIES EXPORT_NAME ${name})
endforeach()
beamcheck_allow_in_shared_library(${layers})

# What other projects link: the layers' code, with none of the headers or flags that they share.
add_library(beamcheck_replay_api INTERFACE)
add_library(beamcheck::replay ALIAS beamcheck_replay_api)
set_target_properties(beamcheck_replay_api PROPERTIES EXPORT_NAME replay)
target_compile_features(beamcheck_replay_api INTERFACE cxx_std_20)
target_include_directories(beamcheck_replay_api INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(beamcheck_replay_api INTERFACE $<LINK_ONLY:beamcheck_replay>)
set(BEAMCHECK_REPLAY_TARGETS beamcheck_replay_api ${layers} PARENT_SCOPE)

if(NOT BEAMCHECK_PROGRAM)
  return()
endif()

# A header-only cpp-httplib may have been packaged without gzip, which the server promises to take.
if(DEFINED HTTPLIB_IS_COMPILED AND NOT HTTPLIB_IS_COMPILED)
  set_property(TARGET httplib::httplib APPEND PROPERTY INTERFACE_COMPILE_DEFINITIONS
                                                       CPPHTTPLIB_ZLIB_SUPPORT)
  set_property(TARGET httplib::httplib APPEND PROPERTY INTERFACE_LINK_LIBRARIES ZLIB::ZLIB)
endif()

add_subdirectory(puzzles)
add_subdirectory(leaderboard)
add_subdirectory(report)
add_subdirectory(conform)
add_subdirectory(frontends/terminal)
add_subdirectory(frontends/http)
add_subdirectory(frontends/cli)
# These parse options, or wait for a person or another program. At -O1 they compile in half the time.
foreach(target beamcheck beamcheck_conform beamcheck_play beamcheck_serve)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
endforeach()
beamcheck_allow_in_shared_library(beamcheck_api beamcheck_leaderboard beamcheck_puzzles beamcheck_report)
add_subdirectory(frontends/python)
