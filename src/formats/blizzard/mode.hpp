#pragma once

#include <optional>
#include <string>

#include "formats/blizzard/roster.hpp"

namespace replaytool::blizzard {

// The kind of game in words: "2v2", "Co-op", "Storm League".
std::optional<std::string> mode_of(const MatchFacts& facts, const std::vector<Player>& players);

}  // namespace replaytool::blizzard
