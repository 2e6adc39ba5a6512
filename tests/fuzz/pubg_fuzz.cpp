// The input is the files of one PUBG replay, as pubg_seeds joins them.
#include "formats/pubg/writers/fuzz_input.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace replaytool;
  test::exercise(test::split_pubg_files({data, size}), test::fuzz_options());
  return 0;
}
