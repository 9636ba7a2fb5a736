#include "events/queue/queue.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "engine/rules/fen.h"

namespace hnefatafl::events {
namespace {

using engine::Side;

Queue::Player& player_in(Queue& queue, PlayerId player) { return queue.players.at(number_of(player) - 1); }

Queue::Bucket bucket_of(const Queue& queue, const QueueJoined& wish) {
  return {queue.at(wish.player).kind, wish.opponent, wish.side, wish.variant};
}

void remove_entry(Queue& queue, Queue::Player& player) {
  const auto ticket = std::exchange(player.ticket, std::nullopt);
  if (ticket) queue.buckets.at(bucket_of(queue, queue.entries.extract(*ticket).mapped().wish)).erase(*ticket);
}

bool accepts(WantOpponent wanted, PlayerKind kind) {
  return wanted == WantOpponent::any || (wanted == WantOpponent::ai) == (kind == PlayerKind::ai);
}

bool fit(Queue::Bucket a, Queue::Bucket b) {
  return a.variant == b.variant && (a.side == WantSide::any || a.side != b.side) && accepts(a.opponent, b.kind) &&
         accepts(b.opponent, a.kind);
}

/// The ticket of the other player who fits and has waited longest, if any.
std::optional<Seq> first_fit(const Queue& queue, const QueueJoined& wish) {
  std::optional<Seq> best;
  for (const auto& [bucket, tickets] : queue.buckets) {
    if (!fit(bucket_of(queue, wish), bucket)) continue;
    const auto first =
        std::ranges::find_if(tickets, [&](Seq ticket) { return ticket != queue.at(wish.player).ticket; });
    if (first != tickets.end()) best = std::min(*first, best.value_or(*first));
  }
  return best;
}

GameStarted match(const Queue& queue, const QueueJoined& asker, const QueueJoined& other, const QueueContext& context) {
  Side side = context.lot;
  if (asker.side == WantSide::attackers || other.side == WantSide::defenders) side = Side::attackers;
  if (asker.side == WantSide::defenders || other.side == WantSide::attackers) side = Side::defenders;
  engine::BySide<Seat> seats;
  seats[side] = {asker.player, queue.at(asker.player).elos[asker.variant]};
  seats[opponent_of(side)] = {other.player, queue.at(other.player).elos[asker.variant]};
  return {.seats = seats,
          .origin = QueueOrigin{},
          .terms = {engine::start_position(asker.variant), {context.settings.move_timeout}}};
}

QueueJoined house_bot(const Queue& queue, int level) { return {queue.house.at(level)}; }

}  // namespace

const Queue::Entry* Queue::entry_of(PlayerId player) const {
  const auto ticket = at(player).ticket;
  return ticket ? &entries.at(*ticket) : nullptr;
}

std::optional<GameId> Queue::active_game_of(PlayerId player) const {
  const auto game = at(player).latest_game;
  return game && active_games.contains(*game) ? game : std::nullopt;
}

void evolve(Queue& queue, const Recorded& recorded) {
  on_event(
      recorded.event,
      [&](const PlayerRegistered& registered) {
        queue.players.push_back({registered.kind, registered.house_level.has_value()});
        if (registered.house_level) queue.house.emplace(*registered.house_level, registered.player);
      },
      [&](const PlayerBanned& ban) {
        Queue::Player& player = player_in(queue, ban.player);
        player.is_banned = ban.banned;
        if (ban.banned) remove_entry(queue, player);
      },
      [&](const QueueJoined& joined) {
        Queue::Player& player = player_in(queue, joined.player);
        if (player.is_banned) return;  // The ban is of another stream, so it can overtake a decision.
        remove_entry(queue, player);
        player.ticket = recorded.seq;
        player.matched = false;
        queue.entries.emplace(recorded.seq, Queue::Entry{joined, recorded.time});
        queue.buckets[bucket_of(queue, joined)].insert(recorded.seq);
      },
      [&](const QueueLeft& left) { remove_entry(queue, player_in(queue, left.player)); },
      [&](const GameStarted& started) {
        if (!is_from_queue(started.origin)) return;
        queue.active_games.insert(started.game);
        for (const Side side : engine::kSides) {
          Queue::Player& player = player_in(queue, started.seats[side].player);
          if (player.is_house) continue;
          remove_entry(queue, player);
          player.latest_game = started.game;
          player.matched = true;
        }
      },
      [&](const GameEnded& ended) { queue.active_games.erase(ended.game); });
  evolve_elos(queue.players, recorded.event);
}

std::optional<Instant> house_due(const Queue& queue, PlayerId player, const QueueSettings& settings) {
  const Queue::Entry* entry = queue.entry_of(player);
  if (entry == nullptr || !settings.house_wait || !accepts(entry->wish.opponent, PlayerKind::ai)) return std::nullopt;
  return entry->since + *settings.house_wait;
}

Decision decide(const Queue& queue, const JoinQueue& command, const QueueContext& context) {
  const QueueJoined& wish = command.wish;
  if (queue.at(wish.player).is_banned) return refuse(Refusal::Code::forbidden, "The organiser has banned you.");
  if (command.house_level && !accepts(wish.opponent, PlayerKind::ai)) {
    return refuse(Refusal::Code::bad_request, "level asks for a house bot, but wantOpponent asks for a human.");
  }
  if (const auto game = queue.active_game_of(wish.player)) {
    return {.refusal =
                Refusal{Refusal::Code::already_playing,
                        fmt::format("You are still playing game {}. Finish it or resign.", number_of(*game)), game}};
  }
  Decision decision = record(wish);
  if (command.house_level) {
    decision.events.emplace_back(match(queue, wish, house_bot(queue, *command.house_level), context));
  } else if (const auto ticket = first_fit(queue, wish)) {
    decision.events.emplace_back(match(queue, wish, queue.entries.at(*ticket).wish, context));
  }
  return decision;
}

Decision decide(const Queue& queue, const PollQueue& command, const QueueContext& context) {
  const auto due = house_due(queue, command.player, context.settings);
  if (!due || context.now < *due) return {};
  return record(match(queue, queue.entry_of(command.player)->wish, house_bot(queue, kDefaultHouseLevel), context));
}

Decision decide(const Queue& queue, const LeaveQueue& command) {
  if (queue.entry_of(command.player) == nullptr) return {};
  return record(QueueLeft{command.player, command.reason});
}

}  // namespace hnefatafl::events
