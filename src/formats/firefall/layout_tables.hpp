// The layouts of message bodies, compiled from proto/firefall/*.layout.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "replaytool/name.hpp"

namespace replaytool::firefall {

// The protocol that the layouts describe: that of the game's last build.
inline constexpr std::uint32_t kLayoutProtocol = 19551;

// While a layout is read, the integers that its later fields depend on are kept in numbered slots.
inline constexpr std::size_t kSlotCount = 8;

enum class Type : std::uint8_t {
  kU8,
  kU16,
  kU32,
  kI8,
  kI16,
  kI32,
  kU64,
  kI64,
  kF16,
  kF32,
  kF64,
  kQ16,
  kVec3,
  kVec4,
  kString,
  kCharacter,  // One byte of a counted text.
  kStructure,
};

// How many values a field holds, and what LayoutField::count_argument then means.
enum class Count : std::uint8_t {
  kSingle,
  kFixed,          // The number itself.
  kPrefixed,       // The Type of the number that comes first.
  kFromField,      // The slot that holds the number.
  kBitsFromField,  // The slot that holds a number of bits.
  kRest,
};

struct Condition {
  std::uint32_t mask;
  std::uint16_t value;
  std::uint8_t slot;
  bool is_equal;
};

struct LayoutField {
  std::uint16_t key;        // In kFieldKeys.
  std::uint16_t structure;  // In kLayouts, for Type::kStructure.
  std::uint16_t first_condition;
  std::uint8_t condition_count;
  Type type;
  Count count;
  std::uint8_t count_argument;
  std::uint8_t slot;  // 0 if nothing depends on this field.
  bool is_nullable;
};

// No structure is empty or holds itself: the generator sees to that.
struct Layout {
  std::string_view name;
  std::uint16_t first_field;
  std::uint8_t field_count;
  std::uint8_t nullable_count;
};

extern const std::span<const Name> kFieldKeys;
extern const std::span<const Condition> kConditions;
extern const std::span<const LayoutField> kLayoutFields;
extern const std::span<const Layout> kLayouts;  // Sorted by name.

inline std::span<const LayoutField> fields_of(const Layout& layout) {
  return kLayoutFields.subspan(layout.first_field, layout.field_count);
}

inline std::span<const Condition> conditions_of(const LayoutField& field) {
  return kConditions.subspan(field.first_condition, field.condition_count);
}

}  // namespace replaytool::firefall
