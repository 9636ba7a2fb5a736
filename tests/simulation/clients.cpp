#include "tests/simulation/clients.h"

#include "engine/rules/fen.h"
#include "engine/rules/legality.h"
#include "engine/rules/rules.h"

namespace hnefatafl::test {
namespace {

using namespace actors;
using namespace events;
using namespace std::chrono_literals;
using Action = ChangeTournament::Action;

constexpr std::size_t kNames = 12;
constexpr Page kEveryone{0, kNames + kHouseLevels};

class Player {
 public:
  Player(const Ledger& seen, engine::Rng& rng, Network& network, PlayerId id)
      : seen_(seen), rng_(rng), network_(network), id_(id) {
    for (const Game& game : seen.games()) {
      const auto side = game.side_of(id);
      if (side && game.is_over()) over_.push_back(&game);
      if (side && !game.is_over()) (game.is_turn_of(*side) ? due_ : waiting_).push_back(&game);
    }
  }

  void act() {
    const std::size_t roll = rng_.below(100);
    if (roll < 75 && !due_.empty()) return play();
    if (roll < 2 && !waiting_.empty()) return network_.post<MoveRequest>(move_in(*rng_.pick(waiting_)));
    if (roll < 3 && !waiting_.empty()) return network_.post<ResignRequest>({rng_.pick(waiting_)->id(), id_});
    if (roll < 6 && !over_.empty()) return network_.post<MoveRequest>({rng_.pick(over_)->id(), id_, "e2d2", 999});
    if (roll < 75) return;
    if (roll < 82) return use_queue();
    if (roll < 86) return use_challenges();
    if (roll < 95) return use_tournaments();
    if (roll < 98) return network_.post<LeadersRequest>({kEveryone, any_variant()});
    network_.post<RatingRequest>({id_, any_variant()});
  }

 private:
  template <class Enum>
  Enum one_of_three() {
    return static_cast<Enum>(rng_.below(3));
  }

  /// What the client says where it means `wanted`.
  engine::Variant naming(engine::Variant wanted) const {
    return never_names_a_variant(seen_.accounts, id_) ? engine::kDefaultVariant : wanted;
  }

  engine::Variant any_variant() {
    return naming(rng_.one_in(2) ? rng_.pick(engine::kVariants) : engine::kDefaultVariant);
  }

  /// The king moves often and takes a win, and moves are taken back, so that games also end on the board.
  engine::Move choose(const Game& game) {
    const engine::Position& position = game.position();
    if (game.moves.size() >= 2 && position.rules().history_matters() && rng_.one_in(2)) {
      const auto [from, to] = game.moves[game.moves.size() - 2];
      if (!check_move(position, {to, from})) return {to, from};
    }
    const engine::MoveList moves = legal_moves(position);
    std::vector<engine::Move> of_king;
    for (const engine::Move move : moves) {
      if (outcome_of(engine::play(position, move))) return move;
      if (position.king == engine::Bitboard(move.from)) of_king.push_back(move);
    }
    return of_king.empty() ? rng_.pick(moves) : rng_.pick(of_king);
  }

  PlayMove move_in(const Game& game) {
    const std::string move = rng_.one_in(30) ? "a1a2" : choose(game).name();
    return {game.id(), id_, move, game.moves.size(), rng_.one_in(10) ? "a \"note\"\r\n\U0001F3F0" : ""};
  }

  void play() {
    if (due_.size() == 1 || rng_.one_in(2)) return network_.post<MoveRequest>(move_in(*rng_.pick(due_)));
    std::vector<PlayMove> moves(due_.size());
    std::ranges::transform(due_, moves.begin(), [this](const Game* game) { return move_in(*game); });
    network_.post<MovesRequest>(moves);
  }

  void use_queue() {
    if (rng_.one_in(8)) return network_.post<LeaveRequest>({id_});
    if (seen_.queue.entry_of(id_) != nullptr && !rng_.one_in(4)) return network_.post<PollRequest>({id_});
    network_.post<JoinRequest>({{id_, one_of_three<WantOpponent>(), one_of_three<WantSide>(), any_variant()},
                                rng_.one_in(6) ? std::optional(1) : std::nullopt});
  }

  /// Anyone may try to answer any of the latest, so that takers race each other, the challenger and the expiry.
  void use_challenges() {
    const std::uint32_t last = number_of(seen_.challenges.last);
    if (last > 0 && !rng_.one_in(4)) {
      const ChallengeId id{last - static_cast<std::uint32_t>(rng_.below(std::min(last, 2U)))};
      if (rng_.one_in(4)) network_.post<DeclineRequest>({id, seen_.challenges.find(id)->offer.challenger});
      return rng_.one_in(5)
                 ? network_.post<DeclineRequest>({id, id_})
                 : network_.post<AcceptRequest>({id, id_, naming(seen_.challenges.find(id)->offer.start.variant)});
    }
    const engine::Variant variant = any_variant();
    ChallengeIssued offer{.challenger = id_,
                          .side = one_of_three<WantSide>(),
                          .start = rng_.one_in(2) ? edge_opening(variant) : engine::start_position(variant),
                          .clock = {20s},
                          .rated = rng_.one_in(2)};
    if (const PlayerRegistered& other = rng_.pick(seen_.accounts.players); rng_.one_in(2) && other.house_level <= 1)
      offer.opponent = other.player;
    network_.post<ChallengeRequest>({offer, Millis(1 + rng_.below(8000))});
  }

