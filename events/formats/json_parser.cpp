#include "events/formats/json_parser.h"

#include <fmt/core.h>
#include <rapidjson/encodedstream.h>
#include <rapidjson/error/en.h>
#include <rapidjson/memorystream.h>

#include <cstdlib>
#include <string>

#include "engine/util/ascii.h"

namespace hnefatafl::events {
namespace {

/// Builds the document within the depth limit. RapidJSON's handler concept fixes the names.
class Builder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Builder> {
 public:
  explicit Builder(rapidjson::Document& document) : document_(document) {}

  // NOLINTBEGIN(readability-identifier-naming)
  bool Null() { return document_.Null(); }
  bool Bool(bool value) { return document_.Bool(value); }
  bool String(const char* text, rapidjson::SizeType size, bool copy) { return document_.String(text, size, copy); }
  bool StartObject() { return ++depth_ <= kDeepestJson && document_.StartObject(); }
  bool StartArray() { return ++depth_ <= kDeepestJson && document_.StartArray(); }

  bool EndObject(rapidjson::SizeType members) {
    --depth_;
    return document_.EndObject(members);
  }

  bool EndArray(rapidjson::SizeType items) {
    --depth_;
    return document_.EndArray(items);
  }

  // RapidJSON 1.1's own conversion reads out of bounds on an extreme exponent.
  bool RawNumber(const char* text, rapidjson::SizeType size, bool /*copy*/) {
    if (const auto count = engine::parse_number<std::uint32_t>({text, size}, 0, ~0U)) return document_.Double(*count);
    return document_.Double(std::strtod(std::string(text, size).c_str(), nullptr));
  }
  // NOLINTEND(readability-identifier-naming)

 private:
  rapidjson::Document& document_;
  int depth_ = 0;
};

}  // namespace

rapidjson::Document parse_json(std::string_view text) {
  constexpr unsigned kFlags =
      rapidjson::kParseIterativeFlag | rapidjson::kParseValidateEncodingFlag | rapidjson::kParseNumbersAsStringsFlag;
  const char* start = text.data();
  // RapidJSON looks for a byte-order mark only in four bytes or more. The null check is for clang-tidy, which cannot
  // tell that a view without data is empty.
  if (start == nullptr || text == "\xEF\xBB\xBF") return rapidjson::Document(rapidjson::kObjectType);
  rapidjson::MemoryStream bytes(start, text.size());
  rapidjson::ParseResult result;
  auto parse = [&](rapidjson::Document& target) {
    Builder builder(target);
    // Fast path: text that begins so can only be UTF-8, which is far quicker to read without transcoding.
    if (text.starts_with(R"({")")) {
      result = rapidjson::Reader().Parse<kFlags>(bytes, builder);
    } else {
      rapidjson::AutoUTFInputStream<unsigned, rapidjson::MemoryStream> characters(bytes);
      result = rapidjson::GenericReader<rapidjson::AutoUTF<unsigned>, rapidjson::UTF8<>>().Parse<kFlags>(characters,
                                                                                                         builder);
    }
    return !result.IsError();
  };
  rapidjson::Document document;
  document.Populate(parse);

  if (result.Code() == rapidjson::kParseErrorTermination) {
    throw JsonError(fmt::format("is nested more than {} levels deep.", kDeepestJson));
  }
  if (result.IsError() && result.Code() != rapidjson::kParseErrorDocumentEmpty) {
    throw JsonError(
        fmt::format("is not valid JSON near byte {}: {}", result.Offset(), rapidjson::GetParseError_En(result.Code())));
  }
  if (bytes.Tell() < text.size()) throw JsonError(fmt::format("is not valid JSON: byte {} is NUL.", bytes.Tell()));
  if (result.IsError()) document.SetObject();
  return document;
}

}  // namespace hnefatafl::events
