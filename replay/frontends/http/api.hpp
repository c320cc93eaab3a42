#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <tl/expected.hpp>

#include "replay/games/suite.hpp"
#include "replay/text/web.hpp"

namespace beamcheck::serve {

inline constexpr std::size_t max_body_bytes = std::size_t{1} << 20;

class Players;
struct Labels;

/// Why a request is turned away.
struct Rejection {
  int status = 400;
  std::string reason;
};

struct Request {
  std::string method;
  std::string path;
  web::Query query = {};
  tl::expected<std::string, Rejection> body = {};  ///< Or why it could not be had.
  std::string origin = {};                         ///< Such as `http://127.0.0.1:8080`.
  std::string authorization = {};
};

struct Response {
  int status = 200;
  std::string json;
  std::string allow = {};  ///< With status 405, the methods that would do.
};

Response response_to(const Rejection& rejection);

/// Takes a call in the `exchanges` shape, without a newline, and says whether it was kept. It is
/// called from many threads.
using Recorder = std::function<bool(std::string)>;

/// The HTTP API, without the transport. It remembers no game, and any thread may call it.
class Api {
 public:
  explicit Api(BoundSetups setups, Recorder recorder = {}, std::shared_ptr<Players> players = {});

  [[nodiscard]] Response answer(const Request& request) const;

 private:
  struct Call;

  [[nodiscard]] Response answer_call(GameKind game, const Request& request) const;
  [[nodiscard]] json::Document spec_for(GameKind game) const;
  [[nodiscard]] json::Document init(Call& call, const Request& request) const;
  [[nodiscard]] Response act(Call& call, const std::string& body) const;
  [[nodiscard]] SharedSetup setup_of(GameKind game, const Labels& labels) const;

  BoundSetups setups_;
  Recorder recorder_;
  std::shared_ptr<Players> players_;
};

}  // namespace beamcheck::serve
