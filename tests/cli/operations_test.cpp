// What an organiser relies on: settings, logs, metrics and the proxy.

#include <csignal>

#include "tests/support/test_server.h"
#include "tests/support/workbench.h"

namespace hnefatafl::test {

TEST_CASE_METHOD(Workbench, "the program and the API name the same version") {
  const std::string version = Client(serve("").port).get("openapi.json")["info"]["version"].text();
  CHECK(output_of("hnefatafl --version") == "hnefatafl " + version + "\n");
}

TEST_CASE_METHOD(Workbench, "a variable stands for a flag of serve, and the flag wins") {
  ServerProcess server("--max-waiting 3", fmt::format(R"(cd '{}'
      export HNEFATAFL_DATA=$'data\r' HNEFATAFL_PORT=x HNEFATAFL_LOG_LEVEL=' Info' HNEFATAFL_BEHIND_PROXY=Yes
      export HNEFATAFL_HOST= HNEFATAFL_MAX_WAITING=x HNEFATAFL_REGISTRATION_CODE=yule)",
                                                      path()));
  CHECK(Client(server.port, std::string(kKeyOfAstrid)).get("Me")["displayName"].text() == "Astrid");
  CHECK_THAT(server.errors(), contains("[info]") && contains("rate limit: 10000; registration: by code"));

  check_fails("HNEFATAFL_RATE_LIMIT=many hnefatafl serve", "HNEFATAFL_RATE_LIMIT: 'many' is not a number", 2);
  check_fails("HNEFATAFL_BEHIND_PROXY=maybe hnefatafl serve", "HNEFATAFL_BEHIND_PROXY: 'maybe' is not one of", 2);
  CHECK_THAT(output_of("HNEFATAFL_PORT=x hnefatafl perft 1"), contains("nodes 72"));

  const std::string bot =
      "HOME=$PWD hnefatafl bot --name Bot --engine random --level 1 --games 1 --server " + server.url;
  check_fails(bot, "--registration-code: This server is private");
  output_of("HNEFATAFL_REGISTRATION_CODE=yule " + bot);
}

TEST_CASE("the rate limit follows the address that the server is bound to") {
  for (const auto& [options, limit] : std::map<std::string, std::string>{
           {"--host localhost", "off"}, {"--host 0.0.0.0", "10000"}, {"--host 0.0.0.0 --rate-limit OFF", "off"}}) {
    CHECK_THAT(ServerProcess(options + " --log-level info").errors(), contains("rate limit: " + limit));
  }
}

TEST_CASE_METHOD(Workbench, "reading a server's log waits out its rate limit") {
  const ServerProcess server = serve("--data data --rate-limit 1");
  CHECK(output_of("hnefatafl verify " + server.url) == output_of("hnefatafl verify data"));
}

TEST_CASE_METHOD(Workbench, "the memory limit takes a size, and goes by the real memory") {
  for (const char* size : {"2XB", "0", "-1G", "G", "5T", "8589934592"})
    check_fails(fmt::format("hnefatafl serve --max-memory={}", size), "is not a size from 1M to 4T", 2);
  for (const char* size : {"off", "4096", "' 3.5 gib'", "1TB"})
    Client::registered(serve(fmt::format("--max-memory {}", size)).port, "Early");

  const ServerProcess server = serve("--data data --max-memory 1024k");
  CHECK_THAT(server.errors(), contains("[warning] memory has reached 1 MiB"));
  CHECK(Client(server.port).post("Register?displayName=Late").verdict() == "503 unavailable");
  ok(Client(server.port, std::string(kKeyOfAstrid)).post("Resign"));
}

TEST_CASE_METHOD(Workbench, "a replaced key stays replaced after a crash, and only one of a race wins") {
  std::vector<HttpReply> replies(8);
  {
    const ServerProcess server = serve();
    at_once(replies.size(),
            [&](std::size_t i) { replies[i] = Client(server.port, std::string(kKeyOfAstrid)).post("ReplaceKey"); });
  }
  CHECK(std::erase_if(replies, [](const HttpReply& reply) { return reply.status == 401; }) == 7);
  const ServerProcess server = serve();
  CHECK(Client(server.port, std::string(kKeyOfAstrid)).get("Me").status == 401);
  CHECK(Client(server.port, replies.at(0)["apiKey"].text()).get("Me")["displayName"].text() == "Astrid");
}

