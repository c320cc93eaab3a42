#pragma once

#include <memory>
#include <string>

#include "replay/conform/implementation.hpp"
#include "replay/conform/url.hpp"

namespace httplib {
class Client;
}

namespace beamcheck::conform {

/// Calls one host, within limits of time and size, and follows no redirect.
class Http {
 public:
  Http(const Url& url, Seconds timeout, std::chrono::milliseconds pause);
  Http(const Http&) = delete;
  Http& operator=(const Http&) = delete;
  ~Http();

  /// A POST, or a GET if there is no body. Gives the body of a 200; else throws Misbehaviour or
  /// Untestable.
  std::string call(const std::string& path, const std::string& body = {});

 private:
  void check_status(int status, const std::string& path, const std::string& body);

  std::string origin_;
  Seconds timeout_;
  std::chrono::milliseconds pause_;
  std::unique_ptr<httplib::Client> client_;
  bool has_replied_ = false;
};

}  // namespace beamcheck::conform
