#include <csignal>
#include <exception>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "engine/reflection/simd_dispatch.hpp"
#include "replay/frontends/cli/commands.hpp"
#include "replay/text/output.hpp"

namespace {

/// By default glibc hands a file's buffers back, and the next file's must be paged in afresh.
void keep_freed_memory() {
#ifdef __GLIBC__
  constexpr int most_kept = 16 << 20;
  mallopt(M_MMAP_THRESHOLD, most_kept);
  mallopt(M_TRIM_THRESHOLD, most_kept);
#endif
}

}  // namespace

int main(int argc, char** argv) {
  using namespace beamcheck::cli;
  // A file size limit then fails a write, which is reported, instead of killing the program.
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
  keep_freed_memory();
  beamcheck::io::remove_drafts_when_interrupted();
  try {
    Commands commands;
    for (const auto make : {verify_command, leaderboard_command, record_command, show_command,
                            play_command, solve_command, generate_command, trace_command,
                            icons_command, serve_command, conform_command}) {
      commands.push_back(make());
    }
    const std::string simd(beamcheck::reflection::simd::target_name());
    const std::string version = "beamcheck " BEAMCHECK_VERSION " (SIMD: " + simd + ")";
    return static_cast<int>(dispatch(commands, version, argc, argv));
  } catch (const std::bad_alloc&) {
    tell("beamcheck: there is not enough memory to go on");
    return static_cast<int>(Status::trouble);
  } catch (const std::exception& error) {
    tell(std::string("beamcheck: ") + error.what());
    return static_cast<int>(Status::trouble);
  }
}
