#include <fmt/format.h>

#include "engine/rules/fen.h"
#include "engine/util/ascii.h"
#include "python/binding/bindings.h"
#include "python/binding/encoding.h"
#include "python/binding/game.h"

namespace hnefatafl::python {
namespace {

using namespace engine;
using namespace py::literals;

Move move_between(int from, int to) {
  for (const int square : {from, to}) {
    if (square < 0 || square >= kSquareCount)
      throw IllegalMoveError(fmt::format("{} is not a square from 0 to 80.", square));
  }
  return {Square(from), Square(to)};
}

std::pair<int, int> squares_of(Move move) { return {move.from.index(), move.to.index()}; }

std::vector<int> squares_in(Bitboard set) {
  std::vector<int> squares;
  set.for_each([&squares](Square square) { squares.push_back(square.index()); });
  return squares;
}

std::vector<int> actions_of(std::span<const Move> moves) {
  std::vector<int> actions(moves.size());
  std::ranges::transform(moves, actions.begin(), action_of);
  return actions;
}

/// The winner, if there is one, and the reason.
std::optional<std::pair<std::optional<int>, std::string_view>> ending_of(const Game& game) {
  if (!game.outcome()) return std::nullopt;
  std::optional<int> winner;
  for (const Side side : kSides) {
    if (game.outcome()->status == win_for(side)) winner = static_cast<int>(side);
  }
  return {{winner, name_of(game.outcome()->reason)}};
}

void bind_position(py::class_<Game>& type) {
  type.def("variant", [](const Game& game) { return name_of(game.position().variant); })
      .def("fen", [](const Game& game) { return to_fen(game.position()); })
      .def("turn", [](const Game& game) { return static_cast<int>(game.position().side_to_move); })
      .def("quiet_plies", [](const Game& game) { return game.position().quiet_plies; })
      .def("move_number", [](const Game& game) { return game.position().move_number; })
      .def("key", [](const Game& game) { return game.position().king.empty() ? 0 : game.position().key(); })
      .def("attackers", [](const Game& game) { return squares_in(game.position().pieces.attackers); })
      .def("defenders", [](const Game& game) { return squares_in(game.position().pieces.defenders); })
      .def("kings", [](const Game& game) { return squares_in(game.position().king); })
      .def("kings_squares", [](const Game& game) { return squares_in(game.position().rules().kings_squares); })
      .def("camps", [](const Game& game) { return squares_in(game.position().rules().camps); });
}

void bind_moves(py::class_<Game>& type) {
  const auto captures = [](const Game& game, int from, int to) {
    const Move move = move_between(from, to);
    game.check(move);
    return squares_in(captures_of(game.position(), move).squares(move));
  };
  const auto legal_actions = [](const Game& game) {
    const MoveList moves = game.outcome() ? MoveList{} : generate_moves(game.position());
    return actions_of(moves);
  };
  const auto push = [](Game& game, int from, int to) { game.push(move_between(from, to)); };
  type.def("legal_actions", legal_actions)
      .def("captures", captures, "from_square"_a, "to_square"_a)
      .def("push", push, "from_square"_a, "to_square"_a)
      .def("pop", [](Game& game) { return action_of(game.pop()); })
      .def("actions", [](const Game& game) { return actions_of(game.moves()); })
      .def("ending", ending_of)
      .def("copy", [](const Game& game) { return game; })
      .def("at_start", [](const Game& game) { return Game(game.start()); })
      .def("from_here", [](const Game& game) { return Game(game.position()); });
}

}  // namespace

Variant variant_named(std::string_view name) {
  if (const auto place = find_name(kVariantNames, name)) return kVariants.at(*place);
  throw std::invalid_argument(
      fmt::format("There is no variant {}. Give {}.", quote(name), fmt::join(kVariantNames, " or ")));
}

void bind_game(py::module_& module) {
  py::register_exception<FenError>(module, "FenError", PyExc_ValueError);
  py::register_exception<IllegalMoveError>(module, "IllegalMoveError", PyExc_ValueError);

  std::vector<std::pair<int, int>> slides(kActions);
  for (std::size_t action = 0; action < kActions; ++action) slides[action] = squares_of(move_of(action));
  module.attr("ACTION_SQUARES") = slides;
  module.attr("VARIANTS") = py::tuple(py::cast(kVariantNames));
  const auto read_move = [](std::string_view text) {
    if (const auto move = parse_move(text)) return squares_of(*move);
    throw IllegalMoveError(fmt::format("{} is not a move. Give two squares from a1 to i9, such as e2d2.", quote(text)));
  };
  module.def("parse_move", read_move, "text"_a);

  const auto make_game = [](const std::optional<std::string>& fen, std::string_view variant) {
    return Game(fen ? parse_fen(*fen, variant_named(variant)) : start_position(variant_named(variant)));
  };
  py::class_<Game> type(module, "Game");
  type.def(py::init(make_game), "fen"_a, "variant"_a);
  bind_position(type);
  bind_moves(type);
}

}  // namespace hnefatafl::python
