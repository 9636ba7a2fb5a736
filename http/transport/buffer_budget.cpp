#include "http/transport/buffer_budget.h"

#include <algorithm>
#include <utility>

namespace hnefatafl::http {

std::vector<Connection*> BufferBudget::hold(actors::Lane client, Connection* connection, std::size_t bytes) {
  Share& share = shares_[client];
  const std::size_t before = std::exchange(share.connections[connection], bytes);
  share.bytes += bytes - before;
  held_ += bytes - before;
  if (bytes <= before) return {};
  if (share.bytes > most_ / 4 && share.connections.size() > 1) return {connection};
  if (held_ <= most_) return {};
  const auto largest = std::ranges::max_element(shares_, {}, [](const auto& entry) { return entry.second.bytes; });
  std::vector<Connection*> shed;
  shed.reserve(largest->second.connections.size());
  for (const auto& [each, its_bytes] : largest->second.connections) shed.push_back(each);
  return shed;
}

void BufferBudget::release(actors::Lane client, Connection* connection) {
  Share& share = shares_.at(client);
  const std::size_t bytes = share.connections.extract(connection).mapped();
  share.bytes -= bytes;
  held_ -= bytes;
  if (share.connections.empty()) shares_.erase(client);
}

}  // namespace hnefatafl::http
