#include "engine/util/hash.h"
#include "python/binding/bindings.h"

// NOLINTNEXTLINE(readability-identifier-naming, misc-use-anonymous-namespace): the macro declares those.
PYBIND11_MODULE(_core, module) {
  using namespace hnefatafl;
  module.attr("VERSION") = HNEFATAFL_VERSION;
  module.def(
      "hash_of", [](std::string_view text) { return engine::hash_of(text); }, pybind11::arg("text"));
  python::bind_game(module);
  python::bind_search(module);
  python::bind_uci(module);
  python::bind_arrays(module);
}
