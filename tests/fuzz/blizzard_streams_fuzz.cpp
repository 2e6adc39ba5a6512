// The streams of a Blizzard replay and the views on them. The input is put in an archive whose checksums are right.
#include "formats/blizzard/writers/fuzz_input.hpp"
#include "formats/blizzard/writers/mpq_writer.hpp"
#include "support/byte_writer.hpp"
#include "support/exercise.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace replaytool;
  std::string_view rest = as_text({data, size});
  const auto next = [&] {
    const std::string_view piece = rest.substr(0, rest.find(test::kMemberMark));
    rest.remove_prefix(std::min(rest.size(), piece.size() + test::kMemberMark.size()));
    return piece;
  };
  constexpr std::size_t kLongestHeader = 512;
  const std::string_view header = next().substr(0, kLongestHeader);
  std::vector<test::MpqMember> members;
  members.reserve(test::kFuzzedMembers.size());
  for (const std::string_view name : test::kFuzzedMembers) {
    members.push_back({std::string{name}, test::to_buffer(next())});
  }
  const test::MpqStyle style{.has_digests = false, .packing = test::MpqStyle::kStored};
  test::exercise_once(test::write_mpq(as_bytes(header), std::move(members), style).bytes, test::fuzz_options(), size);
  return 0;
}
