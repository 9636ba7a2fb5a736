#pragma once

#include <rapidjson/fwd.h>

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace hnefatafl::test {

/// A parsed JSON value. Every accessor throws if the value is not of its type.
class Json {
 public:
  explicit Json(std::string_view text);

  Json operator[](std::string_view key) const;
  bool has(std::string_view key) const;
  std::vector<std::string> keys() const;
  std::vector<Json> items() const;

  std::string text() const;
  std::vector<std::string> texts() const;
  std::int64_t integer() const;
  double number() const;
  bool boolean() const;
  bool is_null() const { return type() == "null"; }

  /// As JSON Schema names it.
  std::string type() const;
  std::string dump() const;

 private:
  Json(std::shared_ptr<const rapidjson::Document> document, const rapidjson::Value& value);
  const rapidjson::Value& as(std::string_view wanted) const;

  std::shared_ptr<const rapidjson::Document> document_;
  const rapidjson::Value* value_;
};

std::string read_file(const std::string& path);

/// The lines of a file in tests/vectors/.
std::vector<Json> read_vectors(const std::string& name);

std::vector<std::string> words_of(const std::string& text);

}  // namespace hnefatafl::test
