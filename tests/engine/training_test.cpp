
#include <set>

#include "engine/book/book.h"
#include "engine/book/book_maker.h"
#include "engine/rules/fen.h"
#include "engine/training/fit.h"
#include "tests/support/catch.h"
#include "tests/support/json.h"
#include "tests/support/process.h"

namespace hnefatafl::test {
namespace {

using namespace engine;

std::vector<Sample> samples_from(Variant variant, std::uint64_t games) {
  std::vector<Sample> samples;
  for (std::uint64_t seed = 0; seed < games; ++seed)
    std::ranges::copy(practise(variant, built_in_network(variant), 200, seed).samples, std::back_inserter(samples));
  return samples;
}

}  // namespace

TEST_CASE("every instruction set gives the same evaluation, and fits the same weights") {
  const Variant variant = GENERATE(from_range(kVariants));
  const std::vector<Sample> samples = samples_from(variant, 10);
  const auto results_with = [&](InstructionSet set) {
    const Network network(built_in_weights(variant), set);
    std::vector<Score> scores(samples.size());
    std::ranges::transform(samples, scores.begin(),
                           [&](const Sample& sample) { return network.evaluate(sample.position); });
    Fit fit(1, set);
    fit.learn(samples, 3, 0.01F);
    return std::pair(scores, fit.weights());
  };
  const auto portable = results_with(InstructionSet::portable);
  CHECK(std::set(portable.first.begin(), portable.first.end()).size() > 100);
  for (const InstructionSet set : instruction_sets()) CHECK((results_with(set) == portable));
}

TEST_CASE("a fit learns its samples, and the network in whole numbers agrees with it") {
  const std::vector<Sample> samples = samples_from(kDefaultVariant, 20);
  Fit fit(1);
  const double before = fit.error_on(samples);
  fit.learn(samples, 40, 0.005F);
  CHECK(fit.error_on(samples) < before / 3);

  const Network network(parse_weights(to_text(fit.weights())));
  std::vector<Sample> as_judged = samples;
  for (Sample& sample : as_judged) sample.result = expected_result(network.evaluate(sample.position));
  CHECK(fit.error_on(as_judged) < 0.001);
}

TEST_CASE("damaged weights are refused") {
  const std::string text = to_text(built_in_weights());
  CHECK_THROWS_WITH(parse_weights(text + "1"), contains("more weights"));
  CHECK_THROWS_WITH(parse_weights("30000 " + text), contains("'30000' is not a weight"));
  CHECK_THROWS_WITH(parse_weights("1 2"), contains("is not a weight"));
}

// If this fails after a change to the search or the training, the documented command no longer makes the built-in
// weights. Train again, and put the new sum here.
TEST_CASE("train repeats on any number of threads") {
  const std::string threads = GENERATE("1", "3");
  const auto [flag, sum] = GENERATE(
      table<std::string, std::string>({{"", "4212522759 157237"}, {" --variant ashton", "2399648527 157090"}}));
  const auto result = Process("hnefatafl train --rounds 2 --games 8 --threads " + threads + flag + " | cksum").wait();
  CHECK(result.out == sum + "\n");
  CHECK_THAT(result.err, starts_with("round 1 of 2: 16 games"));
}

TEST_CASE("each book has a thousand distinct openings, and its command makes them") {
  const Variant variant = GENERATE(from_range(kVariants));
  const std::string name(name_of(variant));
  const std::vector<Position>& book = built_in_book(variant);
  std::set<std::uint64_t> keys;
  for (const Position& opening : book) {
    CHECK_FALSE(outcome_of(opening));
    CHECK(symmetric_key(reflect(opening, 5)) == symmetric_key(opening));
    keys.insert(symmetric_key(opening));
  }
  CHECK(keys.size() == book.size());
  CHECK(keys.size() >= 1000);
  CHECK(Process("hnefatafl book --variant " + name).wait().out == read_file("engine/book/openings/" + name + ".txt"));
  CHECK(Process("hnefatafl book --make 1 --threads 1 --variant " + name).wait().out == to_fen(book.front()) + "\n");
}

}  // namespace hnefatafl::test
