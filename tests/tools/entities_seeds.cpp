// entities_seeds OUTDIR FILE...: writes seeds for entities_fuzz: our own small feeds, and one from each Valve demo.
#include "formats/valve/writers/entity_feed.hpp"
#include "support/seeds.hpp"

int main(int argc, char** argv) {
  using namespace replaytool;
  if (argc < 2) {
    return 2;
  }
  std::vector<Buffer> feeds = test::sample_entity_feeds();
  for (int i = 2; i < argc; ++i) {
    feeds.push_back(test::entity_feed_of(Replay::open(argv[i])));
  }
  std::erase(feeds, Buffer{});
  test::write_seeds(argv[1], "feed", feeds);
}
