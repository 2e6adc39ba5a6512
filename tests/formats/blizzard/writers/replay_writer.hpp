// A replay of either game as a description that a test can change before writing it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "formats/blizzard/attributes.hpp"
#include "formats/blizzard/writers/encodings.hpp"
#include "formats/blizzard/writers/mpq_writer.hpp"

namespace replaytool::test {

struct BlizzardEvent {
  std::int64_t tick;
  std::string type;
  nlohmann::json data;
  std::uint64_t user = 0;
};

struct BlizzardReplay {
  blizzard::Game game;
  std::uint32_t build;                          // Whose layouts are written.
  std::optional<std::uint32_t> stated_build{};  // What the header says, if not that.
  std::int64_t ticks = 0;
  // A stream that is null or empty has no member.
  nlohmann::json details{};
  nlohmann::json init_data{};  // What is within m_syncLobbyState.
  nlohmann::json lobby{};
  nlohmann::json metadata{};
  std::vector<blizzard::Attribute> attributes{};
  // In any order of time. Those of a type that the build lacks are left out.
  std::vector<BlizzardEvent> tracker_events{};
  std::vector<BlizzardEvent> game_events{};
  std::vector<BlizzardEvent> messages{};

  [[nodiscard]] Buffer header() const;
  // In the order in which the games store them.
  [[nodiscard]] std::vector<MpqMember> members() const;
  [[nodiscard]] Buffer member(std::string_view name) const;
  [[nodiscard]] Buffer file(const MpqStyle& style = {}) const;
  // With other contents for one member.
  [[nodiscard]] Buffer file_with(std::string_view name, const Buffer& contents, const MpqStyle& style = {}) const;
};

Buffer write_events(const blizzard::Step& layout, std::vector<BlizzardEvent> events);
Buffer write_lobby(blizzard::Game game, std::uint32_t build, const nlohmann::json& lobby);

}  // namespace replaytool::test
