// Which game a demo is of, as far as that changes how it is read.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace replaytool::valve {

// All but the first run on Source 2.
enum class Game : std::uint8_t { kDotaSource1, kDotaSource2, kCs2, kDeadlock, kOther };

constexpr bool is_source1(Game game) { return game == Game::kDotaSource1; }
constexpr bool is_dota(Game game) { return game == Game::kDotaSource1 || game == Game::kDotaSource2; }

// "dota" for "/opt/srcds/dota/dota_v6951/dota" and for "C:\Steam\game\dota\".
std::string_view last_folder(std::string_view path);
// The Source 2 game whose files are in a folder of this name.
Game game_in_folder(std::string_view folder);
// The N of `dota_vN` or `citadel_vN` in a server's path. A game hosted at home has none.
std::optional<std::int64_t> game_version_in(std::string_view path);

}  // namespace replaytool::valve
