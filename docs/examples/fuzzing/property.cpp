#include <beamcheck/fuzz/rapidcheck.hpp>

#include "adapter.hpp"

int main() {
  using namespace beamcheck::fuzz;
  return rc::check([] { check_property(laser_tracer(my_trace)); }) ? 0 : 1;
}
