// entities_seeds OUTDIR: writes seeds for entities_fuzz. It uses no replays, since the schema of a real one is too
// large to mutate to any effect.
#include <filesystem>
#include <fstream>
#include <string>

#include "formats/valve/writers/entity_feed.hpp"

int main(int argc, char** argv) {
  if (argc < 2) {
    return 2;
  }
  int number = 0;
  for (const replaytool::Buffer& feed : replaytool::test::sample_entity_feeds()) {
    std::ofstream{std::filesystem::path{argv[1]} / ("feed-" + std::to_string(number++)), std::ios::binary}
        << replaytool::as_text(feed);
  }
}
