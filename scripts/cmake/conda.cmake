# With a conda environment active, CMake would take some libraries from it and some from the system.
# They must go with the compiler.
set(BEAMCHECK_IN_CONDA OFF)
if(DEFINED ENV{CONDA_PREFIX})
  set(environment $ENV{CONDA_PREFIX})
  cmake_path(IS_PREFIX environment ${CMAKE_CXX_COMPILER} NORMALIZE BEAMCHECK_IN_CONDA)
  if(BEAMCHECK_IN_CONDA)
    list(APPEND CMAKE_PREFIX_PATH ${environment})
  else()
    list(APPEND CMAKE_PREFIX_PATH /usr/local /usr)
  endif()
endif()