  void create_ladder() {
    network_.post<CreateTournamentRequest>({id_,
                                            {.name = "Ladder",
                                             .format = TournamentFormat::ladder,
                                             .concurrency = 1 + one_of_three<std::uint32_t>(),
                                             .clock = {20s},
                                             .rated = rng_.one_in(2),
                                             .variant = any_variant()},
                                            {1}});
  }

  /// A position that is two moves from its end, or whose counters are at their limits.
  engine::Position edge_opening(engine::Variant variant) {
    if (variant != engine::kDefaultVariant) return engine::parse_fen("A8/9/2K6/9/9/9/1A7/9/9 a 60 4294967295", variant);
    return engine::parse_fen(
        rng_.pick(std::array{"4K4/9/9/9/9/9/1A7/9/9 a 0 1", "4K4/9/9/9/9/9/1A7/9/9 d 49 4294967295",
                             "3AAA3/4A4/4D4/A3D3A/AADDKDDAA/A3D3A/4D4/4A4/3AAA3 a 0 1000000"}));
  }

  void create_tournament() {
    CreateTournament command{id_,
                             {.name = rng_.one_in(2) ? "Cup" : "\"Jól\" \\ \U0001F3F0",
                              .format = one_of_three<TournamentFormat>(),
                              .games_per_pair = rng_.one_in(4) ? 4U : 2U,
                              .concurrency = 1 + one_of_three<std::uint32_t>(),
                              .clock = {20s, rng_.one_in(2) ? std::optional<Millis>(1s) : std::nullopt},
                              .seed = static_cast<std::uint32_t>(rng_.bits()),
                              .rated = rng_.one_in(2),
                              .variant = any_variant()}};
    TournamentRules& rules = command.rules;
    if (rules.format == TournamentFormat::swiss) rules.rounds = 2;
    if (rng_.one_in(3)) command.house_levels = {1};
    while (rng_.one_in(3)) rules.openings.push_back(edge_opening(rules.variant));
    if (rng_.one_in(3)) rules.random_plies = rng_.pick(std::array{0U, 2U, kMostRandomPlies});
    if (rng_.one_in(4)) rules.withdraw_after = one_of_three<std::uint32_t>();
    if (rng_.one_in(4)) rules.starts_at = seen_.history().back().time + Millis(rng_.below(20'000));
    if (rng_.one_in(6)) rules.invited = {"P0", "p1", "p2", "p3", "p4", "p5", "nobody"};
    if (!rules.rounds && rng_.one_in(3)) {
      rules.games_per_pair = 8;
      rules.sprt = {-1.0 / 3, 600, 0.3, 0.3};
    }
    network_.post<CreateTournamentRequest>(command);
  }

  void use_tournaments() {
    const auto& unfinished = seen_.tournaments.unfinished;
    if (unfinished.empty()) return rng_.one_in(5) ? create_ladder() : create_tournament();
    const Tournament& tournament =
        *seen_.tournaments.find(rng_.pick(std::vector(unfinished.begin(), unfinished.end())));
    const engine::Variant variant = naming(tournament.rules->variant);
    const auto change = [&](Action action, PlayerId player) {
      network_.post<ChangeTournamentRequest>({action, tournament.id, player, {}, {}, variant});
    };
    if (rng_.one_in(60)) return change(Action::cancel, *tournament.creator);
    if (rng_.one_in(10)) return change(Action::leave, id_);
    if (tournament.is_ladder() && rng_.one_in(2))
      return network_.post<ChangeTournamentRequest>(
          {Action::join, tournament.id, id_, {}, std::to_string(rng_.below(3)), variant});
    if (tournament.status != TournamentStatus::open) return network_.post<StandingsRequest>(tournament.id);
    if (tournament.entrants.size() > rng_.below(tournament.rules->sprt ? 2 : 5))
      return change(Action::start, *tournament.creator);
    change(Action::join, id_);
  }

  const Ledger& seen_;
  engine::Rng& rng_;
  Network& network_;
  PlayerId id_;
  std::vector<const Game*> due_;
  std::vector<const Game*> waiting_;
  std::vector<const Game*> over_;
};

}  // namespace

void act_as_a_client(const Ledger& seen, engine::Rng& rng, Network& network) {
  const std::string name = fmt::format("p{}", rng.below(kNames));
  const auto renamings = seen.accounts.renamed_from(name);
  if (const auto player = renamings.empty() ? seen.accounts.find(name) : renamings[0].player)
    return Player(seen, rng, network, *player).act();
  network.post<RegisterRequest>({name, rng.one_in(4) ? PlayerKind::human : PlayerKind::ai});
}

void ask_for_everything(const Ledger& seen, Network& network) {
  for (const engine::Variant variant : engine::kVariants) network.post<LeadersRequest>({kEveryone, variant});
  for (const Tournament& tournament : seen.tournaments.all) network.post<StandingsRequest>(tournament.id);
}

}  // namespace hnefatafl::test
