add_executable(hnefatafl command_line.cpp main.cpp perft.cpp serve.cpp)
target_link_libraries(hnefatafl PRIVATE hnefatafl_http CLI11::CLI11)
set_target_properties(hnefatafl PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
