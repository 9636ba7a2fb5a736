#pragma once

#include <prometheus/histogram.h>

#include <cstdint>
#include <map>

#include "http/transport/exchange.h"

namespace hnefatafl::http {

/// How often each route has been answered, and how quickly.
struct RouteMetrics {
  std::map<int, std::uint64_t> replies_by_status;
  prometheus::Histogram seconds{{0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.5, 2.5}};
};

using RequestMetrics = std::map<RouteLabel, RouteMetrics>;

}  // namespace hnefatafl::http
