#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "replay/frontends/cli/status.hpp"

namespace CLI {
class App;
}

namespace beamcheck::cli {

/// Takes one word of the command line. Throws Failure if the word will not do.
using Take = std::function<void(const std::string&)>;

/// A Take that accepts only these words, which a shell can then offer.
struct OneOf {
  std::vector<std::string> words;
  Take take;

  void operator()(const std::string& word) const { take(word); }
};

/// An option or an operand, as the man page and the shells need to know it.
struct Parameter {
  std::vector<std::string> names;  ///< None for an operand.
  std::string value;               ///< Such as `FILE`; empty for a flag.
  std::string help;
  std::vector<std::string> choices = {};
  bool repeats = false;
};

/// One command's arguments. A thin front for CLI11, which then has to be compiled only once.
class Arguments {
 public:
  explicit Arguments(CLI::App& app) : app_(app) {}

  void option(const std::string& names, const std::string& value, const std::string& help,
              Take take);
  void flag(const std::string& names, const std::string& help, bool& given);
  void operand(const std::string& name, const std::string& help, Take take);
  void operands(const std::string& name, const std::string& help, Take take);

  /// Refuses any two of these options together.
  void exclusive(const std::vector<std::string>& names);

  [[nodiscard]] const std::vector<Parameter>& declared() const { return declared_; }

 private:
  CLI::App& app_;
  std::vector<Parameter> declared_;
};

class Command {
 public:
  struct Help {
    std::string name;
    std::string summary;
    std::vector<std::string> examples;
  };

  virtual ~Command() = default;

  [[nodiscard]] virtual Help help() const = 0;
  virtual void declare(Arguments& arguments) = 0;
  virtual Status run() = 0;
};

using Commands = std::vector<std::unique_ptr<Command>>;

/// Runs the command that the command line names.
Status dispatch(const Commands& commands, const std::string& version, int argc, char** argv);

}  // namespace beamcheck::cli
