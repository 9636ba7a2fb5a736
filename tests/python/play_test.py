import io
import os
import signal
import socket
import unittest
from concurrent.futures import Future
from contextlib import redirect_stderr, redirect_stdout
from threading import Thread
from unittest import mock

from hnefatafl import ATTACKERS, VARIANTS, IllegalMoveError, Refused, _client, play
from support import PATIENCE, PROGRAM, Server, Workbench, eventually, read_until


def house(board, clock):
    return board.search(depth=2)


class Playing(Workbench):
    def setUp(self):
        super().setUp()
        self.out = self.enterContext(redirect_stdout(io.StringIO()))
        self.err = self.enterContext(redirect_stderr(io.StringIO()))

    def stored_key(self):
        (file,) = self.folder.glob("hnefatafl/*.key")
        return file.read_text().strip()

    def in_background(self, *arguments, **options):
        """The thread is a daemon, so that a test that fails does not hang."""
        results = Future()

        def run():
            try:
                results.set_result(play(*arguments, **options))
            except Exception as fault:
                results.set_exception(fault)

        Thread(target=run, daemon=True).start()
        return results


class KindsOfGame(Playing):
    def test_the_house_in_both_variants_with_the_bots_scores_kept(self):
        server = Server(self)
        for variant in VARIANTS:
            options = {"variant": variant, "level": 1, "side": ATTACKERS, "games": 2}
            results = play(house, server.url, name="Åsa", **options)
            self.assertEqual(
                [(r.side, r.opponent) for r in results], [(0, "House-1")] * 2
            )
            record = server.get(f"Player?name=%C3%85sa&variant={variant}")
            points = record["wins"] + record["draws"] / 2
            self.assertEqual(sum(result.points for result in results), points)
            replay = server.get(f"Replay?gameId={results[0].game_id}")
            self.assertEqual(replay["variant"], variant)
            first_move = replay["moves"][variant == "ashton"]
            self.assertEqual(first_move["assessment"]["depth"], 2)
        self.assertEqual(len(server.get("Games?variant=any")["games"]), 4)
        self.assertIn("game 4: attackers against House-1", self.out.getvalue())

    def test_two_bots_meet_in_the_queue(self):
        server = Server(self, "--house-wait", "off")
        other = self.in_background(house, server.url, name="B", games=2)
        mine = play(house, server.url, name="A", games=2)
        self.assertEqual([result.opponent for result in mine], ["B", "B"])
        self.assertEqual(sum(r.points for r in mine + other.result(PATIENCE)), 2)

    def test_challenges_one_at_a_time_and_only_from_those_named(self):
        server = Server(self)
        friend, stranger = server.register("Friend"), server.register("Stranger")
        options = {"variant": "ashton", "accept": "FRIEND", "queue": False, "games": 2}
        results = self.in_background(house, server.url, name="Bot", **options)
        eventually(lambda: "Registered" in self.err.getvalue())
        for key in (stranger, friend, friend):
            server.post("Challenge", key, opponent="Bot", variant="ashton")

        def answer_to(number):
            return server.get(f"Challenge?challengeId={number}&wait=30")

        self.assertEqual(answer_to(1)["status"], "declined")
        first = answer_to(2)["gameId"]
        self.assertEqual(server.get("Challenge?challengeId=3")["status"], "open")
        server.post("Resign", friend, gameId=first)
        server.post("Resign", friend, gameId=answer_to(3)["gameId"])
        self.assertEqual([result.points for result in results.result(PATIENCE)], [1, 1])

    def test_a_tournament_of_many_games_shares_the_clock_among_them(self):
        server, clocks = Server(self), []
        boss = server.register("Boss")
        rules = {"gamesPerPair": 40, "concurrency": 40, "timeControl": "400+0"}
        server.post("Tournaments", boss, name="Cup", house=[1], **rules)

        def choose(board, clock):
            clocks.append(clock)
            return house(board, clock)

        results = self.in_background(choose, server.url, name="Bot", tournament=1)
        eventually(lambda: "Joined" in self.err.getvalue())
        server.post("StartTournament", boss, tournamentId=1)
        self.assertEqual(len(results.result(PATIENCE)), 40)
        endings = server.get("Tournament?tournamentId=1")["endings"]
        self.assertFalse({"timeout", "resignation", "forfeit"} & set(endings))
        self.assertLess(min(clock.left for clock in clocks), 400 / 10)
        self.assertTrue(all(0 < clock.budget < clock.left / 10 for clock in clocks))
        self.assertRegex(self.out.getvalue(), r"^tournament 1 is finished: rank 1 of 2")

    def test_an_invitation_is_taken_up(self):
        server = Server(self)
        boss = server.register("Boss")
        options = {"accept": ["anyone"], "queue": False, "games": 2}
        results = self.in_background(house, server.url, name="Bot", **options)
        eventually(lambda: "Registered" in self.err.getvalue())
        server.post("Tournaments", boss, name="Cup", house=[1], invited=["Bot"])
        eventually(lambda: "Joined" in self.err.getvalue())
        server.post("StartTournament", boss, tournamentId=1)
        self.assertEqual([r.tournament_id for r in results.result(PATIENCE)], [1, 1])

    def test_a_ladder_rates_its_version_and_is_left(self):
        server = Server(self, "--ladder", "--ladder-clock", "100+1")
        play(house, server.url, name="Bot", ladder=True, version="v2", games=2)
        rows = server.get("Tournament?tournamentId=1")["standings"]
        (row,) = [row for row in rows if row["displayName"] == "Bot"]
        self.assertEqual((row["version"], row["withdrawn"]), ("v2", True))
        self.assertIn("tournament 1 is running: rank", self.out.getvalue())
        self.assertEqual(server.get("Games?status=active")["games"], [])


