# What `cmake --install` puts in place.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

if(BEAMCHECK_PROGRAM)
  # So that it still finds libraries that are not the system's, such as conda's.
  set_target_properties(beamcheck PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS beamcheck)
endif()

# Installs, in each of the folders, what the program prints when it is given the option.
function(beamcheck_install_output name option)
  set(file ${PROJECT_BINARY_DIR}/${name})
  add_custom_command(OUTPUT ${file} COMMAND beamcheck ${option} > ${file} DEPENDS beamcheck VERBATIM)
  add_custom_target(usage.${name} ALL DEPENDS ${file})
  foreach(folder IN LISTS ARGN)
    install(FILES ${file} DESTINATION ${folder})
  endforeach()
endfunction()

if(BEAMCHECK_PROGRAM AND (NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR))
  set(share ${CMAKE_INSTALL_DATADIR})
  beamcheck_install_output(beamcheck.1 --man ${CMAKE_INSTALL_MANDIR}/man1)
  beamcheck_install_output(beamcheck.bash --completion=bash ${share}/bash-completion/completions)
  beamcheck_install_output(beamcheck.fish --completion=fish ${share}/fish/vendor_completions.d)
  # Under /usr, Debian's zsh searches only the second.
  beamcheck_install_output(_beamcheck --completion=zsh ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
endif()

install(TARGETS beamcheck_engine beamcheck_fuzz EXPORT beamcheck INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY engine/include/ fuzz/include/ TYPE INCLUDE)
install(FILES LICENSE README.md environment.yml TYPE DOC)
install(DIRECTORY corpus docs TYPE DOC REGEX "/(corpus/fuzz|__pycache__|build|[.]gitattributes)$" EXCLUDE)
install(FILES LICENSE TYPE DOC RENAME copyright) # Where Debian looks for it.

# No release breaks a program written for an earlier one.
write_basic_package_version_file(beamcheck-config-version.cmake COMPATIBILITY AnyNewerVersion)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/beamcheck)
install(EXPORT beamcheck NAMESPACE beamcheck:: FILE beamcheck-targets.cmake DESTINATION ${package_folder})
install(FILES ${CMAKE_CURRENT_LIST_DIR}/beamcheck-config.cmake
              ${PROJECT_BINARY_DIR}/beamcheck-config-version.cmake DESTINATION ${package_folder})

# Its paths start from its own folder, so that an installed tree can be moved.
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}
           OUTPUT_VARIABLE headers_from_libraries)
configure_file(${CMAKE_CURRENT_LIST_DIR}/beamcheck.pc.in beamcheck.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/beamcheck.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# An export of its own, which the package loads only where the verifier's libraries are found.
if(TARGET beamcheck_replay_api)
  install(TARGETS ${BEAMCHECK_REPLAY_TARGETS} EXPORT beamcheck-replay
          INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(DIRECTORY replay/include/ TYPE INCLUDE)
  install(EXPORT beamcheck-replay NAMESPACE beamcheck:: FILE beamcheck-replay-targets.cmake
          DESTINATION ${package_folder})
  install(FILES ${CMAKE_CURRENT_LIST_DIR}/beamcheck-find-replay.cmake DESTINATION ${package_folder})
endif()
