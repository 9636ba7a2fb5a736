#include "tests/support/json.h"

#include <rapidjson/document.h>
#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include <algorithm>
#include <fstream>
#include <iterator>
#include <sstream>
#include <stdexcept>

namespace hnefatafl::test {
namespace {

std::shared_ptr<const rapidjson::Document> parse(std::string_view text) {
  auto document = std::make_shared<rapidjson::Document>();
  if (document->Parse<rapidjson::kParseValidateEncodingFlag>(text.data(), text.size()).HasParseError()) {
    throw std::runtime_error("not JSON: " + std::string(text));
  }
  return document;
}

}  // namespace

Json::Json(std::string_view text) : document_(parse(text)), value_(document_.get()) {}

Json::Json(std::shared_ptr<const rapidjson::Document> document, const rapidjson::Value& value)
    : document_(std::move(document)), value_(&value) {}

const rapidjson::Value& Json::as(std::string_view wanted) const {
  if (type() != wanted) throw std::runtime_error(dump() + " is no " + std::string(wanted));
  return *value_;
}

Json Json::operator[](std::string_view key) const {
  if (!has(key)) throw std::runtime_error(dump() + " has no " + std::string(key));
  return {document_, value_->FindMember(std::string(key).c_str())->value};
}

bool Json::has(std::string_view key) const { return as("object").HasMember(std::string(key).c_str()); }

std::vector<std::string> Json::keys() const {
  std::vector<std::string> keys;
  for (const auto& member : as("object").GetObject()) keys.emplace_back(member.name.GetString());
  return keys;
}

std::vector<Json> Json::items() const {
  std::vector<Json> items;
  for (const auto& item : as("array").GetArray()) items.push_back({document_, item});
  return items;
}

std::string Json::text() const { return {as("string").GetString(), value_->GetStringLength()}; }

std::vector<std::string> Json::texts() const {
  std::vector<std::string> texts;
  for (const Json& item : items()) texts.push_back(item.text());
  return texts;
}

std::int64_t Json::integer() const { return as("integer").GetInt64(); }

double Json::number() const { return (value_->IsNumber() ? *value_ : as("number")).GetDouble(); }

bool Json::boolean() const { return as("boolean").GetBool(); }

std::string Json::type() const {
  if (value_->IsObject()) return "object";
  if (value_->IsArray()) return "array";
  if (value_->IsString()) return "string";
  if (value_->IsBool()) return "boolean";
  if (value_->IsInt64()) return "integer";
  return value_->IsNull() ? "null" : "number";
}

std::string Json::dump() const {
  rapidjson::StringBuffer buffer;
  rapidjson::Writer<rapidjson::StringBuffer> writer(buffer);
  value_->Accept(writer);
  return buffer.GetString();
}

std::string read_file(const std::string& path) {
  const std::ifstream file(path);
  if (!file) throw std::runtime_error("cannot read " + path + "; run the tests from the project's root");
  std::ostringstream content;
  content << file.rdbuf();
  return content.str();
}

std::vector<Json> read_vectors(const std::string& name) {
  std::istringstream lines(read_file("tests/vectors/" + name));
  std::vector<Json> vectors;
  for (std::string line; std::getline(lines, line);) vectors.emplace_back(line);
  if (vectors.empty()) throw std::runtime_error(name + " is empty");
  return vectors;
}

std::vector<std::string> words_of(const std::string& text) {
  std::istringstream words(text);
  return {std::istream_iterator<std::string>(words), {}};
}

}  // namespace hnefatafl::test
