add_executable(hnefatafl
  book.cpp
  command_line.cpp
  display/board_text.cpp
  display/game_table.cpp
  display/game_text.cpp
  display/stepper.cpp
  display/terminal.cpp
  engine.cpp
  export.cpp
  import.cpp
  key.cpp
  main.cpp
  output.cpp
  perft.cpp
  replay.cpp
  review/judgement_view.cpp
  review/retrial.cpp
  review/retrial_view.cpp
  serve.cpp
  source/api_client.cpp
  source/server.cpp
  source/source.cpp
  storage.cpp
  train.cpp
  verify.cpp
)
set_source_files_properties(engine.cpp PROPERTIES COMPILE_DEFINITIONS HNEFATAFL_VERSION="${PROJECT_VERSION}")
target_link_libraries(hnefatafl PRIVATE hnefatafl_http CLI11::CLI11 CURL::libcurl)
set_target_properties(hnefatafl PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
