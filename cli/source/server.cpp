#include "cli/source/server.h"

#include "cli/source/api_client.h"
#include "engine/util/ascii.h"
#include "events/formats/event_json.h"
#include "events/support/bad_record.h"
#include "http/limits.h"

namespace hnefatafl::cli {
namespace {

using events::BadRecord;
using events::GameId;
using events::JsonFields;
using events::Seq;

class ServerReader final : public events::LogReader {
 public:
  ServerReader(const std::string& url, std::optional<GameId> game) : LogReader(url), client_(url), game_(game) {
    locate_faults([this] {
      const JsonText reply = fetch(0, 1);
      log_id_ = JsonFields(reply.value).text("logId");
      head_ = JsonFields(reply.value).seq("head");
      Seq events = game_ ? 0 : head_;
      if (game_) each_event([&events](const JsonFields& /*event*/) { ++events; });
      begin({log_id_, events, game_});
    });
  }

 private:
  JsonText fetch(Seq after, int limit) {
    http::Pairs query{{"after", std::to_string(after)}, {"limit", std::to_string(limit)}};
    if (game_) query.emplace_back("gameId", std::to_string(number_of(*game_)));
    return client_.get_patiently("Events", query);
  }

  void each_event(const std::function<void(const JsonFields&)>& visit) {
    for (Seq after = 0; after < head_;) {
      const JsonText reply = fetch(after, http::kLargestPage);
      const JsonFields page(reply.value);
      if (page.text("logId") != log_id_) throw BadRecord("the server has started a new log meanwhile");
      for (const JsonFields& event : page.objects("events")) {
        if (event.seq("seq") <= head_) visit(event);
      }
      const Seq next = page.seq("next");
      if (next <= std::exchange(after, next)) return;
    }
  }

  void produce(const events::EventVisitor& admit) override {
    each_event([&](const JsonFields& event) { admit(read_event(event, validator())); });
  }

  ApiClient client_;
  std::optional<GameId> game_;
  std::string log_id_;
  Seq head_ = 0;
};

}  // namespace

bool is_url(std::string_view source) {
  const std::string lower = engine::to_lower(engine::trim(source));
  return lower.starts_with("http://") || lower.starts_with("https://");
}

std::unique_ptr<events::LogReader> open_server(const std::string& url, std::optional<GameId> game) {
  return std::make_unique<ServerReader>(url, game);
}

}  // namespace hnefatafl::cli
