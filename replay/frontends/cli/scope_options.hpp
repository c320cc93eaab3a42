#pragma once

#include <optional>
#include <string>
#include <vector>

#include "replay/conform/scope.hpp"
#include "replay/frontends/cli/command_line.hpp"
#include "replay/games/reply.hpp"

namespace beamcheck::cli {

/// The options by which `conform` is told what an implementation supports.
class ScopeOptions {
 public:
  void declare(Arguments& arguments);

  /// Throws Failure if the options do not fit the game, or each other.
  [[nodiscard]] conform::Scope scope_for(GameKind game, const Dialect& dialect) const;

 private:
  enum class Preset : std::uint8_t { full, published, module, bga };

  [[nodiscard]] fuzz::Support support_for(GameKind game) const;

  Preset preset_ = Preset::full;
  std::string size_;
  std::optional<std::string> pieces_;
  std::optional<int> warps_;
  bool tracer_ = false;
  std::vector<std::string> required_;
};

}  // namespace beamcheck::cli
