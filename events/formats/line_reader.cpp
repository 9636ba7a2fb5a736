#include "events/formats/line_reader.h"

#include <rapidjson/encodedstream.h>
#include <rapidjson/filereadstream.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <cerrno>
#include <cstdio>
#include <system_error>
#include <utility>

#include "engine/util/ascii.h"
#include "events/formats/string_sink.h"
#include "events/support/bad_record.h"
#include "events/support/unicode.h"

namespace hnefatafl::events {
namespace {

constexpr std::size_t kBlockSize = std::size_t{1} << 16;

int leave_open(std::FILE* /*file*/) { return 0; }

BadRecord system_fault() { return BadRecord("{}", std::generic_category().message(errno)); }

BadRecord not_text() { return BadRecord("the text is not UTF-8; save the file as UTF-8"); }

std::FILE* open_file(const std::string& path) {
  std::FILE* file = path == "-" ? stdin : std::fopen(path.c_str(), "rbe");
  if (file == nullptr) throw system_fault();
  return file;
}

}  // namespace

struct LineReader::Input {
  explicit Input(const std::string& path) : file(open_file(path), path == "-" ? leave_open : std::fclose) { check(); }

  void check() const {
    if (std::ferror(file.get()) != 0) throw system_fault();
  }

  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file;
  std::array<char, kBlockSize> block{};
  rapidjson::FileReadStream bytes{file.get(), block.data(), block.size()};
  rapidjson::AutoUTFInputStream<unsigned, rapidjson::FileReadStream> text{bytes};
};

LineReader::LineReader(const std::string& path) : input_(std::make_unique<Input>(path)) {}
LineReader::LineReader(LineReader&& other) noexcept = default;
LineReader::~LineReader() = default;

bool LineReader::starts_with(std::string_view bytes) const {
  assert(lines_read_ == 0);
  return std::string_view(input_->block.data(), input_->block.size()).starts_with(bytes);
}

std::optional<std::string_view> LineReader::next() {
  if (std::exchange(repeat_, false)) return engine::trim(line_);
  const std::size_t last_given = number_;
  while (number_ = ++lines_read_, read_line()) {
    if (!is_utf8(line_)) throw not_text();  // RapidJSON lets a surrogate through from UTF-32.
    if (const std::string_view line = engine::trim(line_); !line.empty()) return line;
  }
  number_ = last_given;
  return std::nullopt;
}

bool LineReader::read_line() {
  line_.clear();
  StringSink sink{line_};
  for (;;) {
    const std::size_t offset = input_->bytes.Tell();
    if (!rapidjson::Transcoder<rapidjson::AutoUTF<unsigned>, rapidjson::UTF8<>>::Transcode(input_->text, sink))
      throw not_text();
    const char last = line_.back();
    const bool is_rest_of_crlf = std::exchange(after_cr_, last == '\r') && last == '\n';
    // At its end, the stream stands still and gives NUL.
    const bool is_at_end = last == '\0' && input_->bytes.Tell() == offset;
    if (last == '\r' || last == '\n' || is_at_end) {
      line_.pop_back();
      if (is_at_end) input_->check();
      if (!is_rest_of_crlf) return !is_at_end || !line_.empty();
    }
    if (line_.size() > kLongestLine) throw BadRecord("the line is longer than {} bytes", kLongestLine);
  }
}

}  // namespace hnefatafl::events
