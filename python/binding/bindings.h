// The parts of the module `hnefatafl._core`, whose types are in _core.pyi. It deals in plain numbers and text, and the
// package's Python files make classes of those. It must not crash, whatever it is given.

#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <string_view>

#include "engine/rules/variant.h"

namespace hnefatafl::python {

namespace py = pybind11;

/// Throws `std::invalid_argument`.
engine::Variant variant_named(std::string_view name);

void bind_game(py::module_& module);
void bind_search(py::module_& module);
void bind_uci(py::module_& module);
void bind_arrays(py::module_& module);

}  // namespace hnefatafl::python
