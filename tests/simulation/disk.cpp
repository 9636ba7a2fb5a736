#include "tests/simulation/disk.h"

#include "events/audit/verifier.h"
#include "events/journal/batch.h"
#include "tests/support/stored_log.h"

namespace hnefatafl::test {
namespace {

using namespace events;

class BatchesReader final : public LogReader {
 public:
  BatchesReader(const std::vector<std::string>& batches, Seq count) : LogReader("the journal"), batches_(batches) {
    begin({"simulation", count});
  }

 private:
  void produce(const EventVisitor& admit) override {
    Seq last = 0;
    for (const std::string& batch : batches_) last = read_batch(batch, last + 1, admit);
  }

  const std::vector<std::string>& batches_;
};

}  // namespace

void Disk::write(const Log& log, Seq up_to) {
  const Seq stored = ledger_.history().size();
  if (up_to == stored) return;
  BatchWriter batch;
  log.read(stored, up_to, [&batch](const Recorded& recorded) { batch.add(recorded); });
  read_batch(batches_.emplace_back(batch.bytes()), stored + 1, [this](const Recorded& each) { ledger_.add(each); });
}

std::vector<Recorded> Disk::load() const {
  std::vector<Recorded> loaded;
  BatchesReader(batches_, ledger_.history().size()).read([&](const Recorded& each) { loaded.push_back(each); });
  return loaded;
}

void Disk::verify() const {
  BatchesReader reader(batches_, ledger_.history().size());
  events::verify(reader);
  require(read_export(export_of(BatchesReader(batches_, ledger_.history().size()))) == ledger_.history(),
          "the export does not read back");
}

}  // namespace hnefatafl::test
