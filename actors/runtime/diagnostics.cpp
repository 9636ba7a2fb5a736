#include "actors/runtime/diagnostics.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <memory>

namespace hnefatafl::actors {

void report_fault(std::string_view message) {
  static spdlog::logger logger("hnefatafl", std::make_shared<spdlog::sinks::stderr_sink_mt>());
  logger.log(spdlog::level::err, message);
}

}  // namespace hnefatafl::actors
