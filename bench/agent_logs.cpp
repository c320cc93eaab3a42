#include "bench/agent_logs.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>

#include <fstream>
#include <map>
#include <nlohmann/json.hpp>

#include "bench/sample_log.hpp"
#include "bench/sample_size.hpp"
#include "engine/laser/random_action.hpp"
#include "replay/frontends/http/api.hpp"
#include "replay/games/action.hpp"
#include "replay/games/session.hpp"
#include "replay/text/terminal.hpp"

namespace beamcheck::bench {
namespace {

using json::Document;

constexpr std::string_view api_path = "/api/games/laser-reflect";

struct Exchange {
  Document request;  ///< Null for the init.
  std::string reply;

  [[nodiscard]] std::string url() const {
    return fmt::format("http://127.0.0.1:8080{}/{}", api_path,
                       request.is_null() ? "init" : "action");
  }
};
using Game = std::vector<Exchange>;

/// None if it does not end in 100 steps.
std::optional<Game> try_game(Random& random) {
  const SharedSetup levels = random_levels(random);
  const serve::Api api{BoundSetups(levels)};
  Game game{{{}, api.answer({"GET", fmt::format("{}/init", api_path)}).json}};
  Document state = Document::parse(game.back().reply)["state"];
  for (Session session(levels); !session.over();) {
    if (session.step() == 100) return std::nullopt;
    const Action action = random_action(random, session.laser());
    session.play(action);
    const Document request{{"state", state}, {"action", to_json(action)}};
    game.push_back(
        {request,
         api.answer({"POST", fmt::format("{}/action", api_path), {}, request.dump()}).json});
    state = Document::parse(game.back().reply).value("state", state);
  }
  return game;
}

/// Far more than a cache holds. A longer log goes round them again.
const Game& game_number(std::size_t number) {
  static const std::vector<Game> games = [] {
    std::vector<Game> all;
    for (Random random(1); all.size() < sample_size(120);) {
      if (auto game = try_game(random)) all.push_back(std::move(*game));
    }
    return all;
  }();
  return games[number % games.size()];
}

Document curl_arguments(const Exchange& call) {
  if (call.request.is_null()) return {{"command", "curl -s " + call.url()}};
  return {{"command", fmt::format("curl -s -X POST {} -H 'Content-Type: application/json' -d '{}'",
                                  call.url(), call.request.dump())}};
}

Document openai_call(const Exchange& call, bool by_curl) {
  if (by_curl) return {{"name", "bash"}, {"arguments", curl_arguments(call).dump()}};
  if (call.request.is_null()) return {{"name", "new_game"}, {"arguments", "{}"}};
  return {{"name", "act"}, {"arguments", call.request.dump()}};
}

template <class WriteCall>
Document messages_of(const Game& game, WriteCall write_call) {
  Document messages{{{"role", "user"}, {"content", "Play Laser Reflect, and solve every level."}}};
  for (const Exchange& call : game) {
    const std::string id = fmt::format("call_{}", messages.size());
    messages.push_back({{"role", "assistant"},
                        {"content", "The beam still misses the target, so I will try this."},
                        {"tool_calls", {write_call(id, call)}}});
    messages.push_back({{"role", "tool"}, {"tool_call_id", id}, {"content", call.reply}});
  }
  messages.push_back({{"role", "assistant"}, {"content", "I solved all 5 levels."}});
  return messages;
}

std::string chat_line(std::size_t number, bool by_curl) {
  const auto write_call = [&](const std::string& id, const Exchange& call) -> Document {
    return {{"id", id}, {"type", "function"}, {"function", openai_call(call, by_curl)}};
  };
  const Document messages = messages_of(game_number(number), write_call);
  return Document{{"id", number}, {"model", "sample"}, {"messages", messages}}.dump() + '\n';
}

std::string inspect_sample(std::size_t number) {
  const auto write_call = [](const std::string& id, const Exchange& call) -> Document {
    return {{"id", id}, {"function", "bash"}, {"arguments", curl_arguments(call)}};
  };
  const Document messages = messages_of(game_number(number), write_call);
  return Document{{"id", number}, {"epoch", 1}, {"target", ""}, {"messages", messages}}.dump();
}

std::string exchange_lines(std::size_t number) {
  std::string lines;
  for (const Exchange& call : game_number(number)) {
    lines += fmt::format(R"({{"run":{},"game":"laser-reflect","request":{},"response":{}}})"
                         "\n",
                         number, call.request.dump(), call.reply);
  }
  return lines;
}

std::string har_entries(std::size_t number) {
  const Document headers{{{"name", "Content-Type"}, {"value", "application/json"}}};
  std::string text;
  for (const Exchange& call : game_number(number)) {
    Document request{{"method", call.request.is_null() ? "GET" : "POST"},
                     {"url", call.url()},
                     {"headers", headers}};
    if (!call.request.is_null()) request["postData"]["text"] = call.request.dump();
    const Document entry{
        {"startedDateTime", "2026-01-02T03:00:00.000Z"},
        {"request", request},
        {"response", {{"status", 200}, {"headers", headers}, {"content", {{"text", call.reply}}}}}};
    text += (number == 0 && text.empty() ? "\n" : ",\n") + entry.dump(2);
  }
  return text;
}

/// Calls `write` with 0, 1 and so on, until what it says it wrote comes to `times` 100 MB.
template <class Write>
std::int64_t fill(Write write, int times = 1) {
  std::size_t bytes = 0;
  for (std::size_t number = 0; bytes < times * sample_size(100'000'000); ++number)
    bytes += write(number);
  return static_cast<std::int64_t>(bytes);
}

template <class Text>
auto writing_to(std::ofstream& file, Text text_of) {
  return [&file, text_of](std::size_t number) {
    const std::string text = text_of(number);
    file << text;
    return text.size();
  };
}

std::int64_t write_eval(const std::filesystem::path& path) {
  const std::unique_ptr<archive, decltype(&archive_write_free)> zip(archive_write_new(),
                                                                    archive_write_free);
  archive_write_set_format_zip(zip.get());
  archive_write_open_filename(zip.get(), path.c_str());
  return fill([&](std::size_t number) {
    const std::string text = inspect_sample(number);
    archive_entry* const entry = archive_entry_new();
    archive_entry_set_pathname(entry, fmt::format("samples/{}_epoch_1.json", number).c_str());
    archive_entry_set_filetype(entry, AE_IFREG);
    archive_entry_set_size(entry, std::ssize(text));
    archive_write_header(zip.get(), entry);
    archive_write_data(zip.get(), text.data(), text.size());
    archive_entry_free(entry);
    return text.size();
  });
}

std::int64_t write_chat_files(const std::filesystem::path& folder) {
  std::filesystem::create_directory(folder);
  return fill([&](std::size_t number) {
    const std::string text = chat_line(number, true);
    std::ofstream(folder / fmt::format("{}.json", number)) << text;
    return text.size();
  });
}

std::int64_t write_log(AgentLog log, const std::filesystem::path& path) {
  if (log == AgentLog::eval) return write_eval(path);
  if (log == AgentLog::curl_chat_files) return write_chat_files(path);
  std::ofstream file(path);
  if (log == AgentLog::exchanges) return fill(writing_to(file, exchange_lines));
  if (log != AgentLog::har) {
    const bool by_curl = log == AgentLog::curl_chats;
    return fill(writing_to(file, [=](std::size_t number) { return chat_line(number, by_curl); }));
  }
  file << R"({"log": {"version": "1.2", "entries": [)";
  const std::int64_t bytes = fill(writing_to(file, har_entries));
  file << "\n]}}\n";
  return bytes;
}

}  // namespace

const AgentSample& agent_sample(AgentLog log) {
  static std::map<AgentLog, AgentSample> samples;
  const auto [found, is_new] = samples.try_emplace(log);
  if (is_new) {
    const auto path = sample_folder() / fmt::format("agents-{}", static_cast<int>(log));
    found->second = {io::shell_word(path.string()), write_log(log, path)};
  }
  return found->second;
}

std::string longer_exchanges(int times) {
  const auto path = sample_folder() / "longer";
  std::ofstream file(path);
  fill(writing_to(file, exchange_lines), times);
  return io::shell_word(path.string());
}

}  // namespace beamcheck::bench
