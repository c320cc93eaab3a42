# Debian's RE2 has no CMake package.
function(beamcheck_find_bare_re2)
  find_path(RE2_INCLUDE_DIR re2/re2.h)
  find_library(RE2_LIBRARY re2)
  if(RE2_INCLUDE_DIR AND RE2_LIBRARY)
    add_library(re2::re2 UNKNOWN IMPORTED)
    set_target_properties(re2::re2 PROPERTIES IMPORTED_LOCATION ${RE2_LIBRARY}
                                              INTERFACE_INCLUDE_DIRECTORIES ${RE2_INCLUDE_DIR})
  endif()
endfunction()

# Looks for the libraries that the verifier links, and lists the missing ones in `result`. It never
# fails, since a project may want only the engine. The build and the installed package both use it.
function(beamcheck_find_replay_libraries result)
  set(packages absl Iconv LibArchive nlohmann_json re2 simdjson TBB ZLIB)
  set(targets absl::strings Iconv::Iconv LibArchive::LibArchive nlohmann_json::nlohmann_json re2::re2
              simdjson::simdjson TBB::tbb ZLIB::ZLIB)
  set(missing "")
  foreach(package target IN ZIP_LISTS packages targets)
    # A second copy would clash with one that the project builds itself.
    if(NOT TARGET ${target})
      find_package(${package} QUIET)
    endif()
    if(NOT TARGET ${target} AND package STREQUAL "re2" AND NOT CMAKE_DISABLE_FIND_PACKAGE_re2)
      beamcheck_find_bare_re2()
    endif()
    if(NOT TARGET ${target})
      list(APPEND missing ${package})
    endif()
  endforeach()
  set(${result} "${missing}" PARENT_SCOPE)
endfunction()

# Only compiling the verifier takes this. conda-forge's has no CMake package.
macro(beamcheck_find_utfcpp missing)
  find_path(UTFCPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp)
  if(NOT UTFCPP_INCLUDE_DIR)
    list(APPEND ${missing} utfcpp)
  endif()
endmacro()
