// A Bologna bot that reads each state in full and answers at once, with a random move.
// Usage: instant_bologna_bot ROLE SECONDS ADDRESS

#include <chrono>
#include <iostream>
#include <random>
#include <thread>

#include "actors/runner/frame_socket.h"
#include "engine/util/rng.h"
#include "events/formats/bologna/messages.h"

namespace {

using namespace hnefatafl;
namespace bologna = events::bologna;

/// A referee that was started with it takes a moment to listen.
actors::FrameSocket connect(engine::Side side, const std::string& address) {
  for (int tries = 0; tries < 100; ++tries) {
    if (auto referee = actors::FrameSocket::connect(address, engine::bologna::kPorts[side])) return *std::move(referee);
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  }
  throw std::runtime_error("no referee is listening");
}

/// Prints the plies of the game, and the seconds from its first state to its last.
void play_game(engine::Side side, const std::string& address) {
  actors::FrameSocket referee = connect(side, address);
  referee.send(bologna::name_message("instant"));
  engine::Rng rng(std::random_device{}());
  std::chrono::steady_clock::time_point start;
  for (int plies = 0; !referee.has_ended();) {
    const auto message = referee.receive(-1);
    if (!message) continue;
    if (plies == 0) start = std::chrono::steady_clock::now();
    const auto [position, status] = bologna::read_state(*message);
    if (status != engine::Status::active) {
      std::cout << plies << ' ' << std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count()
                << '\n';
      return;
    }
    ++plies;
    if (position.side_to_move != side) continue;
    const engine::MoveList moves = generate_moves(position);
    referee.send(bologna::move_message(moves.empty() ? engine::Move{} : rng.pick(moves), side));
  }
}

}  // namespace

int main(int argc, char** argv) {
  try {
    if (argc != 4) throw std::invalid_argument("give ROLE SECONDS ADDRESS");
    play_game(engine::bologna::parse_role(argv[1]).value(), argv[3]);
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
