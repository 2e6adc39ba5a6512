// The layouts in proto/blizzard, as the constant tables that the build compiles them to.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "formats/blizzard/game.hpp"
#include "replaytool/name.hpp"

namespace replaytool::blizzard {

enum class Op : std::uint8_t {
  kInt,
  kBool,
  kStruct,
  kWideSigned,  // Stored with half its range added.
  kWideUnsigned,
  kFloat,
  kDouble,
  kFourcc,
  kNull,
  kText,
  kBytes,
  kBitset,
  kList,
  kChoice,
  kInline,  // A struct whose fields join the enclosing one.
  kUnused,  // A tag that its choice does not list.
};

// One value to decode, with all that the decoder needs to know of it in 16 bytes.
struct Step {
  static constexpr std::uint16_t kVariable = 0xFFFF;

  Op op;
  std::uint8_t bits;  // Of the number that comes first: a value, a length, a count or a tag.
  std::uint8_t is_optional;
  std::uint8_t child_count;
  std::uint16_t name_index;
  std::uint16_t first_child;
  std::uint16_t tag;         // Within a versioned struct.
  std::uint16_t fixed_bits;  // The whole value's bit-packed size, or kVariable.
  std::int32_t offset;       // Added to the first number.

  // Empty for the item of a list.
  [[nodiscard]] const Name& name() const;
  // The fields of a struct, the item of a list, or the options of a choice by tag.
  [[nodiscard]] std::span<const Step> children() const;
  // Of a choice; null if the tag is not listed.
  [[nodiscard]] const Step* option(std::uint64_t option_tag) const;
};

extern const Name kStepNames[];
extern const Step kSteps[];

inline const Name& Step::name() const { return kStepNames[name_index]; }
inline std::span<const Step> Step::children() const { return {&kSteps[first_child], child_count}; }
inline const Step* Step::option(std::uint64_t option_tag) const {
  return option_tag < child_count && children()[option_tag].op != Op::kUnused ? &children()[option_tag] : nullptr;
}

// The root of a document is a struct. That of an event stream is a choice, with event ids for tags.
enum class Root : std::uint8_t { kHeader, kDetails, kInitData, kGame, kMessage, kTracker };

struct ListedBuild {
  Game game;
  std::uint32_t base_build;
  std::array<std::uint16_t, 6> roots;  // Indexes into kSteps, by Root.
};

struct LobbyProfile {
  Game game;
  std::uint32_t first_build;
  std::uint16_t root;
};

// Both are sorted by game, then by build.
std::span<const ListedBuild> listed_builds();
std::span<const LobbyProfile> lobby_profiles();

struct Layout {
  const Step* root;
  std::uint32_t build;  // The listed build that it belongs to; of a lobby, the first such build.
};

// The build's own layout alone, if it is listed. Otherwise those of its neighbours, the likeliest first.
std::vector<Layout> replay_layouts(Game game, std::uint32_t base_build, Root root);
// Every distinct lobby layout of the game, the likeliest first.
std::vector<Layout> lobby_layouts(Game game, std::uint32_t build);

}  // namespace replaytool::blizzard
