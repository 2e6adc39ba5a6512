// Writes PUBG replay folders.
#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "support/replay_files.hpp"

namespace replaytool::test {

// Keys, each with its value as JSON.
using PubgMembers = std::vector<std::pair<std::string, std::string>>;

inline constexpr std::string_view kPubgMatchName =
    "match.bro.official.pc-2018-42.steam.duo-fpp.eu.2026.09.08.19.5eed0c0d-e000-4000-8000-00000a11ce55";

std::string pubg_quoted(std::string_view text);
// As the game indents its string files, and as it packs its payloads.
std::string pubg_indented(const PubgMembers& members);
std::string pubg_compact(const PubgMembers& members);

Buffer pubg_utf16(std::string_view text, std::endian order = std::endian::little);
// With the length in front and the zero behind, in UTF-16 if any character is not ASCII.
Buffer pubg_string(std::string_view text);
// The same, but always byte by byte.
Buffer pubg_data_file(std::string_view bytes, bool has_final_zero = true);
std::string pubg_shifted(std::string_view json);
std::string pubg_base64(std::string_view bytes, bool for_urls = false);
std::string pubg_token(std::string_view claims, std::string_view signature);
Buffer pubg_header(std::uint32_t version);

struct PubgPlayer {
  std::string name;
  int team = 1;
  int rank = 0;
  int kills = 0;
  double damage = 0;

  [[nodiscard]] std::string id() const;
};

std::string pubg_summary(const std::vector<PubgPlayer>& players, int player_count = 96);
// With the keys of 2026.
PubgMembers pubg_kill(const PubgPlayer& killer, const PubgPlayer& victim, std::string_view causer = "WeapHK416_C",
                      std::string_view damage_type = "Damage_Gun");

class PubgWriter {
 public:
  PubgWriter();

  PubgMembers info;
  Files files;  // All but PUBG.replayinfo.

  // Replaces or adds a key of the replayinfo.
  PubgWriter& set(std::string_view key, std::string json);
  // The event's own file, with a payload as base64 if there is one.
  PubgWriter& event(const std::string& id, std::int64_t time, std::string_view payload = {});
  // An event with its payload in data/.
  PubgWriter& event_with_file(const std::string& id, std::int64_t time, std::string_view payload);

  [[nodiscard]] ReplayFiles finish() const;
};

}  // namespace replaytool::test
