// mpq_seeds OUTDIR FILE...: writes seeds for mpq_fuzz: the small Blizzard replays, and a tiny archive in every style.
#include <fstream>
#include <iterator>

#include "formats/blizzard/members.hpp"
#include "formats/blizzard/writers/matches.hpp"
#include "support/seeds.hpp"

int main(int argc, char** argv) {
  using namespace replaytool;
  using test::MpqStyle;
  if (argc < 2) {
    return 2;
  }
  std::vector<Buffer> seeds;
  const auto save = [&](Buffer file) {
    seeds.push_back(test::with_block_table(std::move(file), test::TableCipher::kOff));
  };
  const test::BlizzardReplay replay = test::sc2_match();
  const std::vector<test::MpqMember> members{
      {std::string{blizzard::kDetailsMember}, replay.member(blizzard::kDetailsMember)}, {"other", Buffer(1200, 'x')}};
  for (const auto packing : {MpqStyle::kBzip2, MpqStyle::kZlib, MpqStyle::kStored}) {
    for (unsigned bits = 0; bits < 8; ++bits) {
      save(test::write_mpq(replay.header(), members,
                           {.has_digests = (bits & 1) != 0,
                            .packing = packing,
                            .in_sectors = (bits & 2) != 0,
                            .is_encrypted = (bits & 4) != 0})
               .bytes);
    }
  }
  for (int i = 2; i < argc; ++i) {
    constexpr std::size_t kLargestSeed = 200'000;
    std::ifstream in{argv[i], std::ios::binary};
    if (Buffer file{std::istreambuf_iterator{in}, {}};
        as_text(file).starts_with("MPQ\x1B") && file.size() <= kLargestSeed) {
      save(std::move(file));
    }
  }
  test::write_seeds(argv[1], "mpq", seeds);
}
