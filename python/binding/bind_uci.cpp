#include "engine/uci/command.h"
#include "python/binding/bindings.h"
#include "python/binding/game.h"

namespace hnefatafl::python {
namespace {

using namespace engine;
using namespace py::literals;

py::tuple describe(uci::Word word) {
  constexpr std::array kNames{"uci", "isready", "ucinewgame", "stop", "quit", "nothing"};
  return py::make_tuple(kNames.at(static_cast<std::size_t>(word)), py::none());
}

py::tuple describe(const uci::SetOption& set) {
  if (set.option != uci::Option::variant) throw uci::BadLine("the only option is UCI_Variant");
  return py::make_tuple("variant", name_of(static_cast<Variant>(set.value)));
}

py::tuple describe(const Line& line) { return py::make_tuple("position", Game(line.start(), line.moves())); }

py::tuple describe(const uci::Go& go) {
  const auto count = [](std::optional<Millis> time) { return time ? std::optional(time->count()) : std::nullopt; };
  const GoLimits& limits = go.go_limits;
  return py::make_tuple(
      "go",
      py::dict("infinite"_a = go.is_infinite, "depth"_a = limits.depth, "nodes"_a = limits.nodes,
               "move_time"_a = count(limits.move_time), "moves_to_go"_a = limits.moves_to_go,
               "time_left"_a = std::pair(count(limits.time_left.attackers), count(limits.time_left.defenders)),
               "increment"_a = std::pair(limits.increment.attackers.count(), limits.increment.defenders.count())));
}

py::tuple read_command(std::string_view line, std::string_view variant) {
  return std::visit([](const auto& command) { return describe(command); },
                    uci::parse_command(line, variant_named(variant)));
}

}  // namespace

void bind_uci(py::module_& module) { module.def("parse_command", read_command, "line"_a, "variant"_a); }

}  // namespace hnefatafl::python
