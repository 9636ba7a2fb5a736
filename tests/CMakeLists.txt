find_package(Catch2 REQUIRED)
find_package(rapidcheck REQUIRED)
include(Catch)

# What the tests and the benchmarks share.
add_library(hnefatafl_test_support
  support/client.cpp
  support/json.cpp
  support/played_log.cpp
  support/process.cpp
  support/simulated_ladder.cpp
  support/simulated_results.cpp
  support/simulation.cpp
  support/socket.cpp
  support/stored_log.cpp
)
set_source_files_properties(support/process.cpp PROPERTIES COMPILE_DEFINITIONS HNEFATAFL_BINARY="$<TARGET_FILE:hnefatafl>")
target_link_libraries(hnefatafl_test_support PUBLIC hnefatafl_actors PRIVATE ${CAF_CORE_LIBRARY})
add_dependencies(hnefatafl_test_support hnefatafl)

foreach(name intervals journal ladder speed strength)
  add_executable(${name}_bench bench/${name}.cpp)
  target_link_libraries(${name}_bench PRIVATE hnefatafl_test_support)
endforeach()

add_executable(bare_server bench/load/bare_server.cpp)
target_link_libraries(bare_server PRIVATE PkgConfig::pistache Threads::Threads)
add_executable(instant_engine bench/load/instant_engine.cpp)
target_link_libraries(instant_engine PRIVATE hnefatafl_engine)
add_executable(instant_bologna_bot bench/load/instant_bologna_bot.cpp)
target_link_libraries(instant_bologna_bot PRIVATE hnefatafl_actors)
add_executable(load_bench
  bench/load/bologna.cpp
  bench/load/ladder.cpp
  bench/load/long_logs.cpp
  bench/load/main.cpp
  bench/load/report.cpp
  bench/load/server.cpp
  bench/load/tournament.cpp
  bench/load/traffic.cpp
)
target_link_libraries(load_bench PRIVATE hnefatafl_test_support)
target_compile_definitions(load_bench PRIVATE
  BARE_SERVER="$<TARGET_FILE:bare_server>" INSTANT_ENGINE="$<TARGET_FILE:instant_engine>"
  INSTANT_BOLOGNA_BOT="$<TARGET_FILE:instant_bologna_bot>")
add_dependencies(load_bench bare_server instant_bologna_bot instant_engine)

add_executable(fairness_bench
  bench/fairness/bystander.cpp
  bench/fairness/loads.cpp
  bench/fairness/main.cpp
  bench/fairness/pauses.cpp
  bench/load/traffic.cpp
)
target_link_libraries(fairness_bench PRIVATE hnefatafl_test_support)
target_compile_definitions(fairness_bench PRIVATE INSTANT_ENGINE="$<TARGET_FILE:instant_engine>")
add_dependencies(fairness_bench instant_engine)

add_executable(simulation
  simulation/clients.cpp
  simulation/disk.cpp
  simulation/ledger.cpp
  simulation/main.cpp
  simulation/network.cpp
  simulation/organiser.cpp
  simulation/world.cpp
)
target_link_libraries(simulation PRIVATE hnefatafl_test_support)
# Under the sanitizers a seed takes ten times as long.
add_test(NAME simulation COMMAND simulation --seeds $<IF:$<BOOL:${HNEFATAFL_SANITIZE}>,50,300>)

add_library(hnefatafl_fuzz_targets fuzz/notation.cpp fuzz/request.cpp fuzz/stored.cpp)
target_link_libraries(hnefatafl_fuzz_targets PRIVATE hnefatafl_http hnefatafl_test_support)
# Only the fuzz preset, which has Clang, can link it.
add_executable(fuzzer EXCLUDE_FROM_ALL fuzz/main.cpp)
target_link_libraries(fuzzer PRIVATE hnefatafl_fuzz_targets hnefatafl_engine -fsanitize=fuzzer)

