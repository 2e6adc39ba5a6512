// pubg_seeds OUTDIR FILE...: joins the files of each PUBG replay into a seed for pubg_fuzz.
#include <fstream>

#include "formats/pubg/writers/fuzz_input.hpp"
#include "support/seeds.hpp"

int main(int argc, char** argv) {
  using namespace replaytool;
  for (int i = 2; i < argc; ++i) {
    const Replay replay = Replay::open(argv[i]);
    if (replay.parts().outcome.format != "pubg") {
      continue;
    }
    std::ofstream seed{std::filesystem::path{argv[1]} / ("pubg-" + std::to_string(i)), std::ios::binary};
    for (const char* path : test::kPubgFuzzPaths) {
      // A file that this replay lacks stays empty.
      seed << as_text(test::bytes_of_part(replay, path)) << test::kPubgFuzzSeparator;
    }
  }
}
