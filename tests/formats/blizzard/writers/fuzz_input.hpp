// The input of the fuzzer of Blizzard's streams: the header and then the members, unpacked and with a mark between
// them.
#pragma once

#include <array>
#include <string_view>

#include "formats/blizzard/members.hpp"

namespace replaytool::test {

inline constexpr std::string_view kMemberMark = "<next>";
inline constexpr std::array kFuzzedMembers{
    blizzard::kDetailsMember, blizzard::kInitDataMember, blizzard::kAttributesMember, blizzard::kMetadataMember,
    blizzard::kTrackerMember, blizzard::kGameMember,     blizzard::kMessageMember,    blizzard::kLobbyMember};

}  // namespace replaytool::test
