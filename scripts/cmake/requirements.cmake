# Finds every library that the program needs. If any are missing, it says how to install them.
include(${CMAKE_CURRENT_LIST_DIR}/beamcheck-find-replay.cmake)
beamcheck_find_replay_libraries(missing)
beamcheck_find_utfcpp(missing)

foreach(package CLI11 fmt hwy tl-expected)
  find_package(${package} QUIET)
  if(NOT ${package}_FOUND)
    list(APPEND missing ${package})
  endif()
endforeach()

# Debian's cpp-httplib has no CMake package.
find_package(httplib QUIET)
if(NOT httplib_FOUND)
  find_package(PkgConfig QUIET)
  if(PKG_CONFIG_FOUND)
    pkg_check_modules(httplib QUIET IMPORTED_TARGET cpp-httplib)
  endif()
  if(httplib_FOUND)
    add_library(httplib::httplib ALIAS PkgConfig::httplib)
  else()
    list(APPEND missing "cpp-httplib (or pkg-config, to find it)")
  endif()
endif()

if(missing)
  list(JOIN missing ", " missing)
  file(STRINGS ${PROJECT_SOURCE_DIR}/scripts/libraries.txt packages)
  list(TRANSFORM packages REPLACE "=.*" "")
  list(JOIN packages " " packages)
  message(
    FATAL_ERROR
      "beamcheck needs C++ libraries that were not found: ${missing}. On Debian or Ubuntu, run:\n"
      "  sudo apt install ${packages}\n"
      "Without root, make and activate the conda environment that the checkout describes:\n"
      "  conda env create -f environment.yml\n")
endif()