TEST_CASE("the log names each request at the debug level, and never a key or a code") {
  ServerProcess server("--log-level debug --registration-code secret-code");
  Client visitor(server.port);
  const std::string key = ok(visitor.post("Register?displayName=Astrid&registrationCode=secret-code"))["apiKey"].text();
  ok(visitor.post("Login?apiKey=" + key));
  visitor.get("Me/" + key);
  visitor.get("Games?limit=" + key, "Cookie: hnefatafl_key=" + key + "\r\n");
  const std::string second_key = ok(Client(server.port, key).post("ReplaceKey"))["apiKey"].text();
  server.signal(SIGTERM);
  const std::string log = server.wait().err;
  CHECK_THAT(log, contains("[debug] 127.0.0.1 POST Login 200 ") && contains("other other 404") &&
                      contains(R"~([info] "Astrid" (player 6) has a new key)~") &&
                      contains("[info] stopping on SIGTERM"));
  CHECK_THAT(log, !contains(key) && !contains(second_key) && !contains("secret-code"));
}

TEST_CASE_METHOD(Workbench, "/metrics counts what has happened, and passes promtool") {
  const auto check_format = [this](const ServerProcess& server) {
    CHECK(output_of(fmt::format("curl -fsS {}/metrics | promtool check metrics 2>&1", server.url)).empty());
  };
  check_format(serve(""));
  const ServerProcess server = serve("--data fresh");
  Match match(server.port);
  ok(match.attackers.move("e2d2"));
  for (int i = 0; i < 2; ++i) match.attackers.move("d2e2");
  ok(Client::registered(server.port, "Third").post("Queue"));
  ok(match.attackers.get("Game?wait=0.6"));
  Socket broken(server.port);
  broken.send("not HTTP\r\n");
  broken.receive();
  check_format(server);

  const auto value_of = [&](const std::string& sample) { return metric(server.port, "hnefatafl_" + sample); };
  CHECK(value_of(R"(http_requests_total{method="POST",route="Move",status="200"})") == 1);
  CHECK(value_of(R"(http_requests_total{method="POST",route="Move",status="409"})") == 2);
  CHECK(value_of(R"(http_requests_total{method="other",route="other",status="400"})") == 1);
  CHECK(value_of(R"(http_request_duration_seconds_count{method="POST",route="Move"})") == 3);
  CHECK(value_of(R"(http_request_duration_seconds_sum{method="GET",route="Game"})") < 0.6);
  CHECK(value_of("active_games") == 1);
  CHECK(value_of("queue_length") == 1);
  CHECK(value_of("events_total") == 15);
  CHECK(value_of("journal_commit_duration_seconds_count") >= 10);
  eventually([&] { return value_of(R"(subscriber_lag_events{subscriber="rating_board"})") == 0; });
  CHECK(metric(server.port, "process_resident_memory_bytes") == Approx(server.resident_bytes()).epsilon(0.2));
}

TEST_CASE_METHOD(Workbench, "the manual's nginx site serves the API and the web app over TLS") {
  const ServerProcess server = serve("--behind-proxy --log-level debug --house-wait 0");
  write("nginx.conf", R"(daemon off; master_process off; pid nginx.pid; error_log stderr; events {}
      http { access_log off; client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .;
             scgi_temp_path .; include site.conf; })");
  write("example.conf", read_file("docs/examples/nginx.conf"));
  output_of(fmt::format(R"(openssl req -x509 -newkey ed25519 -nodes -days 1 -subj /CN=tafl.example.org \
        -addext subjectAltName=DNS:tafl.example.org -keyout privkey.pem -out fullchain.pem
      sed "s|:8080|:{}|; s|listen 443|listen unix:$PWD/tls|; /listen .::/d; s|/etc/.*/|$PWD/|" example.conf > site.conf)",
                        server.port));
  const Process proxy(fmt::format("exec nginx -e stderr -p '{}' -c nginx.conf", path()));
  const auto refused = contains("[emerg]");
  eventually([&] { return std::filesystem::exists(path("tls")) || refused.match(proxy.errors()); });
  REQUIRE_THAT(proxy.errors(), !refused);

  const auto curl = [this](std::string_view rest) {
    return output_of(
        fmt::format("curl -sS --unix-socket tls --cacert fullchain.pem -b jar -c jar "
                    "-H 'Origin: https://tafl.example.org' https://tafl.example.org/{}",
                    rest));
  };
  CHECK_THAT(curl(""), contains("<!doctype html>"));
  CHECK_THAT(curl(R"(api/Hnefatafl/Register -i -d '{"displayName":"Astrid"}')"), contains("SameSite=Strict; Secure"));
  curl(R"(api/Hnefatafl/Queue -d '{"level":1,"wantSide":"attackers"}')");
  CHECK(Json(curl(R"(api/Hnefatafl/Move -d '{"move":"e2d2","wait":30}')"))["totalMoves"].integer() == 2);
  for (const char* path : {"metrics", "METRICS/", "%6detrics"}) CHECK_THAT(curl(path), contains("403 Forbidden"));
}

}  // namespace hnefatafl::test
