#include "events/formats/event_json.h"

#include "engine/rules/fen.h"
#include "engine/util/ascii.h"
#include "events/formats/timestamp.h"
#include "events/log/event_store.h"
#include "events/support/bad_record.h"

namespace hnefatafl::events {
namespace {

using Name = std::string_view;

class FieldWriter {
 public:
  FieldWriter(JsonWriter& json, const Accounts& accounts) : json_(json), accounts_(accounts) {}

  // A key keeps its type, since one that is a literal is quicker to write.
  void own_id(const auto& name, PlayerId player) { json_.field(name, number_of(player)); }

  void operator()(const auto& name, engine::Captures captures, engine::Move move) {
    if (captures.empty()) return json_.field(name, RawJson{"[]"});
    json_.list_of_values(name, captures.names(move));
  }

  void operator()(const auto& name, const auto& value) {
    json_.key(name);
    write(value);
  }

  void group(Name /*name*/, const auto& value, auto each) {
    if (value) each(*value);
  }

 private:
  void write(PlayerId player) { json_.value(accounts_.at(player).name); }
  void write(GameId game) { json_.value(number_of(game)); }
  void write(TournamentId tournament) { json_.value(number_of(tournament)); }
  void write(ChallengeId challenge) { json_.value(number_of(challenge)); }
  void write(Millis span) { json_.value(span.count()); }
  void write(const engine::Position& position) { json_.value(to_fen(position)); }

  template <class Value>
  void write(const std::optional<Value>& value) {
    value ? write(*value) : json_.null();
  }

  template <class Value>
  void write(const std::vector<Value>& values) {
    json_.list(values, [this](const Value& value) { write(value); });
  }

  template <std::size_t Size>
  void write(const std::array<std::uint32_t, Size>& counts) {
    json_.list(counts, [this](std::uint32_t count) { write(count); });
  }

  template <class... Types>
  void write(const std::variant<Types...>& value) {
    json_.value(kNamesOfAlternatives<std::variant<Types...>>[value.index()]);
    write_alternative(value, *this);
  }

  template <class Value>
  void write(const Value& value) {
    if constexpr (NamedEnum<Value>) {
      json_.value(events::name_of(value));
    } else {
      json_.value(value);
    }
  }

  JsonWriter& json_;
  const Accounts& accounts_;
};

class FieldReader {
 public:
  FieldReader(const JsonFields& object, LogValidator& validator) : object_(object), validator_(validator) {}

  /// A server's `Events` names no version, so the key alone tells.
  bool predates(int /*version*/, Name key) const { return !object_.has(key); }

  void own_id(Name name, PlayerId& player) { player = PlayerId{object_.count(name, 1)}; }
  void operator()(Name name, PlayerId& player) { read(object_.text(name), player); }
  void operator()(Name name, engine::Position& position) { read(object_.text(name), position); }
  void operator()(Name name, TournamentId& tournament) { tournament = TournamentId{object_.count(name, 1)}; }
  void operator()(Name name, ChallengeId& challenge) { challenge = ChallengeId{object_.count(name, 1)}; }
  void operator()(Name name, double& number) { number = object_.number(name); }
  void operator()(Name name, GameId& game) { game = GameId{object_.count(name, 1)}; }
  void operator()(Name name, bool& flag) { flag = object_.boolean(name); }
  void operator()(Name name, std::uint32_t& count) { count = object_.count(name); }
  void operator()(Name name, std::string& text) { text = object_.text(name); }
  void operator()(Name name, Millis& span) { span = Millis{object_.integer(name, 0, kLongestSpan.count())}; }

  void operator()(Name name, std::uint64_t& count) {
    count = static_cast<std::uint64_t>(object_.integer(name, 0, kLargestStoredLong));
  }

  void operator()(Name name, int& number) {
    number = static_cast<int>(object_.integer(name, -kLargestStoredInt, kLargestStoredInt));
  }

  void operator()(Name name, Instant& time) {
    const auto parsed = parse_iso_8601(engine::trim(object_.text(name)));
    if (!parsed) throw BadRecord("{} must have a zone and look like 2026-12-25T09:30:00.000Z", name);
    if (*parsed < Instant{} || *parsed > EventStore::kLatestTime)
      throw BadRecord("its {} is not between the years 1970 and 2527", name);
    time = *parsed;
  }

