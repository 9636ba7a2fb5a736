#include "http/transport/address.h"

#include <arpa/inet.h>
#include <netinet/in.h>

#include <algorithm>
#include <array>

namespace hnefatafl::http {
namespace {

constexpr std::size_t kIpv4WithinIpv6 = 12;

std::string text_of(int family, const void* address) {
  std::array<char, INET6_ADDRSTRLEN> text{};
  return inet_ntop(family, address, text.data(), text.size());
}

const in_addr& ipv4_of(const sockaddr_storage& address) {
  return reinterpret_cast<const sockaddr_in&>(address).sin_addr;
}

const in6_addr& ipv6_of(const sockaddr_storage& address) {
  return reinterpret_cast<const sockaddr_in6&>(address).sin6_addr;
}

std::string network_of(in6_addr address) {
  if (IN6_IS_ADDR_V4MAPPED(&address)) return text_of(AF_INET, &address.s6_addr[kIpv4WithinIpv6]);
  std::fill_n(&address.s6_addr[8], 8, 0);
  return text_of(AF_INET6, &address) + "/64";
}

}  // namespace

std::string network_of(const sockaddr_storage& address) {
  return address.ss_family == AF_INET6 ? network_of(ipv6_of(address)) : text_of(AF_INET, &ipv4_of(address));
}

std::optional<std::string> network_of(std::string_view text) {
  const std::string terminated(text);
  if (in_addr address{}; inet_pton(AF_INET, terminated.c_str(), &address) == 1) return text_of(AF_INET, &address);
  if (in6_addr address{}; inet_pton(AF_INET6, terminated.c_str(), &address) == 1) return network_of(address);
  return std::nullopt;
}

bool is_loopback(const sockaddr_storage& address) {
  return (address.ss_family == AF_INET6 && IN6_IS_ADDR_LOOPBACK(&ipv6_of(address))) ||
         network_of(address).starts_with("127.");
}

}  // namespace hnefatafl::http
