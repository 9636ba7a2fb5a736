add_library(hnefatafl_engine
  ascii.cpp
  elo.cpp
  rules/fen.cpp
  rules/legality.cpp
  rules/move.cpp
  rules/perft.cpp
  search/evaluate.cpp
  search/search.cpp
)
target_include_directories(hnefatafl_engine PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(hnefatafl_engine PUBLIC fmt::fmt Threads::Threads)