  void operator()(Name name, engine::Move& move) {
    const auto parsed = engine::parse_move(object_.text(name));
    if (!parsed) throw BadRecord("{} is not a move", engine::quote(object_.text(name)));
    move = *parsed;
  }

  void operator()(Name name, engine::Captures& captures, engine::Move move) {
    for (const std::string_view victim : object_.texts(name)) {
      const auto square = engine::parse_square(engine::trim(victim));
      if (!square || !captures.add(move, *square))
        throw BadRecord("{} cannot capture {}", move.name(), engine::quote(victim));
    }
  }

  template <NamedEnum Enum>
  void operator()(Name name, Enum& value) {
    value = static_cast<Enum>(object_.choice(name, names_of(value)));
  }

  template <class Value>
  void operator()(Name name, std::optional<Value>& value) {
    group(name, value, [&](Value& given) { (*this)(name, given); });
  }

  template <class Value>
  void operator()(Name name, std::vector<Value>& values) {
    for (const std::string_view text : object_.texts(name)) read(text, values.emplace_back());
  }

  template <std::size_t Size>
  void operator()(Name name, std::array<std::uint32_t, Size>& counts) {
    object_.read_counts(name, counts);
  }

  template <class... Types>
  void operator()(Name name, std::variant<Types...>& value) {
    read_alternative(object_.choice(name, kNamesOfAlternatives<std::variant<Types...>>), value, *this);
  }

  void group(Name name, auto& value, auto each) {
    if (object_.has(name)) each(value.emplace());
  }

 private:
  void read(std::string_view name, PlayerId& player) { player = validator_.player_named(name); }
  static void read(std::string_view given, std::string& text) { text = given; }

  static void read(std::string_view fen, engine::Position& position) {
    try {
      position = engine::parse_stored_fen(fen);
    } catch (const engine::FenError& error) {
      throw BadRecord("{}", error.what());
    }
  }

  const JsonFields& object_;
  LogValidator& validator_;
};

/// The ply of the move that the event is or annotates.
std::optional<std::size_t> ply_of(const Event& event, const std::optional<MoveOrder>& order) {
  if (order && std::holds_alternative<MovePlayed>(event)) return order->plies;
  if (order && std::holds_alternative<MoveNoted>(event) && order->plies > 0) return order->plies - 1;
  return std::nullopt;
}

/// These fields follow from the events before, so they may be left out. A wrong one shows that a line is missing.
void check_mover(const JsonFields& object, const Event& event, const LogState& log) {
  const auto order = log.move_order(event);
  const auto ply = ply_of(event, order);
  if (!ply) return;
  const engine::Side side = order->side_at(*ply);
  const PlayerId player = order->players[side];
  const auto is_mover = [&](std::string_view name) {
    return name == log.accounts.at(player).name || log.accounts.find(name) == player;
  };
  if (object.has("ply") && object.count("ply") != *ply) throw BadRecord("ply should be {}", *ply);
  if ((object.has("side") && object.choice("side", engine::kSideNames) != static_cast<std::size_t>(side)) ||
      (object.has("player") && !is_mover(object.text("player")))) {
    throw BadRecord("side and player should be those of the {}", name_of(side));
  }
}

}  // namespace

void write_event(JsonWriter& json, const Recorded& recorded, const Accounts& accounts,
                 const std::optional<MoveOrder>& order) {
  json.object([&] {
    json.field("seq", recorded.seq);
    json.field("time", recorded.time);
    FieldWriter field(json, accounts);
    field("type", recorded.event);
    if (const auto ply = ply_of(recorded.event, order)) {
      field("ply", *ply);
      field("side", order->side_at(*ply));
      field("player", order->players[order->side_at(*ply)]);
    }
  });
}

Recorded read_event(const JsonFields& object, LogValidator& validator) {
  Recorded recorded;
  recorded.seq = object.seq("seq", 1);
  try {
    FieldReader field(object, validator);
    field("time", recorded.time);
    field("type", recorded.event);
    // After a gap in the seqs, the validator's error is the more useful one.
    const LogState& log = validator.state();
    if (log.is_partial() || recorded.seq == log.last_seq + 1) check_mover(object, recorded.event, log);
  } catch (const BadRecord& fault) {
    throw BadRecord("event {}: {}", recorded.seq, fault.what());
  }
  return recorded;
}

}  // namespace hnefatafl::events
