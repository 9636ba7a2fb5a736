// Arrays come through the buffer protocol, so one build works with every version of NumPy.

#include <fmt/core.h>

#include "python/binding/batch.h"
#include "python/binding/bindings.h"
#include "python/binding/gil.h"

namespace hnefatafl::python {
namespace {

using namespace py::literals;

/// Holds on to arrays' memory, so that no other thread can free or resize it. It must be destroyed with the GIL.
class Loans {
 public:
  template <class Item>
  std::span<Item> borrow(const py::buffer& array, std::size_t count) {
    const py::buffer_info& loan = loans_.emplace_back(array.request(!std::is_const_v<Item>));
    const bool fits = std::cmp_equal(loan.itemsize, sizeof(Item)) && std::cmp_equal(loan.size, count) &&
                      PyBuffer_IsContiguous(loan.view(), 'C') != 0 &&
                      reinterpret_cast<std::uintptr_t>(loan.ptr) % alignof(Item) == 0;
    if (!fits)
      throw std::invalid_argument(
          fmt::format("The array must be aligned and contiguous, with {} items of {} bytes.", count, sizeof(Item)));
    return {static_cast<Item*>(loan.ptr), count};
  }

  StepArrays borrow_step(const std::array<py::buffer, 5>& arrays, std::size_t games) {
    return {borrow<std::uint8_t>(arrays[0], games * kObservationSize),
            borrow<std::uint8_t>(arrays[1], games * kActions), borrow<std::uint8_t>(arrays[2], games),
            borrow<float>(arrays[3], games * engine::kSides.size()), borrow<std::uint8_t>(arrays[4], games)};
  }

 private:
  std::vector<py::buffer_info> loans_;
};

void observe(const Game& game, const py::buffer& observation, const py::buffer& mask) {
  Loans loans;
  const auto planes = loans.borrow<std::uint8_t>(observation, kObservationSize).first<kObservationSize>();
  const auto actions = loans.borrow<std::uint8_t>(mask, kActions).first<kActions>();
  write_observation(game.position(), planes);
  write_mask(game.position(), actions);
  if (game.outcome()) std::ranges::fill(actions, std::uint8_t{0});
}

std::unique_ptr<Batch> make_batch(std::size_t size, std::string_view variant, bool from_book, std::uint8_t random_plies,
                                  std::uint64_t seed) {
  const Openings openings{variant_named(variant), from_book, random_plies};
  const GilRelease release;
  return std::make_unique<Batch>(size, openings, seed);
}

void reset_batch(Batch& batch, std::optional<std::uint64_t> seed, const std::array<py::buffer, 5>& arrays) {
  Loans loans;
  const StepArrays step = loans.borrow_step(arrays, batch.size());
  const GilRelease release;
  batch.reset(seed, step);
}

void step_batch(Batch& batch, const py::buffer& actions, const std::array<py::buffer, 5>& arrays) {
  Loans loans;
  const auto chosen = loans.borrow<const std::int64_t>(actions, batch.size());
  const StepArrays step = loans.borrow_step(arrays, batch.size());
  const GilRelease release;
  batch.step(chosen, step);
}

void pick_random_actions(Batch& batch, const py::buffer& actions) {
  Loans loans;
  const auto chosen = loans.borrow<std::int64_t>(actions, batch.size());
  const GilRelease release;
  batch.pick_random_actions(chosen);
}

Game game_in(const Batch& batch, std::size_t index) {
  const GilRelease release;
  return batch.game(index);
}

}  // namespace

void bind_arrays(py::module_& module) {
  module.attr("PLANES") = kPlanes;
  module.def("observe", observe, "game"_a, "observation"_a, "mask"_a);
  py::class_<Batch>(module, "Batch")
      .def(py::init(&make_batch), "size"_a, "variant"_a, "from_book"_a, "random_plies"_a, "seed"_a)
      .def("reset", reset_batch, "seed"_a, "arrays"_a)
      .def("step", step_batch, "actions"_a, "arrays"_a)
      .def("pick_random_actions", pick_random_actions, "actions"_a)
      .def("game", game_in, "index"_a);
}

}  // namespace hnefatafl::python
