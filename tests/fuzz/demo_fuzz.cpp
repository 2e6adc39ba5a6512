// The input is a Valve demo of any engine. demo_seeds writes small ones whose frames are not compressed.
#include "support/exercise.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace replaytool;
  const Buffer bytes(data, data + size);
  const std::string_view magic = as_text(bytes).substr(0, 7);
  if (magic == "PBUFDEM" || magic == "PBDEMS2" || magic == "HL2DEMO") {
    test::exercise_once(bytes, test::fuzz_options(), size);
  }
  return 0;
}