class Faults(Playing):
    def play_through_restart(self, server):
        def choose(board, clock):
            if board.fullmove_number == 2 and restarter.ident is None:
                server.crash()
                restarter.start()
            return house(board, clock)

        def start_once_missed():
            eventually(lambda: "Waiting for the server" in self.err.getvalue())
            server.start_again()

        restarter = Thread(target=start_once_missed)
        results = play(
            choose, server.url, name="Bot", level=1, side="attackers", games=1
        )
        self.assertIn("The server is back.", self.err.getvalue())
        self.assertEqual(len(results), 1)
        (game,) = server.get("Games")["games"]
        self.assertEqual(game["status"], results[0].status)
        return server.get("Replay?gameId=1")

    def test_a_game_goes_on_after_a_crash_of_the_server(self):
        game = self.play_through_restart(Server(self, "--data", "data"))
        self.assertTrue(game["interruptions"])
        self.assertEqual(game["rejected"], [])

    def test_it_registers_again_with_a_server_that_has_forgotten_it(self):
        self.play_through_restart(Server(self))
        self.assertEqual(self.err.getvalue().count("Registered"), 2)

    def test_an_end_is_found_though_a_restart_has_lost_the_news_of_it(self):
        server = Server(self, "--data", "data")

        def choose(board, clock):
            server.post("Resign", self.stored_key())
            server.crash()
            server.start_again()
            return house(board, clock)

        (result,) = play(choose, server.url, name="Bot", level=1, games=1)
        self.assertEqual((result.end_reason, result.points), ("resignation", 0))

    def test_a_bot_that_never_moves_raises_and_its_game_can_go_on(self):
        server = Server(self)
        options = {"name": "Bot", "level": 1, "games": 1}
        for error, choose in [
            (ZeroDivisionError, lambda board, clock: 1 / 0),
            (TypeError, lambda board, clock: None),
            (IllegalMoveError, lambda board, clock: "a1a2"),
        ]:
            self.assertRaises(error, play, choose, server.url, **options)
        self.assertIn("Left with the clock running: 1.", self.err.getvalue())
        self.assertEqual(play(house, server.url, **options)[0].game_id, 1)
        self.assertEqual(server.get("Replay?gameId=1")["rejected"][0]["move"], "a1a2")

    def test_a_later_failure_costs_one_game_until_they_keep_coming(self):
        server, calls = Server(self), []

        def choose(board, clock):
            calls.append(board)
            if len(calls) in (1, 3):
                return house(board, clock)
            raise KeyError("a bug")

        with self.assertRaises(KeyError):
            play(choose, server.url, name="Bot", level=1, side="attackers")
        games = server.get("Games")["games"]
        self.assertEqual(
            [game["endReason"] for game in games], [None] + ["resignation"] * 3
        )
        self.assertEqual(games[-1]["totalMoves"], 4)
        self.assertIn("KeyError: 'a bug'\nResigning game 1, at ", self.err.getvalue())

    def start_bot(self, server):
        code = "from hnefatafl import play\n"
        code += f"play(lambda b, c: b.legal_moves[0], {server.url!r}, name='Bot')"
        return self.start_python(code)

    def test_one_interrupt_finishes_the_game_and_two_stop_at_once(self):
        for interrupts in (1, 2):
            server = Server(self, "--house-wait", "off")
            rival, bot = server.register("Rival"), self.start_bot(server)
            server.post("Queue", rival, wantSide="defenders")
            eventually(lambda: server.get("QueueStatus?wait=30", rival)["matched"])
            eventually(lambda: server.get("Game?wait=30", rival)["isYourTurn"])
            bot.send_signal(signal.SIGINT)
            read_until(bot.stderr, "Finishing")
            if interrupts == 1:
                server.post("Move", rival, move="e3d3")
                eventually(lambda: server.get("Game?wait=30", rival)["totalMoves"] == 3)
                server.post("Resign", rival)
                self.assertEqual(bot.wait(PATIENCE), 0)
            else:
                bot.send_signal(signal.SIGINT)
                read_until(bot.stderr, "Left with the clock running: 1.")
                self.assertEqual(bot.wait(PATIENCE), -signal.SIGINT)

    def test_an_interrupt_leaves_the_queue(self):
        server = Server(self, "--house-wait", "off")
        bot = self.start_bot(server)
        read_until(bot.stderr, "Registered")
        key = self.stored_key()
        eventually(lambda: server.get("QueueStatus", key)["queued"])
        bot.send_signal(signal.SIGINT)
        self.assertEqual(bot.wait(PATIENCE), 0)
        self.assertFalse(server.get("QueueStatus", key)["queued"])


