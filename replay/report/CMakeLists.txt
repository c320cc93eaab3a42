add_library(
  beamcheck_report STATIC
  csv.cpp
  csv_report.cpp
  difference.cpp
  draw.cpp
  json_report.cpp
  junit.cpp
  junit_report.cpp
  standings.cpp
  text_report.cpp
  words.cpp)
target_link_libraries(beamcheck_report PUBLIC beamcheck_leaderboard)

add_subdirectory(html)

beamcheck_add_tests(
  report_test
  SOURCES csv_test.cpp difference_test.cpp html/shortlist_test.cpp junit_test.cpp standings_test.cpp
  LIBRARIES beamcheck_report)
