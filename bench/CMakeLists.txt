find_package(benchmark REQUIRED)
find_package(LibArchive REQUIRED)

add_executable(beamcheck_bench agent_logs.cpp grade_bench.cpp sample_log.cpp shell.cpp
                               solve_bench.cpp step_bench.cpp suite_bench.cpp trace_bench.cpp
                               verify_bench.cpp)
target_link_libraries(beamcheck_bench PRIVATE beamcheck_services benchmark::benchmark_main
                                              LibArchive::LibArchive)
target_compile_definitions(beamcheck_bench PRIVATE BEAMCHECK_PROGRAM="$<TARGET_FILE:beamcheck>")
add_dependencies(beamcheck_bench beamcheck)
