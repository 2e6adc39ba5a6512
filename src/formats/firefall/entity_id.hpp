// A 64-bit id names an entity in its top 56 bits, and one of its views in the low byte.
#pragma once

#include <cstdint>

namespace replaytool::firefall {

constexpr std::uint64_t entity_of(std::uint64_t id) { return id & ~std::uint64_t{0xFF}; }
constexpr std::uint8_t view_id_of(std::uint64_t id) { return static_cast<std::uint8_t>(id); }
// NPCs, deployables and whatever else lives only as long as the map.
constexpr bool is_temporary(std::uint64_t id) { return id >> 56 == 0xFF; }

}  // namespace replaytool::firefall
