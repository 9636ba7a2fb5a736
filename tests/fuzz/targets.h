// Each target takes any bytes. It throws if its parser fails in any way but a clear refusal, or breaks a property.

#pragma once

#include <map>
#include <stdexcept>
#include <string>
#include <string_view>

namespace hnefatafl::test {

void fuzz_fen(std::string_view bytes);
void fuzz_move(std::string_view bytes);
void fuzz_uci(std::string_view bytes);
void fuzz_export(std::string_view bytes);
void fuzz_otg(std::string_view bytes);
void fuzz_bologna(std::string_view bytes);
void fuzz_game_log(std::string_view bytes);
void fuzz_request(std::string_view bytes);

/// By the name of their folder in tests/fuzz/inputs/.
inline const std::map<std::string, void (*)(std::string_view)> kFuzzTargets{
    {"fen", fuzz_fen}, {"move", fuzz_move},       {"uci", fuzz_uci},         {"export", fuzz_export},
    {"otg", fuzz_otg}, {"request", fuzz_request}, {"bologna", fuzz_bologna}, {"gamelog", fuzz_game_log}};

inline void expect(bool holds, const char* property) {
  if (!holds) throw std::logic_error(std::string("it is not so that ") + property);
}

}  // namespace hnefatafl::test
