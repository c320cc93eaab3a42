# What find_package(beamcheck) reads. The engine is a static library, so its user links what it does.
include(CMakeFindDependencyMacro)
find_dependency(fmt)
find_dependency(hwy)
find_dependency(tl-expected)

include(${CMAKE_CURRENT_LIST_DIR}/beamcheck-targets.cmake)
