#include "actors/runtime/diagnostics.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <memory>

namespace hnefatafl::actors {
namespace {

spdlog::level::level_enum level_of(Severity severity) {
  using namespace spdlog::level;
  return std::array{debug, info, warn, err, off}.at(static_cast<std::size_t>(severity));
}

spdlog::logger& logger() {
  static spdlog::logger shared = [] {
    spdlog::logger made("hnefatafl", std::make_shared<spdlog::sinks::stderr_sink_mt>());
    made.set_pattern("%Y-%m-%dT%H:%M:%S.%eZ [%l] %v", spdlog::pattern_time_type::utc);
    made.set_level(level_of(Severity::warning));
    return made;
  }();
  return shared;
}

}  // namespace

void set_lowest_severity(Severity severity) { logger().set_level(level_of(severity)); }

bool is_reported(Severity severity) { return logger().should_log(level_of(severity)); }

void report(Severity severity, std::string_view message) { logger().log(level_of(severity), message); }

}  // namespace hnefatafl::actors
