// A `Field` as a schema of OpenAPI 3.0.

#pragma once

#include <map>
#include <string>
#include <string_view>

#include "http/api/field.h"
#include "http/json.h"

namespace hnefatafl::http {

// Each writes the members of a JSON object that is open.
void write_reference(JsonWriter& json, std::string_view schema_name);

/// A field that has a name is written as a reference to it.
void write_schema(JsonWriter& json, const Field& field);

/// What those references lead to. Adding throws `std::logic_error` if a name already stands for another shape.
class NamedSchemas {
 public:
  /// Adds the field if it has a name, and all that has one within it.
  void add(const Field& field);
  void add(const std::string& name, const Field& shape);

  void write(JsonWriter& json) const;

 private:
  std::map<std::string, Field> shapes_;
};

}  // namespace hnefatafl::http
