// Puts a replay through the library and the writers, and checks what must hold for any bytes. A broken promise is
// thrown as std::logic_error, which fails a test and stops a fuzzer.
#pragma once

#include <cstddef>

#include "support/replay_files.hpp"

namespace replaytool::test {

// Every kind of read. Returns the outcome of `verify`.
Outcome exercise(const ReplayFiles& files, const Options& options = {});

// One kind of read, so that a fuzzer gets through more inputs. Fuzzers choose by size, which most mutations keep.
void exercise_once(const ReplayFiles& files, const Options& options, std::size_t choice);

// The status agrees with the diagnostics, and each loss has a part and an offset.
void check_outcome(const Outcome& outcome);

// Limits low enough for a fuzzer to reach them within its time and memory.
Options fuzz_options();

}  // namespace replaytool::test
