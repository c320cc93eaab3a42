#pragma once

#include <httplib.h>

namespace beamcheck::serve {

#ifdef CPPHTTPLIB_HEADER_MAX_COUNT
using BoundedServer = httplib::Server;
#else
/// Earlier versions of cpp-httplib read any number of headers, and lines of any length, into
/// memory. This gives them a connection that ends when a request has sent too much of either.
class BoundedServer final : public httplib::Server {
  bool process_and_close_socket(socket_t socket) override;

  template <class Connection>
  bool answer_one(Connection& connection);
};
#endif

}  // namespace beamcheck::serve