class Keys(Playing):
    def test_the_key_is_private_and_shared_with_the_bot_command(self):
        server = Server(self, "--registration-code", "sesame")
        options = {"name": "Straße", "level": 1, "games": 1}
        self.assertRaisesRegex(Refused, "code", play, house, server.url, **options)
        play(house, server.url + "/", registration_code="sesame", **options)
        flags = "--name STRASSE --engine house:2 --level 1 --games 1".split()
        self.output_of(PROGRAM, "bot", "--server", server.url, *flags)
        (file,) = self.folder.glob("hnefatafl/*")
        self.assertEqual(file.stat().st_mode & 0o777, 0o600)

    def test_a_key_of_ones_own_is_checked_and_never_overwritten(self):
        server, file = Server(self), self.folder / "my.key"
        key = server.register("Bot")

        def play_as(name, **options):
            return play(house, server.url, name=name, level=1, games=1, **options)

        self.assertRaisesRegex(Refused, "If it is yours", play_as, "Bot")
        file.write_bytes(f"\ufeff {key}\r\n\r\n".encode())
        self.assertEqual(len(play_as("bot", key_file=file)), 1)
        self.assertRaisesRegex(
            ValueError, "key of 'Bot'", play_as, "Eve", key_file=file
        )
        file.write_text("my notes")
        self.assertRaisesRegex(
            ValueError, "not hold a key", play_as, "Bot", key_file=file
        )
        self.assertEqual(file.read_text(), "my notes")
        os.environ["HNEFATAFL_KEY"] = key
        self.assertEqual(len(play_as("Bot")), 1)
        os.environ["HNEFATAFL_KEY"] = "wrong"
        self.assertRaisesRegex(Refused, "HNEFATAFL_KEY", play_as, "Bot")

    def test_bad_arguments_are_named(self):
        server = Server(self)
        for error, words, options in [
            (ValueError, "http://", {"server": server.url.removeprefix("http://")}),
            (Refused, "not the API|route", {"server": server.url + "/elsewhere"}),
            (ValueError, "level", {"level": 9}),
            (ValueError, "only for games from the queue", {"level": 1, "ladder": True}),
            (ValueError, "variant", {"variant": "chess"}),
            (Refused, "no standing", {"ladder": True}),
            (Refused, "(?i)tournament", {"tournament": 7}),
            (Refused, "32", {"name": "x" * 33}),
        ]:
            with self.subTest(words), self.assertRaisesRegex(error, words):
                play(house, **{"server": server.url, "name": "Bot"} | options)

    def test_it_gives_up_on_a_server_that_it_has_never_reached(self):
        with socket.socket() as closed:
            closed.bind(("127.0.0.1", 0))
            url = f"http://127.0.0.1:{closed.getsockname()[1]}"
            with mock.patch.object(_client, "_WAIT_FOR_FIRST_ANSWER", 0):
                self.assertRaisesRegex(ConnectionError, url, play, house, url, name="B")


if __name__ == "__main__":
    unittest.main()
