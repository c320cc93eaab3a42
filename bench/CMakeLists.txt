find_package(benchmark REQUIRED)

add_executable(beamcheck_bench trace_bench.cpp)
target_link_libraries(beamcheck_bench PRIVATE beamcheck::engine benchmark::benchmark_main)
