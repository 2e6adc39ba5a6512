// The two games that share Blizzard's replay format.
#pragma once

#include <cstdint>
#include <string_view>

namespace replaytool::blizzard {

enum class Game : std::uint8_t { kSc2, kHots };

constexpr std::string_view title_of(Game game) { return game == Game::kSc2 ? "StarCraft II" : "Heroes of the Storm"; }

}  // namespace replaytool::blizzard
