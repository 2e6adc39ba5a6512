// The input is a Firefall replay without its gzip wrapper, as nsr_seeds writes it.
#include "support/exercise.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace replaytool;
  Options options = test::fuzz_options();
  options.format = "nsr";
  const Buffer bytes(data, data + size);
  // What follows the description also serves as the side file, since that is where an index lies.
  const Buffer index(data + std::min<std::size_t>(size, 48), data + size);
  test::exercise_once({"a.nsr", {{"a.nsr", bytes}, {"a.nsr.index", index}}}, options, size);
  return 0;
}
