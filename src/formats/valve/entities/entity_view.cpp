#include "formats/valve/entities/entity_view.hpp"

#include "formats/valve/entities/world.hpp"

namespace replaytool::valve {
namespace {

struct ViewedField {
  const Cell* cell = nullptr;
  Kind kind = Kind::kNull;
};

// Only single values: vectors and arrays count as absent.
ViewedField view_field(const Entity* entity, std::string_view name) {
  if (entity == nullptr) {
    return {};
  }
  ClassLayout& layout = entity->type->layout;
  const SlotId slot = layout.find(name);
  const Cell* const cell = entity->state.find(slot);
  if (cell == nullptr || layout.codec(slot).components != 0) {
    return {};
  }
  return {cell, layout.codec(slot).kind};
}

std::optional<std::int64_t> integer_of(const ViewedField& field) {
  switch (field.kind) {
    case Kind::kBool:
      return field.cell->integer() != 0 ? 1 : 0;
    case Kind::kInteger:
    case Kind::kWideSigned:
    case Kind::kWideUnsigned:
      return static_cast<std::int64_t>(field.cell->integer());
    default:
      return std::nullopt;
  }
}

}  // namespace

std::string_view EntityView::class_name() const { return entity_ != nullptr ? entity_->type->name.text() : ""; }

std::optional<std::int64_t> EntityView::integer(std::string_view field) const {
  return integer_of(view_field(entity_, field));
}

std::optional<double> EntityView::number(std::string_view field) const {
  const ViewedField found = view_field(entity_, field);
  if (found.kind == Kind::kFloat) {
    return found.cell->real();
  }
  const std::optional<std::int64_t> whole = integer_of(found);
  return whole ? std::optional{static_cast<double>(*whole)} : std::nullopt;
}

std::optional<std::string_view> EntityView::text(std::string_view field) const {
  const ViewedField found = view_field(entity_, field);
  return found.kind == Kind::kText ? std::optional{entity_->state.run(*found.cell)} : std::nullopt;
}

}  // namespace replaytool::valve
