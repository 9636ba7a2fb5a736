// Workers that are not what the coordinator takes them for, and the other way round.

#include <csignal>

#include "tests/support/engines.h"

namespace hnefatafl::test {
namespace {

const std::string kCoordinator = "hnefatafl tournament --seed 3 --concurrency 0 --listen 0 ";
const std::string kHouse = " --engine 'new=hnefatafl engine' ";

std::string worker_for(const Process& coordinator) {
  return "hnefatafl worker --concurrency 1 --connect " + wait_for_notice(coordinator, "listening on 127.0.0.1:") + " ";
}

}  // namespace

TEST_CASE_METHOD(EngineBench, "a worker says when it has no coordinator") {
  Process coordinator(in_folder(kCoordinator + "--engine random" + engine("mute", ":") + "--depth 1"));
  const std::string port = wait_for_notice(coordinator, "listening on 127.0.0.1:");
  const std::string worker = "hnefatafl worker --engine random" + engine("mute", ":") + "--connect " + port;
  Process orphan(in_folder(worker));
  wait_for_notice(coordinator, "Worker 1 has joined");
  check_fails("hnefatafl tournament --engine random --engine random --listen " + port,
              "cannot listen on 127.0.0.1:" + port);
  coordinator.signal(SIGKILL);
  const auto result = orphan.wait();
  CHECK(result.status == 1);
  CHECK_THAT(result.err, contains("the connection to the coordinator is lost"));
  wait_for_no_engines();
  check_fails(worker + " --connect-timeout 0", "no tournament of this version is listening");
}

TEST_CASE_METHOD(EngineBench, "a worker notices a frozen coordinator") {
  const std::string engines = "--engine random" + engine("mute", "touch asked");
  Process coordinator(in_folder(kCoordinator + engines + "--depth 1 --worker-timeout 1"));
  Process worker(in_folder(worker_for(coordinator) + engines));
  wait_for_file("asked");
  coordinator.signal(SIGSTOP);
  const auto result = worker.wait();
  CHECK(result.status == 1);
  CHECK_THAT(result.err, contains("the coordinator has been silent for 1 s"));
  wait_for_no_engines();
}

TEST_CASE_METHOD(EngineBench, "a worker gets the coordinator's options, and is turned away with other engines") {
  Process coordinator(
      in_folder(kCoordinator + kHouse + "--option Level=2 --engine old=random --depth 3 --games 4 --data runs"));
  const std::string worker = worker_for(coordinator);
  check_fails(worker + kHouse + "--engine old=house:1", "its engine old identifies as");
  check_fails(worker + kHouse + "--option Level=3 --engine old=random",
              "options that the tournament has not (new: Level=3)");
  output_of(worker + kHouse + "--engine old=random");
  CHECK_THAT(coordinator.wait().err, contains("was turned away") && !contains("Warning"));
  const std::string log = "hnefatafl verify runs >&2; hnefatafl export runs | jq -sc ";
  CHECK(output_of(log + "'map(select(.note).depth) | unique'") == "[1]\n");
  CHECK(output_of(log + "'map(select(.endReason).worker)'") == "[1,1,1,1]\n");
}

TEST_CASE_METHOD(EngineBench,
                 "a worker that is let in with other engines is reported, as are its failures and results") {
  Process coordinator(in_folder(
      kCoordinator + "--engine new=random --engine old=random --games 1000000 --data runs --allow-different-engines"));
  const std::string worker = worker_for(coordinator);
  const Process sound(in_folder(worker + "--engine new=random --engine old=random"));
  wait_for_notice(coordinator, "Worker 1 has joined");
  const Process broken(in_folder(worker + engine("new", "exit 3") + "--engine old=random"));
  for (const char* warning :
       {"its engine new identifies as", "its engines keep failing", "far from the rest: new scores"})
    wait_for_notice(coordinator, warning);
  coordinator.signal(SIGINT);
  CHECK_THAT(coordinator.wait().out, contains("warning  Worker 2 on ") && !contains("Worker 1"));
  CHECK(Json(output_of("hnefatafl standings runs --json"))["warnings"].items().size() == 3);
}

TEST_CASE_METHOD(EngineBench, "a tournament is not resumed with an engine that has another id name") {
  const std::string match =
      "hnefatafl tournament --seed 3 --engine 'new=sh new.sh' --engine random --depth 1 --games 2 --concurrency 1 "
      "--data runs";
  write("new.sh", "echo id name One; echo uciok; echo readyok; echo readyok; exec sleep 600");
  Process first(in_folder(match));
  wait_for_notice(first, "Tournament 1");
  first.signal(SIGINT);
  first.wait();
  write("new.sh", "exec hnefatafl engine");
  check_fails(match, R"(and the tournament's as "One")");
  CHECK_THAT(output_of(match + " --allow-different-engines"), contains("warning  Worker "));
}

}  // namespace hnefatafl::test
