#include "cli/source/server.h"

#include <algorithm>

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

class ServerGames final : public SelectedGames {
 public:
  ServerGames(const std::string& url, const GameSelection& selection) : url_(url), client_(url) {
    name_faults([&] {
      log_id_ = client_.get_patiently("Events", {{"limit", "1"}}).fields().text("logId");
      list(selection);
      if (selection.player) player = validator_.player_named(*selection.player);
    });
    keep_newest(selection);
  }

  const std::string& log_id() const override { return log_id_; }
  const events::Accounts& accounts() const override { return validator_.state().accounts; }
  const events::Tournaments& tournaments() const override { return validator_.state().tournaments; }

  void each(const Visitor& visit) override {
    for (const GameId id : ids) {
      std::vector<events::Recorded> events;
      name_faults([&] { events = fetch_events(id); });
      visit(events);
    }
  }

 private:
  static constexpr std::size_t kPageSize = http::kLargestPage;

  void name_faults(const std::function<void()>& step) const {
    try {
      step();
    } catch (const BadRecord& fault) {
      throw events::SourceError(fmt::format("{}: {}", url_, fault.what()));
    }
  }

  void list(GameSelection rest) {
    const std::size_t limit = std::min(rest.limit.value_or(kPageSize) + 1, kPageSize);
    while (!rest.is_past_limit(ids.size())) {
      const JsonText reply = fetch_games(client_, rest, limit);
      const std::vector<JsonFields> games = reply.fields().objects("games");
      for (const JsonFields& game : games) {
        const GameId id = ids.emplace_back(GameId{game.count("gameId", 1)});
        if (rest.filter.before && id >= *rest.filter.before) throw BadRecord("its games are out of order");
        rest.filter.before = id;
        for (const std::string_view side : engine::kSideNames) validator_.player_named(game.text(side));
      }
      if (games.size() < limit) return;
    }
  }

  std::vector<events::Recorded> fetch_events(GameId id) {
    std::vector<events::Recorded> events;
    const auto keep = [&events](const events::Recorded& recorded) { events.push_back(recorded); };
    for (bool has_more = true; has_more;) {
      const JsonText reply =
          client_.get_patiently("Events", {{"gameId", std::to_string(number_of(id))},
                                           {"after", std::to_string(events.empty() ? 0 : events.back().seq)},
                                           {"limit", std::to_string(kPageSize)}});
      if (reply.fields().text("logId") != log_id_) throw BadRecord("the server has started a new log meanwhile");
      const std::vector<JsonFields> page = reply.fields().objects("events");
      for (const JsonFields& event : page) validator_.admit(read_event(event, validator_), keep);
      has_more = page.size() == kPageSize;
    }
    if (events.empty()) throw BadRecord("it has no events of game {}", number_of(id));
    return events;
  }

  std::string url_;
  ApiClient client_;
  std::string log_id_;
  events::LogValidator validator_ = events::LogValidator::of_selection();
};

}  // namespace

bool is_url(std::string_view source) {
  const std::string lower = engine::to_lower(engine::trim(source));
  return lower.starts_with("http://") || lower.starts_with("https://");
}

std::unique_ptr<events::LogReader> open_server(const std::string& url, std::optional<GameId> game) {
  return std::make_unique<ServerReader>(url, game);
}

JsonText fetch_games(ApiClient& client, const GameSelection& selection, std::size_t limit) {
  http::Pairs query = selection.query();
  query.emplace_back("limit", std::to_string(limit));
  JsonText reply = client.get_patiently("Games", query);
  // A server that has no startedAt passes over these filters without a word.
  const events::GameFilter& filter = selection.filter;
  const std::vector<JsonFields> games = reply.fields().objects("games");
  if ((filter.side || filter.asks_about_start()) && !games.empty() && !games.front().has("startedAt"))
    throw BadRecord("the server is too old for --side, --opening, --since and --until; filter an export of it instead");
  return reply;
}

std::unique_ptr<SelectedGames> select_games_of_server(const std::string& url, const GameSelection& selection) {
  return std::make_unique<ServerGames>(url, selection);
}

}  // namespace hnefatafl::cli
