#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

namespace hnefatafl::events {

/// Ids count from 1.
enum class PlayerId : std::uint32_t {};
enum class GameId : std::uint32_t {};
enum class TournamentId : std::uint32_t {};
enum class ChallengeId : std::uint32_t {};

constexpr std::uint32_t number_of(PlayerId id) { return static_cast<std::uint32_t>(id); }
constexpr std::uint32_t number_of(GameId id) { return static_cast<std::uint32_t>(id); }
constexpr std::uint32_t number_of(TournamentId id) { return static_cast<std::uint32_t>(id); }
constexpr std::uint32_t number_of(ChallengeId id) { return static_cast<std::uint32_t>(id); }

template <class Id>
constexpr std::optional<std::uint32_t> number_of(std::optional<Id> id) {
  return id ? std::optional(number_of(*id)) : std::nullopt;
}

/// An event's place in the log, from 1 and without gaps. 0 stands before the first event.
using Seq = std::uint64_t;

/// A limit of the stored formats, so that a JSON number holds a seq exactly.
inline constexpr Seq kHighestSeq = (Seq{1} << 53) - 1;

inline constexpr Seq kEndOfLog = ~Seq{0};

/// Rises when the journal fails and when it recovers. A failure drops the uncommitted events and frees their numbers.
using Epoch = std::uint32_t;

/// A place in the log that may not be committed yet.
struct Mark {
  Seq seq = 0;
  Epoch epoch = 0;
};

using Millis = std::chrono::milliseconds;

/// A limit of the stored formats, about 34 years. A deadline so far ahead still fits a timer's nanoseconds.
inline constexpr Millis kLongestSpan{std::int64_t{1} << 40};

/// Reads as calendar time, but comes from a clock that never jumps.
using Instant = std::chrono::sys_time<Millis>;

}  // namespace hnefatafl::events
