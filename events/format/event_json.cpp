#include "events/format/event_json.h"

#include "engine/ascii.h"
#include "engine/rules/fen.h"
#include "events/audit/bad_record.h"
#include "events/format/schema.h"
#include "events/format/timestamp.h"

namespace hnefatafl::events {
namespace {

using Name = std::string_view;

class FieldWriter {
 public:
  FieldWriter(JsonWriter& json, const Accounts& accounts) : json_(json), accounts_(accounts) {}

  void own_id(Name name, PlayerId player) { json_.field(name, number_of(player)); }
  void operator()(Name name, PlayerId player) { json_.field(name, accounts_.at(player).name); }
  void operator()(Name name, GameId game) { json_.field(name, number_of(game)); }
  void operator()(Name name, Millis span) { json_.field(name, span.count()); }
  void operator()(Name name, engine::Move move) { json_.field(name, move.name()); }
  void operator()(Name name, const engine::Position& position) { json_.field(name, to_fen(position)); }

  void operator()(Name name, engine::Captures captures, engine::Move move) {
    json_.list_of_values(name, captures.names(move));
  }

  template <class Value>
  void operator()(Name name, const Value& value) {
    if constexpr (NamedEnum<Value>) {
      json_.field(name, names_of(value)[static_cast<std::size_t>(value)]);
    } else {
      json_.field(name, value);
    }
  }

 private:
  JsonWriter& json_;
  const Accounts& accounts_;
};

class FieldReader {
 public:
  FieldReader(const JsonFields& object, Intake& intake) : object_(object), intake_(intake) {}

  void own_id(Name name, PlayerId& player) { player = PlayerId{object_.count(name, 1)}; }
  void operator()(Name name, PlayerId& player) { player = intake_.player_named(object_.text(name)); }
  void operator()(Name name, GameId& game) { game = GameId{object_.count(name, 1)}; }
  void operator()(Name name, bool& flag) { flag = object_.boolean(name); }
  void operator()(Name name, std::uint32_t& count) { count = object_.count(name); }
  void operator()(Name name, std::string& text) { text = object_.text(name); }
  void operator()(Name name, Millis& span) { span = Millis{object_.count(name)}; }

  void operator()(Name name, int& number) {
    number = static_cast<int>(object_.integer(name, -kLargestStoredInt, kLargestStoredInt));
  }

  void operator()(Name name, engine::Move& move) {
    const auto parsed = engine::parse_move(object_.text(name));
    if (!parsed) throw BadRecord("{} is not a move", engine::quote(object_.text(name)));
    move = *parsed;
  }

  void operator()(Name name, engine::Position& position) {
    try {
      position = engine::parse_fen(object_.text(name));
    } catch (const engine::FenError& error) {
      throw BadRecord("{}", error.what());
    }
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
    if (object_.has(name)) (*this)(name, value.emplace());
  }

 private:
  const JsonFields& object_;
  Intake& intake_;
};

/// The ply of the move that the event is or annotates.
std::optional<std::size_t> ply_of(const Event& event, const Game* game) {
  if (game != nullptr && std::holds_alternative<MovePlayed>(event)) return game->moves.size();
  if (game != nullptr && std::holds_alternative<MoveNoted>(event) && !game->moves.empty())
    return game->moves.size() - 1;
  return std::nullopt;
}

/// These fields follow from the events before, so they may be left out. A wrong one shows that a line is missing.
void check_mover(const JsonFields& object, const Event& event, const Intake& intake) {
  const Game* game = intake.game_in_play(event);
  const auto ply = ply_of(event, game);
  if (!ply) return;
  const engine::Side side = game->side_at(*ply);
  const PlayerId player = game->setup.seats[side].player;
  const auto is_mover = [&](std::string_view name) {
    return name == intake.accounts().at(player).name || intake.accounts().find(name) == player;
  };
  if (object.has("ply") && object.count("ply") != *ply) throw BadRecord("ply should be {}", *ply);
  if ((object.has("side") && object.choice("side", engine::kSideNames) != static_cast<std::size_t>(side)) ||
      (object.has("player") && !is_mover(object.text("player")))) {
    throw BadRecord("side and player should be those of the {}", name_of(side));
  }
}

}  // namespace

void write_event(JsonWriter& json, const Recorded& recorded, const Accounts& accounts, const Game* game) {
  json.object([&] {
    json.field("seq", recorded.seq);
    json.field("time", iso_8601(recorded.time));
    json.field("type", kEventNames.at(recorded.event.index()));
    FieldWriter field(json, accounts);
    write_fields(recorded.event, field);
    if (const auto ply = ply_of(recorded.event, game)) {
      field("ply", *ply);
      field("side", game->side_at(*ply));
      field("player", game->setup.seats[game->side_at(*ply)].player);
    }
  });
}

Recorded read_event(const JsonFields& object, Intake& intake) {
  Recorded recorded;
  recorded.seq = object.count("seq", 1);
  try {
    const auto time = parse_iso_8601(engine::trim(object.text("time")));
    if (!time) throw BadRecord("time must have a zone and look like 2026-12-25T09:30:00.000Z");
    recorded.time = *time;
    FieldReader field(object, intake);
    read_fields(object.choice("type", kEventNames), recorded.event, field);
    // After a gap, the intake's complaint is the one that helps.
    if (intake.has_gaps() || recorded.seq == intake.last_seq() + 1) check_mover(object, recorded.event, intake);
  } catch (const BadRecord& fault) {
    throw BadRecord("event {}: {}", recorded.seq, fault.what());
  }
  return recorded;
}

}  // namespace hnefatafl::events
