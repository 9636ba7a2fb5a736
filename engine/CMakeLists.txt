include(util/embed.cmake)

add_library(hnefatafl_engine
  bologna/protocol.cpp
  book/book.cpp
  book/book_maker.cpp
  book/opening_id.cpp
  eval/network.cpp
  eval/weights.cpp
  match/bradley_terry.cpp
  match/elo.cpp
  match/elo_estimate.cpp
  match/pairing.cpp
  match/pentanomial.cpp
  match/rating_fit.cpp
  match/sprt.cpp
  rules/epd.cpp
  rules/fen.cpp
  rules/legality.cpp
  rules/move.cpp
  rules/perft.cpp
  search/analysis.cpp
  search/assessment.cpp
  search/go_limits.cpp
  search/level.cpp
  search/multi_pv.cpp
  search/search.cpp
  search/search_thread.cpp
  search/turning_point.cpp
  training/fit.cpp
  training/self_play.cpp
  training/training.cpp
  uci/answer.cpp
  uci/command.cpp
  uci/line_buffer.cpp
  uci/option.cpp
  util/ascii.cpp
  util/cpu.cpp
)
embed_folder(hnefatafl_engine hnefatafl::engine embedded_books ${CMAKE_CURRENT_SOURCE_DIR}/book/openings *.txt)
embed_folder(hnefatafl_engine hnefatafl::engine embedded_weights ${CMAKE_CURRENT_SOURCE_DIR}/eval/weights *.txt)

# Without fused multiply-adds, every processor trains the same weights. The other two let those loops use vectors.
target_compile_options(hnefatafl_engine PRIVATE -ffp-contract=off -fno-math-errno -fno-trapping-math)
if(HNEFATAFL_SANITIZE AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # Guarding the scope of each passing bitboard would more than double the time to compile it.
  target_compile_options(hnefatafl_engine PRIVATE -fno-sanitize-address-use-after-scope)
endif()
# The Python module links it too. With its symbols hidden, code for a shared library is as fast as a program's.
set_target_properties(hnefatafl_engine PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
target_include_directories(hnefatafl_engine PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(hnefatafl_engine PUBLIC fmt::fmt Threads::Threads)
