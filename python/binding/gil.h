#pragma once

#include <pybind11/pybind11.h>
#include <unistd.h>

namespace hnefatafl::python {

/// Lets other Python threads run while it lives. pybind11's own aborts the process if Python exits meanwhile.
class GilRelease {
 public:
  GilRelease() = default;
  ~GilRelease() { acquire(); }
  GilRelease(const GilRelease&) = delete;
  GilRelease& operator=(const GilRelease&) = delete;

  /// Runs Python's signal handlers, and says whether one has raised an exception, as that of Ctrl-C does.
  bool is_interrupted() {
    acquire();
    const bool has_raised = PyErr_CheckSignals() != 0;
    thread_ = PyEval_SaveThread();
    return has_raised;
  }

 private:
  /// As it exits, Python unwinds each daemon thread that asks for the GIL. This one waits for the end instead.
  void acquire() {
    try {
      PyEval_RestoreThread(thread_);
    } catch (...) {
      for (;;) pause();
    }
  }

  PyThreadState* thread_ = PyEval_SaveThread();
};

}  // namespace hnefatafl::python
