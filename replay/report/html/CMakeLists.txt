# The page is put together when CMake configures, which it does again when any part changes.
function(join_parts result)
  list(TRANSFORM ARGN PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/page/ OUTPUT_VARIABLE files)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  set(text "")
  foreach(file IN LISTS files)
    file(READ ${file} part)
    string(APPEND text "${part}")
  endforeach()
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

join_parts(style page.css viewer.css board.css)
join_parts(script dom.js summary.js agents.js chart.js runs.js pieces.js board.js timeline.js frame.js
           viewer.js main.js)
join_parts(page page.html)
string(CONFIGURE "${page}" page @ONLY)
configure_file(page_text.hpp.in generated/page_text.hpp @ONLY)

target_sources(beamcheck_report PRIVATE frames.cpp html_report.cpp roster.cpp)
target_include_directories(beamcheck_report PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
