#include "formats/valve/entities/placement.hpp"

namespace replaytool::valve {
namespace {

// Cells count from the world's lowest corner.
constexpr float kHalfWorld = 16384;

SlotId find_of_kind(ClassLayout& layout, std::string_view name, Kind kind) {
  const SlotId slot = name.empty() ? kRootSlot : layout.find(name);
  return layout.codec(slot).kind == kind && layout.codec(slot).components <= Cell::kMostFloats ? slot : kRootSlot;
}

}  // namespace

void Placement::find_slots(ClassLayout& layout, const PlaceFields& fields) {
  const SlotId vector = find_of_kind(layout, fields.offset, Kind::kFloat);
  for (std::size_t i = 0; i < axes_.size(); ++i) {
    const bool is_in_vector = i < layout.codec(vector).components;
    axes_[i] = {find_of_kind(layout, fields.cells[i], Kind::kInteger),
                is_in_vector ? vector : find_of_kind(layout, fields.offsets[i], Kind::kFloat), is_in_vector ? i : 0};
  }
  parent_ = find_of_kind(layout, fields.parent, Kind::kInteger);
  slots_seen_ = layout.size();
}

std::optional<Position> Placement::position_of(ClassLayout& layout, const EntityState& state,
                                               const EngineTraits& traits, const ServerFacts& server) {
  if (!server.is_known_game) {
    return std::nullopt;
  }
  if (slots_seen_ != layout.size()) {
    find_slots(layout, traits.place);
  }
  const std::uint64_t no_index = BitReader::low_mask(traits.index_bits);
  if (const Cell* parent = state.find(parent_); parent != nullptr && (parent->integer() & no_index) != no_index) {
    return std::nullopt;
  }
  const float cell_width = server.is_dota ? 128 : 512;
  Position position;
  for (std::size_t i = 0; i < axes_.size(); ++i) {
    const Cell* const cell = state.find(axes_[i].cell);
    const Cell* const offset = state.find(axes_[i].offset);
    if (cell == nullptr || offset == nullptr) {
      return std::nullopt;
    }
    position[i] = static_cast<float>(cell->integer()) * cell_width - kHalfWorld + offset->real(axes_[i].component);
  }
  return position;
}

}  // namespace replaytool::valve
