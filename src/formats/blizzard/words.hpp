// What the games' codes mean, in English.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "formats/blizzard/game.hpp"

namespace replaytool::blizzard {

struct AttributeWords {
  Game game;
  std::uint32_t first_id;
  std::uint32_t last_id;
  std::string_view name;
  std::string_view values;  // "Humn=human;T#=team #", as in proto/blizzard/attributes.txt.

  [[nodiscard]] std::optional<std::string> meaning(std::string_view value) const;
};

struct Hero {
  std::string_view code;
  std::string_view id;
  std::string_view name;
};

// These two are generated from proto/blizzard.
std::span<const AttributeWords> attribute_words();
std::span<const Hero> heroes();

// Each is null or empty for what it does not know.
const AttributeWords* find_attribute_words(Game game, std::uint32_t id);
const Hero* find_hero(std::string_view Hero::*key, std::string_view value);
// "HeroLostVikingsController" is a unit of LostVikings.
const Hero* hero_of_unit(std::string_view unit);
// "Terran", "Protoss" or "Zerg", from the name in one of the game's languages.
std::optional<std::string> race_in_english(std::string_view race);
std::optional<std::string> league_name(std::optional<std::int64_t> league);
std::optional<std::string> region_name(std::optional<std::int64_t> region);
std::optional<std::string> speed_name(std::optional<std::int64_t> speed);

// The mode of Heroes of the Storm that a matchmaking queue leads to.
std::string queue_name(std::int64_t queue);

}  // namespace replaytool::blizzard
