// A whole StarCraft II or Heroes of the Storm replay: its header, the archive's tables and sectors, and salvage.
#include "support/replay_files.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace replaytool;
  if (as_text({data, size}).starts_with("MPQ\x1B")) {
    test::exercise(Buffer{data, data + size}, test::fuzz_options());
  }
  return 0;
}
