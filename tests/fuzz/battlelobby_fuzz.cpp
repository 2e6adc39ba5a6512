// A loose battlelobby, with every fallback.
#include "support/exercise.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace replaytool;
  Options options = test::fuzz_options();
  options.format = "battlelobby";
  test::exercise_once(Buffer{data, data + size}, options, size);
  return 0;
}
