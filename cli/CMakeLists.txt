add_executable(hnefatafl
  command_line.cpp
  display/board_text.cpp
  display/game_table.cpp
  display/game_text.cpp
  display/stepper.cpp
  display/terminal.cpp
  export.cpp
  import.cpp
  key.cpp
  main.cpp
  output.cpp
  perft.cpp
  replay.cpp
  serve.cpp
  source/api_client.cpp
  source/server.cpp
  source/source.cpp
  storage.cpp
  verify.cpp
)
target_link_libraries(hnefatafl PRIVATE hnefatafl_http CLI11::CLI11 CURL::libcurl)
set_target_properties(hnefatafl PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
