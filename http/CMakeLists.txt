add_library(hnefatafl_http
  api/admission.cpp
  api/authentication.cpp
  api/backend.cpp
  api/call.cpp
  api/field.cpp
  api/inputs.cpp
  api/waiting_room.cpp
  error.cpp
  front_end.cpp
  routes/accounts.cpp
  routes/analysis.cpp
  routes/docs_page.cpp
  routes/events.cpp
  routes/games.cpp
  routes/monitoring.cpp
  routes/move_inputs.cpp
  routes/openapi.cpp
  routes/position.cpp
  routes/queue.cpp
  routes/ratings.cpp
  routes/replay.cpp
  routes/table.cpp
  routes/tournaments.cpp
  routes/turns.cpp
  transport/address.cpp
  transport/connection.cpp
  transport/event_loop.cpp
  transport/exchange.cpp
  transport/framer.cpp
  transport/listener.cpp
  transport/router.cpp
  transport/server.cpp
  views/analysis_view.cpp
  views/game_view.cpp
  views/replay_view.cpp
  views/tournament_shape.cpp
  views/tournament_view.cpp
  web_app.cpp
)
embed_folder(hnefatafl_http hnefatafl::http web_files ${CMAKE_CURRENT_SOURCE_DIR}/web *.css *.html *.js *.svg)
target_compile_definitions(hnefatafl_http PRIVATE HNEFATAFL_VERSION="${PROJECT_VERSION}")
target_link_libraries(hnefatafl_http
  PUBLIC hnefatafl_actors
  PRIVATE PkgConfig::pistache ${HTTP_PARSER_LIBRARY}
)
