add_subdirectory(tests)
if(NOT BEAMCHECK_PYTHON)
  return()
endif()

find_package(Python 3.10 COMPONENTS Interpreter Development.Module)
if(NOT Python_Development.Module_FOUND)
  message(FATAL_ERROR "beamcheck needs Python's headers. On Debian or Ubuntu, run:\n"
                      "  sudo apt install python3-dev\n")
endif()
execute_process(
  COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT
  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(
  _core NB_STATIC NB_SUPPRESS_WARNINGS
  arrays.cpp
  batches.cpp
  conversions.cpp
  interruptible.cpp
  module.cpp
  playing.cpp
  reward.cpp
  setups.cpp
  verifying.cpp)
set_target_properties(nanobind-static PROPERTIES UNITY_BUILD OFF)
target_link_libraries(_core PRIVATE beamcheck_services)
target_compile_definitions(_core PRIVATE BEAMCHECK_VERSION="${PROJECT_VERSION}")
# Another module in the process may have its own copy of a library that ours has too.
target_link_options(_core PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)

if(SKBUILD)
  # So that both still find libraries that are not the system's, such as conda's.
  set_target_properties(_core beamcheck PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS _core LIBRARY DESTINATION beamcheck)
  install(TARGETS beamcheck RUNTIME DESTINATION beamcheck_program)
endif()
