// A whole StarCraft II or Heroes of the Storm replay: its header, the archive's tables and sectors, and salvage.
// The input has its block table in the clear, as mpq_seeds writes it.
#include "formats/blizzard/writers/mpq_writer.hpp"
#include "support/exercise.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace replaytool;
  if (as_text({data, size}).starts_with("MPQ\x1B")) {
    // Each read unpacks the members again, so views and writers are left to the target for the streams.
    const Buffer file = test::with_block_table({data, data + size}, test::TableCipher::kOn);
    const Replay replay = Replay::from_memory(file, test::fuzz_options());
    test::check_outcome(size % 3 == 0   ? replay.verify()
                        : size % 3 == 1 ? replay.summary().outcome
                                        : replay.parts().outcome);
  }
  return 0;
}