add_executable(flawed_engine support/flawed_engine.cpp)
target_link_libraries(flawed_engine PRIVATE hnefatafl_engine)
target_compile_definitions(hnefatafl_test_support INTERFACE FLAWED_ENGINE="$<TARGET_FILE:flawed_engine>")
add_dependencies(hnefatafl_test_support flawed_engine)

add_executable(hnefatafl_tests
  actors/deadline_queue_test.cpp
  actors/house_test.cpp
  actors/ladder_test.cpp
  actors/recovery_test.cpp
  actors/standings_test.cpp
  actors/steering_test.cpp
  actors/thread_pool_test.cpp
  actors/timers_test.cpp
  actors/tournament_test.cpp
  actors/turn_clocks_test.cpp
  cli/archive_test.cpp
  cli/backup_test.cpp
  cli/bologna_test.cpp
  cli/bot_test.cpp
  cli/engine_test.cpp
  cli/export_test.cpp
  cli/interruptions_test.cpp
  cli/journal_test.cpp
  cli/operations_test.cpp
  cli/organiser_test.cpp
  cli/package_test.cpp
  cli/perft_test.cpp
  cli/replay_test.cpp
  cli/replica_test.cpp
  cli/report_test.cpp
  cli/review_test.cpp
  cli/selection_test.cpp
  cli/serve_test.cpp
  cli/tournament_test.cpp
  cli/variants_test.cpp
  cli/worker_test.cpp
  compatibility/flags_test.cpp
  compatibility/openapi_test.cpp
  compatibility/stored_data_test.cpp
  docs/examples_test.cpp
  engine/ashton_test.cpp
  engine/elo_test.cpp
  engine/match_test.cpp
  engine/notation_test.cpp
  engine/properties_test.cpp
  engine/reference_rules.cpp
  engine/search_test.cpp
  engine/training_test.cpp
  engine/uci_test.cpp
  engine/vectors_test.cpp
  events/accounts_test.cpp
  events/archive_test.cpp
  events/bologna_test.cpp
  events/formats_test.cpp
  events/game_test.cpp
  events/log_test.cpp
  events/opentafl_test.cpp
  events/queue_test.cpp
  events/ratings_test.cpp
  events/report_test.cpp
  events/round_trip_test.cpp
  events/side_clock_test.cpp
  events/timestamp_test.cpp
  fuzz/inputs_test.cpp
  http/accounts_test.cpp
  http/bad_input_test.cpp
  http/challenges_test.cpp
  http/contract_test.cpp
  http/games_test.cpp
  http/incidents_test.cpp
  http/journal_fault_test.cpp
  http/limits_test.cpp
  http/looking_back_test.cpp
  http/openapi_test.cpp
  http/organiser_test.cpp
  http/queue_test.cpp
  http/races_test.cpp
  http/tournaments_test.cpp
  http/transport_test.cpp
  http/variants_test.cpp
  http/web_test.cpp
  layering_test.cpp
  support/schema.cpp
  support/test_server.cpp
)
# The tests are too many for one unit, so each folder is one.
get_target_property(sources hnefatafl_tests SOURCES)
foreach(source IN LISTS sources)
  string(REGEX MATCH "^[a-z]+" folder ${source})
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
endforeach()
set_target_properties(hnefatafl_tests PROPERTIES UNITY_BUILD_MODE GROUP)
target_link_libraries(hnefatafl_tests
  PRIVATE hnefatafl_test_support hnefatafl_fuzz_targets hnefatafl_http Catch2::Catch2WithMain rapidcheck
)

# Tests name files from the project's root.
catch_discover_tests(hnefatafl_tests WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

file(GLOB web_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/web web/*_test.mjs)
list(TRANSFORM web_tests REPLACE "_test.mjs$" "")
foreach(name IN LISTS web_tests)
  add_test(NAME web/${name} COMMAND node tests/web/${name}_test.mjs WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(web/${name} PROPERTIES ENVIRONMENT HNEFATAFL_PROGRAM=$<TARGET_FILE:hnefatafl>)
endforeach()
