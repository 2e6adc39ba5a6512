// The entity that holds the state of a Dota match, under the same field names for both engines.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "formats/valve/entities/entities.hpp"
#include "formats/valve/game.hpp"

namespace replaytool::valve {

inline constexpr std::string_view kDotaRulesClass = "CDOTAGamerulesProxy";

// Values of DOTA_GameState.
inline constexpr std::int64_t kDotaPreGame = 4;
inline constexpr std::int64_t kDotaInProgress = 5;
inline constexpr std::int64_t kDotaPostGame = 6;

// Lasts as long as an EntityView does.
class DotaRules {
 public:
  DotaRules(const Entities& entities, Game game)
      : entity_{entities.first_of(kDotaRulesClass)},
        prefix_{is_source1(game) ? "dota_gamerules_data." : "m_pGameRules."} {}

  explicit operator bool() const { return static_cast<bool>(entity_); }
  [[nodiscard]] std::optional<std::int64_t> integer(std::string_view field) const {
    return entity_.integer(path(field));
  }
  [[nodiscard]] std::optional<double> number(std::string_view field) const { return entity_.number(path(field)); }

 private:
  [[nodiscard]] std::string path(std::string_view field) const {
    std::string whole;
    whole.reserve(prefix_.size() + field.size());
    return std::move(whole.append(prefix_).append(field));
  }

  EntityView entity_;
  std::string_view prefix_;
};

}  // namespace replaytool::valve
