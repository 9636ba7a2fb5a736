add_library(hnefatafl_actors
  director.cpp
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
  runtime/memory_gauge.cpp
  runtime/runtime.cpp
  runtime/thread_pool.cpp
  supervisor.cpp
  system.cpp
  tables/built_in.cpp
  tables/coordinator.cpp
  tables/network.cpp
  tables/stable.cpp
  tables/tables.cpp
  tables/worker.cpp
)
target_link_libraries(hnefatafl_actors
  PUBLIC hnefatafl_events PkgConfig::prometheus
  PRIVATE ${CAF_IO_LIBRARY} ${CAF_CORE_LIBRARY} spdlog::spdlog
)
