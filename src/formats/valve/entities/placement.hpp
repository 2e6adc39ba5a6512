// Turns the cell and the offset within it, which is how entities are sent, into a position in the world.
#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include "formats/valve/entities/engine.hpp"

namespace replaytool::valve {

using Position = std::array<float, 3>;

// Serves one class, and remembers which of its slots matter.
class Placement {
 public:
  // To be called for each slot of the class.
  void consider(SlotId slot, const Name& name, const FieldCodec& codec, const PlaceFields& fields);
  // Empty for an entity that has no place, or one that is only relative to another entity.
  [[nodiscard]] std::optional<Position> position_of(const EntityState& state, const EngineTraits& traits,
                                                    const ServerFacts& server) const;

 private:
  struct Axis {
    SlotId cell = kRootSlot;
    SlotId offset = kRootSlot;
    std::size_t component = 0;
  };

  std::array<Axis, 3> axes_{};
  SlotId parent_ = kRootSlot;
};

}  // namespace replaytool::valve
