#pragma once

#include <cstdint>
#include <future>
#include <utility>

namespace replaytool::blizzard {

// Whether work on so many bytes repays the start of a thread, and there is one to spare.
constexpr bool deserves_thread(std::uint64_t bytes, unsigned threads) { return threads > 1 && bytes >= 128 << 10; }

// If the system has no thread to give, the work is done when its result is asked for.
template <typename Work>
auto in_background(Work work) {
  return std::async(std::launch::async | std::launch::deferred, std::move(work));
}

}  // namespace replaytool::blizzard
