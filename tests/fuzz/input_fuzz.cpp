// Detection, wrappers and zips, through to the decoders. A zip member is decoded before its checksum is known.
#include "support/replay_files.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace replaytool;
  const Replay replay = Replay::from_memory({data, size}, test::fuzz_options());
  static_cast<void>(replay.verify());
  static_cast<void>(replay.parts());
  return 0;
}
