// /healthz and /metrics.

#include <fmt/core.h>
#include <prometheus/text_serializer.h>

#include "actors/storage/journal_writer.h"
#include "http/api/call.h"
#include "http/json.h"
#include "http/routes/table.h"

namespace hnefatafl::http {
namespace {

using prometheus::ClientMetric;
using prometheus::MetricFamily;
using prometheus::MetricType;
using Labels = std::vector<ClientMetric::Label>;

void report_health(Call& call) {
  call.fetch(call.backend().environment().is_storage_healthy, [](Call& self, bool is_healthy) {
    const Backend& backend = self.backend();
    if (!is_healthy || backend.is_journal_failing()) {
      throw ApiError(ErrorCode::unavailable, backend.is_read_only() ? "The server cannot read its journal."
                                                                    : "The server cannot write to its journal.");
    }
    self.reply(json_object([&](JsonWriter& json) {
      json.field("status", "ok");
      json.field("takesNewGames", !backend.is_read_only() && !backend.environment().is_memory_full());
    }));
  });
}

/// A deep health check, along the path of a move: through the games' supervisor, then the commit of all that is
/// appended.
void check_health(Call& call) {
  if (const auto actor = call.backend().system().crash_loop())
    throw ApiError(ErrorCode::unavailable, fmt::format("The server is faulty: {} keeps dying.", *actor));
  call.ask<actors::MovesRequest>({}, [](Call& self, const auto& /*answer*/) {
    const events::Log& log = self.backend().environment().log;
    const events::Epoch epoch = log.epoch();
    self.when_settled({log.head(events::Head::appended), epoch}, report_health);
  });
}

template <class Number>
ClientMetric sample(Number value, Labels labels = {}) {
  ClientMetric metric;
  metric.label = std::move(labels);
  metric.counter.value = metric.gauge.value = static_cast<double>(value);
  return metric;
}

void add_request_metrics(std::vector<MetricFamily>& families, const RequestMetrics& routes) {
  MetricFamily replies{"hnefatafl_http_requests_total", "Requests answered.", MetricType::Counter, {}};
  MetricFamily times{"hnefatafl_http_request_duration_seconds",
                     "From a request's last byte to its reply, less the time that it asked to wait.",
                     MetricType::Histogram,
                     {}};
  for (const auto& [route, metrics] : routes) {
    const Labels labels{{"method", std::string(route.method)}, {"route", std::string(route.name)}};
    times.metric.emplace_back(metrics.seconds.Collect()).label = labels;
    for (const auto& [status, count] : metrics.replies_by_status)
      replies.metric.emplace_back(sample(count, labels)).label.push_back({"status", std::to_string(status)});
  }
  families.insert(families.end(), {replies, times});
}

void add_log_metrics(std::vector<MetricFamily>& families, const Backend& backend) {
  const events::Log& log = backend.environment().log;
  MetricFamily lags{"hnefatafl_subscriber_lag_events",
                    "Events that a follower of the log has yet to go through.",
                    MetricType::Gauge,
                    {}};
  auto by_name = log.lags();
  const events::Seq committed = log.head(events::Head::committed);
  by_name["journal"] = log.head(events::Head::appended) - committed;
  for (const auto& [name, lag] : by_name) lags.metric.push_back(sample(lag, {{"subscriber", std::string(name)}}));
  const actors::JournalWriter* writer = backend.journal_writer();
  const ClientMetric commits = writer != nullptr ? writer->commit_seconds().Collect() : ClientMetric{};
  families.insert(families.end(), {lags,
                                   {"hnefatafl_journal_commit_duration_seconds",
                                    "The time to write and sync one transaction.",
                                    MetricType::Histogram,
                                    {commits}}});
}

void show_metrics(Call& call) {
  const Backend& backend = call.backend();
  std::vector<MetricFamily> families;
  const auto add = [&families](std::string_view name, const char* help, auto value, Labels labels = {}) {
    const MetricType type = name.ends_with("_total") ? MetricType::Counter : MetricType::Gauge;
    families.push_back({std::string(name), help, type, {sample(value, std::move(labels))}});
  };
  add("hnefatafl_build_info", "Always 1.", 1, {{"version", HNEFATAFL_VERSION}});
  add("hnefatafl_active_games", "Games under way on this server.", backend.turns().games.size());
  add("hnefatafl_queue_length", "Players who wait for a game.", backend.queue().entries.size());
  add("hnefatafl_players", "Accounts, with the house's.", backend.accounts().players.size());
  add("hnefatafl_games_total", "Games begun in this log.", backend.catalog().games_started());
  add("hnefatafl_events_total", "Committed events in this log.", backend.cursor());
  add("hnefatafl_archived_events_total", "Those of them that have left memory.", backend.environment().log.base());
  add("hnefatafl_journal_failing", "1 while the journal cannot be written.", backend.is_journal_failing());
  add("hnefatafl_memory_full", "1 while the memory limit is reached.", backend.environment().is_memory_full());
  add("hnefatafl_actor_restarts_total", "Actors that have been replaced.", backend.system().restarts());
  add("hnefatafl_http_connections", "Open connections.", backend.server().connections());
  add("hnefatafl_http_waiting_requests", "Requests that are being held.", backend.waiting_room().size());
  add("hnefatafl_http_turned_away_total", "Connections refused for lack of descriptors.",
      backend.server().turned_away());
  add("hnefatafl_http_buffered_bytes", "Held in large requests and unsent replies.", backend.server().bytes_buffered());
  add("hnefatafl_http_shed_total", "Connections closed for holding too much.", backend.server().shed());
  add("process_resident_memory_bytes", "Resident memory.", backend.memory().resident_bytes());
  add_request_metrics(families, backend.request_metrics());
  add_log_metrics(families, backend);
  std::string page = prometheus::TextSerializer().Serialize(families);
  page.pop_back();  // Every reply gets a last line feed.
  call.reply_with_text(std::move(page), "text/plain; version=0.0.4");
}

Route monitoring_route(std::string_view name, void (*handle)(Call&)) {
  return {
      .method = Method::get, .name = name, .access = Access::monitoring, .about = "", .replies = {}, .handle = handle};
}

}  // namespace

const std::vector<Route>& monitoring_routes() {
  static const std::vector<Route> routes{monitoring_route("healthz", check_health),
                                         monitoring_route("metrics", show_metrics)};
  return routes;
}

}  // namespace hnefatafl::http
