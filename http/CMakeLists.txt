add_library(hnefatafl_http
  api/authentication.cpp
  api/backend.cpp
  api/call.cpp
  api/field.cpp
  api/inputs.cpp
  api/json_body.cpp
  api/waiting_room.cpp
  error.cpp
  front_end.cpp
  routes/accounts.cpp
  routes/docs_page.cpp
  routes/game_view.cpp
  routes/games.cpp
  routes/openapi.cpp
  routes/queue.cpp
  routes/ratings.cpp
  routes/table.cpp
  transport/connection.cpp
  transport/event_loop.cpp
  transport/exchange.cpp
  transport/framer.cpp
  transport/listener.cpp
  transport/router.cpp
  transport/server.cpp
)
target_compile_definitions(hnefatafl_http PRIVATE HNEFATAFL_VERSION="${PROJECT_VERSION}")
target_link_libraries(hnefatafl_http
  PUBLIC hnefatafl_actors PkgConfig::rapidjson
  PRIVATE PkgConfig::pistache ${HTTP_PARSER_LIBRARY}
)
