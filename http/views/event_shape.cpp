#include "http/views/event_shape.h"

#include <fmt/core.h>

#include <set>

#include "http/views/common_fields.h"

namespace hnefatafl::http {
namespace {

using events::reflection::OneOf;

/// Any other list of words may grow.
template <class Enum>
concept FixedList = OneOf<Enum, engine::EloModel, engine::Hypothesis, engine::Side, engine::Status, events::Authority,
                          events::PlayerKind, events::TournamentStatus, events::WantOpponent, events::WantSide>;

Field plain_value(Field::Type type, std::string_view about = "") {
  return {.type = type, .name = "", .about = std::string(about)};
}

Field word_of(events::Names words, bool may_grow) {
  return {.type = Field::Type::choice, .name = "", .about = "", .choices = words, .has_more = may_grow};
}

/// How JSON has a stored value of this type.
template <class Value>
Field stored_shape() {
  using enum Field::Type;
  using events::names_of;
  if constexpr (events::NamedEnum<Value>) {
    return word_of(names_of(Value{}), !FixedList<Value>);
  } else if constexpr (OneOf<Value, std::string>) {
    return plain_value(text);
  } else if constexpr (OneOf<Value, events::PlayerId>) {
    return plain_value(text, "A player's latest name.");
  } else if constexpr (OneOf<Value, engine::Position>) {
    return plain_value(text, "A FEN.");
  } else if constexpr (OneOf<Value, engine::Move>) {
    return plain_value(text, "A move.");
  } else if constexpr (OneOf<Value, events::Instant>) {
    return plain_value(text, "A time in UTC.");
  } else if constexpr (OneOf<Value, bool>) {
    return plain_value(boolean);
  } else if constexpr (OneOf<Value, double>) {
    return plain_value(number);
  } else if constexpr (std::is_integral_v<Value> ||
                       OneOf<Value, events::Millis, events::GameId, events::TournamentId, events::ChallengeId>) {
    return plain_value(integer);
  } else if constexpr (std::ranges::range<Value>) {
    return http::list("", "", stored_shape<typename Value::value_type>());
  } else {
    static_assert(OneOf<Value, std::optional<typename Value::value_type>>);
    return stored_shape<typename Value::value_type>().or_null();
  }
}

/// The `field` of `each_field` that collects descriptions, where `write_event` has one that writes values.
class ShapeCollector {
 public:
  /// Fields that are there only for one alternative of a variant, its tag first.
  struct Branch {
    std::string_view word;
    std::vector<Field> fields;
  };

  std::vector<Field> fields;
  std::vector<Branch> branches;

  void own_id(std::string_view key, events::PlayerId /*player*/) { add(key, stored_shape<int>()); }

  void operator()(std::string_view key, engine::Captures /*captures*/, engine::Move /*move*/) {
    add(key, list("", "", plain_value(Field::Type::text, "A square.")));
  }

  template <class Value>
  [[gnu::noinline]] void operator()(std::string_view key, const Value& /*value*/) {
    add(key, stored_shape<Value>());
  }

  template <class... Types>
  void operator()(std::string_view key, const std::variant<Types...>& /*value*/) {
    (branches.push_back({Types::kName, of<Types>(key).fields}), ...);
  }

  void group(std::string_view /*key*/, const auto& value, auto each) {
    const std::size_t first = fields.size();
    const std::remove_cvref_t<decltype(*value)> members{};
    each(members);
    for (Field& field : std::span(fields).subspan(first)) field.required = false;
  }

  /// The fields of an alternative, after its tag.
  template <class Alternative>
  static ShapeCollector of(std::string_view tag) {
    ShapeCollector collector(tag, Alternative::kName);
    const Alternative value{};
    Alternative::each_field(value, collector);
    return collector;
  }

 private:
  ShapeCollector(std::string_view tag, std::string_view word) : fields{text(tag, "", word).constant()} {}

  void add(std::string_view key, Field field) {
    field.name = key;
    fields.push_back(std::move(field));
  }
};

/// Such as GameStartedByQueue. A `Field` only views its name, so it is kept here.
std::string_view branch_name(std::string_view type, std::string_view word) {
  static std::set<std::string> names;
  return *names.insert(fmt::format("{}By{:c}{}", type, word.front() - 'a' + 'A', word.substr(1))).first;
}

Field shape_of_type(std::string_view type, const ShapeCollector& stored) {
  std::vector<Field> fields = joined({integer("seq", "The event's place in the log, from 1 and without gaps.", 1),
                                      text("time", "When it happened, in UTC.", "2026-12-25T09:30:00.000Z")},
                                     stored.fields);
  if (type == events::MovePlayed::kName || type == events::MoveNoted::kName) {
    fields = joined(fields, {integer("ply", "How many moves came before the move.", 0),
                             choice("side", "Whose move it is.", engine::kSideNames, "attackers"),
                             text("player", "That side's player.", "Ragnar")});
  }
  if (stored.branches.empty()) return object("", "", fields).named(type);
  std::vector<Field> shapes;
  shapes.reserve(stored.branches.size());
  for (const auto& [word, more] : stored.branches)
    shapes.push_back(object("", "", joined(fields, more)).named(branch_name(type, word)));
  return one_of("", "", shapes).named(type);
}

template <class... Types>
std::vector<Field> shapes_of_types(std::type_identity<std::variant<Types...>> /*events*/) {
  std::vector<Field> shapes;
  (shapes.push_back(shape_of_type(Types::kName, ShapeCollector::of<Types>("type"))), ...);
  return shapes;
}

}  // namespace

// Compiling for size, with `cold` here and `noinline` above, saves a quarter of what this file costs to build.
[[gnu::cold]] Field event_shape() {
  static const Field shape =
      one_of("", "docs/events.md says what the fields mean. Expect new types.",
             shapes_of_types(std::type_identity<events::Event>()))
          .named("LogEvent")
          .with_example(R"({"seq":10,"time":"2026-12-25T09:30:00.000Z","type":"MovePlayed","gameId":1,)"
                        R"("move":"e2d2","captured":[],"elapsedMs":120,"ply":0,"side":"attackers","player":"Ragnar"})");
  return shape;
}

}  // namespace hnefatafl::http
