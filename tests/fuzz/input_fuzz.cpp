// Detection, wrappers and zips, through to the decoders. A zip member is decoded before its checksum is known.
#include "support/exercise.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace replaytool;
  const Replay replay = Replay::from_memory({data, size}, test::fuzz_options());
  test::check_outcome(replay.verify());
  test::check_outcome(replay.parts().outcome);
  return 0;
}
