// The verbs of `organiser` that are one request each. The server reads numbers and truths from text, and names what is
// wrong with any of them, so a flag is passed on as it is typed.

#pragma once

#include <functional>
#include <string>
#include <vector>

#include "cli/source/api_client.h"

namespace hnefatafl::cli {

struct VerbInput {
  std::string flag;   ///< Without dashes, a required argument.
  std::string value;  ///< Its name in the help. A flag without one sends true.
  std::string field;
  std::string about;
};

struct Verb {
  std::string name;
  std::string route;
  std::string about;
  std::vector<VerbInput> inputs;
  std::function<std::string(const events::JsonFields& reply)> text;
  http::Pairs fixed{};
};

const std::vector<Verb>& organiser_verbs();

}  // namespace hnefatafl::cli
