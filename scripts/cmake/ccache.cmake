# Included by the presets: compile through ccache where it is installed.
find_program(BEAMCHECK_CCACHE ccache)
if(NOT BEAMCHECK_CCACHE)
  unset(BEAMCHECK_CCACHE CACHE)
elseif(CMAKE_BUILD_TYPE STREQUAL Release)
  # With relative paths the program, the benchmarks and the wheel share their objects.
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_BINARY_DIR} ${BEAMCHECK_CCACHE})
else()
  set(CMAKE_CXX_COMPILER_LAUNCHER ${BEAMCHECK_CCACHE})
endif()
