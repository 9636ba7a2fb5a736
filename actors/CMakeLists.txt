add_library(hnefatafl_actors
  game_actor.cpp
  game_supervisor.cpp
  house_player.cpp
  matchmaker.cpp
  process/child_process.cpp
  process/uci_engine.cpp
  rating_board.cpp
  registrar.cpp
  runtime/diagnostics.cpp
  runtime/journal_writer.cpp
  runtime/runtime.cpp
  runtime/thread_pool.cpp
  supervisor.cpp
  system.cpp
)
target_link_libraries(hnefatafl_actors PUBLIC hnefatafl_events PRIVATE ${CAF_CORE_LIBRARY} spdlog::spdlog)
