#include <benchmark/benchmark.h>

#include "formats/firefall/writers/nsr_writer.hpp"
#include "support/replay_files.hpp"

namespace replaytool::test {
namespace {

// Full poses, which are the commonest message with a layout.
void firefall_poses(benchmark::State& state) {
  constexpr std::int64_t kPackets = 50'000;
  const NsrIds pose = nsr_ids(kNsrProtocol1962, "Character::MovementView", "CurrentPoseUpdate");
  NsrWriter nsr;
  for (std::int64_t i = 0; i < kPackets; ++i, ++nsr.clock) {
    nsr.message(kNsrRecorder | pose.view, pose.message, Buffer(32));
  }
  const ReplayFiles files{nsr.finish()};
  for ([[maybe_unused]] auto iteration : state) {
    benchmark::DoNotOptimize(files.open().verify().records);
  }
  state.SetItemsProcessed(state.iterations() * kPackets);
}
BENCHMARK(firefall_poses);

}  // namespace
}  // namespace replaytool::test
