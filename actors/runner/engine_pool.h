#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>

#include "actors/runner/bologna_bot.h"
#include "actors/runner/built_in.h"
#include "actors/runner/uci_engine.h"

namespace hnefatafl::actors {

struct NamedEngine {
  std::string name;
  EngineSetup setup;
  std::string advice{};  ///< Added to the message if it does not start.
};

/// The engines that this process can play with, and their idle child processes, kept for reuse. Thread-safe.
class EnginePool {
 public:
  enum class Use { new_game, one_move };

  EnginePool(std::vector<NamedEngine> engines, const Latch& interrupt);

  /// This and `take` throw `std::runtime_error` for a name that it does not have.
  const EngineSetup& setup_of(const std::string& name) const { return named(name).setup; }

  /// A UCI engine's process that is ready for that use. Throws `EngineFailure` if a fresh one fails to get ready, and
  /// `std::runtime_error` if none starts in a few tries. The engine's own options win over those given here.
  std::unique_ptr<UciEngine> take(const std::string& name, Use use, engine::Variant variant,
                                  const std::vector<EngineOption>& options = {});
  void put_back(const std::string& name, std::unique_ptr<UciEngine> process);

  /// Starts one process of each engine, or throws.
  std::vector<EngineIdentity> try_out();

  /// The same for a machine that is to play no game, and so may lack an engine. Such a one is left out.
  std::vector<EngineIdentity> identify_those_here() const;

 private:
  const NamedEngine& named(const std::string& name) const;
  EngineIdentity identify(const NamedEngine& named, std::unique_ptr<UciEngine>& process) const;
  std::unique_ptr<UciEngine> start(const std::string& name, int tries,
                                   const std::vector<EngineOption>& options = {}) const;

  std::vector<NamedEngine> engines_;
  const Latch& interrupt_;
  std::mutex mutex_;
  std::multimap<std::string, std::unique_ptr<UciEngine>> idle_;
};

}  // namespace hnefatafl::actors
