// The input is the files of one PUBG replay, as pubg_seeds joins them.
#include "formats/pubg/writers/fuzz_input.hpp"
#include "support/exercise.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace replaytool;
  test::exercise_once(test::split_pubg_files({data, size}), test::fuzz_options(), size);
  return 0;
}
