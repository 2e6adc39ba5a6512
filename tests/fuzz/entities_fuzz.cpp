// The input is a feed of entity messages, as entities_seeds writes it.
#include "formats/valve/writers/entity_feed.hpp"
#include "support/exercise.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  replaytool::test::play_entity_feed({data, size}, replaytool::test::fuzz_options().limits);
  return 0;
}
