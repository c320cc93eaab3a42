find_package(benchmark REQUIRED)

add_executable(beamcheck_bench sample_log.cpp shell.cpp solve_bench.cpp step_bench.cpp trace_bench.cpp verify_bench.cpp)
target_link_libraries(beamcheck_bench PRIVATE beamcheck_transcript benchmark::benchmark_main)
target_compile_definitions(beamcheck_bench PRIVATE BEAMCHECK_PROGRAM="$<TARGET_FILE:beamcheck>")
add_dependencies(beamcheck_bench beamcheck)
