add_library(
  beamcheck_report STATIC
  difference.cpp
  draw.cpp
  draw_laser.cpp
  draw_reflection.cpp
  json_report.cpp
  text_report.cpp
  words.cpp)
target_link_libraries(beamcheck_report PUBLIC beamcheck_check)
