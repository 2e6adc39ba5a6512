// The kernels of StarCraft II and Heroes of the Storm, without decompression.
#include <benchmark/benchmark.h>

#include "formats/blizzard/members.hpp"
#include "formats/blizzard/wire/bit_reader.hpp"
#include "formats/blizzard/writers/matches.hpp"

namespace replaytool::test {
namespace {

constexpr MpqStyle kUnpacked{.packing = MpqStyle::kStored};

void blizzard_bit_reader(benchmark::State& state) {
  const Buffer bytes(1 << 16, 0xA5);
  for ([[maybe_unused]] const auto round : state) {
    blizzard::BitReader in{bytes, "bench"};
    for (unsigned width = 1; in.remaining() >= 32; width = width % 32 + 1) {
      benchmark::DoNotOptimize(in.read(width, kItem));
    }
  }
  state.SetBytesProcessed(state.iterations() * static_cast<std::int64_t>(bytes.size()));
}
BENCHMARK(blizzard_bit_reader);

// Ticks are differences, so copies of a stream can be put end to end.
void blizzard_events(benchmark::State& state, std::string_view member, const char* stream) {
  const BlizzardReplay match = sc2_match();
  const Buffer once = match.member(member);
  ByteWriter events;
  while (events.size() < 1 << 20) {
    events.bytes(once);
  }
  const Buffer file = match.file_with(member, events.buffer(), kUnpacked);
  const Replay replay = Replay::from_memory(file);
  std::int64_t records = 0;
  for ([[maybe_unused]] const auto round : state) {
    benchmark::DoNotOptimize(replay.records({.streams = {stream}}, [&](const Record&) { ++records; }));
  }
  state.SetItemsProcessed(records);
  state.SetBytesProcessed(state.iterations() * static_cast<std::int64_t>(events.size()));
}
BENCHMARK_CAPTURE(blizzard_events, game, blizzard::kGameMember, "game");
BENCHMARK_CAPTURE(blizzard_events, tracker, blizzard::kTrackerMember, "tracker");

void blizzard_summary(benchmark::State& state) {
  const Buffer file = hots_match().file(kUnpacked);
  const Replay replay = Replay::from_memory(file);
  for ([[maybe_unused]] const auto round : state) {
    benchmark::DoNotOptimize(replay.summary());
  }
}
BENCHMARK(blizzard_summary);

}  // namespace
}  // namespace replaytool::test
