# A project that uses beamcheck's engine: an installed one, or with -DBEAMCHECK_GIT=URL a fetched one.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)

if(BEAMCHECK_GIT)
  include(FetchContent)
  FetchContent_Declare(beamcheck GIT_REPOSITORY ${BEAMCHECK_GIT} GIT_TAG main)
  FetchContent_MakeAvailable(beamcheck)
else()
  find_package(beamcheck 0.1 REQUIRED)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE beamcheck::engine)
