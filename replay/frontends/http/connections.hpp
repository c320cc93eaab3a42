#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>

namespace beamcheck::serve {

/// Gives each connection a thread of its own. In a pool of any size, idle clients could take all.
class Connections {
 public:
  void start(const std::function<void()>& serve_client);

  /// Gives the replies under way a moment, hangs up on the clients of `port`, and waits for the
  /// threads.
  void end_all(int port);

 private:
  void end_one();

  std::mutex mutex_;
  std::condition_variable ended_;
  int open_ = 0;
};

}  // namespace beamcheck::serve
