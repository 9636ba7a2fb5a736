#include "actors/runtime/diagnostics.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <memory>

namespace hnefatafl::actors {
namespace {

void report(spdlog::level::level_enum level, std::string_view message) {
  static spdlog::logger logger("hnefatafl", std::make_shared<spdlog::sinks::stderr_sink_mt>());
  logger.log(level, message);
}

}  // namespace

void report_fault(std::string_view message) { report(spdlog::level::err, message); }

void report_recovery(std::string_view message) { report(spdlog::level::info, message); }

}  // namespace hnefatafl::actors
