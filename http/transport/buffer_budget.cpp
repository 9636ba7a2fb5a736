#include "http/transport/buffer_budget.h"

#include <algorithm>
#include <utility>

namespace hnefatafl::http {

std::vector<Connection*> BufferBudget::hold(actors::Lane client, Connection* connection, std::size_t bytes,
                                            bool has_unread_reply) {
  Share& share = shares_[client];
  Holding& holding = share.connections[connection];
  ++calls_;
  if (has_unread_reply != (holding.unread_since > 0)) holding.unread_since = has_unread_reply ? calls_ : 0;
  const std::size_t before = std::exchange(holding.bytes, bytes);
  share.bytes += bytes - before;
  held_ += bytes - before;
  if (bytes <= before) return {};
  const std::size_t total = total_(held_);
  if (share.bytes > total / 4 && share.connections.size() > 1) return make_room(share, total / 4, connection);
  if (held_ <= total) return {};
  const auto largest = std::ranges::max_element(shares_, {}, [](const auto& entry) { return entry.second.bytes; });
  std::vector<Connection*> shed;
  shed.reserve(largest->second.connections.size());
  for (const auto& [each, its_holding] : largest->second.connections) shed.push_back(each);
  return shed;
}

// The oldest go first, since clients without a key share an address, and one who does not read must not crowd out the
// rest.
std::vector<Connection*> BufferBudget::make_room(const Share& share, std::size_t most, Connection* newest) {
  std::vector<std::pair<std::uint64_t, Connection*>> unread;
  for (const auto& [connection, holding] : share.connections) {
    if (holding.unread_since > 0 && connection != newest) unread.emplace_back(holding.unread_since, connection);
  }
  if (unread.empty()) return {newest};
  std::ranges::sort(unread);
  std::vector<Connection*> shed;
  std::size_t left = share.bytes;
  for (auto next = unread.begin(); next != unread.end() && left > most; ++next)
    left -= share.connections.at(shed.emplace_back(next->second)).bytes;
  if (left > most && shed.size() + 1 < share.connections.size()) shed.push_back(newest);
  return shed;
}

void BufferBudget::release(actors::Lane client, Connection* connection) {
  Share& share = shares_.at(client);
  const std::size_t bytes = share.connections.extract(connection).mapped().bytes;
  share.bytes -= bytes;
  held_ -= bytes;
  if (share.connections.empty()) shares_.erase(client);
}

}  // namespace hnefatafl::http
