add_library(hnefatafl_events
  aggregates/accounts.cpp
  aggregates/game.cpp
  aggregates/queue.cpp
  aggregates/ratings.cpp
  keyring.cpp
  log/event_store.cpp
  log/follower.cpp
  log/log.cpp
  unicode.cpp
)
target_link_libraries(hnefatafl_events PUBLIC hnefatafl_engine PRIVATE PkgConfig::sodium PkgConfig::utf8proc)
