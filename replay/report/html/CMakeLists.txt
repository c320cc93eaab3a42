# Each file of the page becomes a string literal of its own, since compilers limit their length. That
# happens when CMake configures, which it does again when any of them changes.
function(as_literals result)
  list(TRANSFORM ARGN PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/page/ OUTPUT_VARIABLE files)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  set(literals "")
  foreach(file IN LISTS files)
    file(READ ${file} part)
    # The scripts become one module, in which they see each other without their imports.
    string(REGEX REPLACE "\nimport [^;]*;" "" part "${part}")
    string(APPEND literals "R\"beamcheck(${part})beamcheck\",\n")
  endforeach()
  set(${result} "${literals}" PARENT_SCOPE)
endfunction()

as_literals(markup page.html)
as_literals(styles page.css viewer.css board.css)
as_literals(scripts dom.js words.js address.js summary.js chart.js agents.js columns.js filters.js
            runs.js pieces.js board.js timeline.js frame.js viewer.js main.js)
configure_file(page_parts.hpp.in generated/page_parts.hpp @ONLY)
target_include_directories(beamcheck_services PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
