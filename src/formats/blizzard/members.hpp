// The names of a replay's members, and of the streams that they are decoded to.
#pragma once

#include <array>
#include <string_view>

#include "replaytool/replay.hpp"

namespace replaytool::blizzard {

inline constexpr std::string_view kDetailsMember = "replay.details";
inline constexpr std::string_view kDetailsBackupMember = "replay.details.backup";
inline constexpr std::string_view kInitDataMember = "replay.initData";
inline constexpr std::string_view kInitDataBackupMember = "replay.initData.backup";
inline constexpr std::string_view kLobbyMember = "replay.server.battlelobby";
inline constexpr std::string_view kAttributesMember = "replay.attributes.events";
inline constexpr std::string_view kMetadataMember = "replay.gamemetadata.json";
inline constexpr std::string_view kTrackerMember = "replay.tracker.events";
inline constexpr std::string_view kGameMember = "replay.game.events";
inline constexpr std::string_view kMessageMember = "replay.message.events";

inline constexpr std::array<std::string_view, 15> kKnownMembers{
    kDetailsMember,
    kDetailsBackupMember,
    kInitDataMember,
    kInitDataBackupMember,
    kLobbyMember,
    kAttributesMember,
    kMetadataMember,
    kTrackerMember,
    kGameMember,
    kMessageMember,
    // No layout is published for these.
    "replay.load.info",
    "replay.resumable.events",
    "replay.smartcam.events",
    "replay.sync.events",
    "replay.sync.history",
};

inline constexpr StreamInfo kLobbyStream{"battlelobby"_name, "Battle.net's start message: battletags, levels, parties"};

inline constexpr std::array<StreamInfo, 9> kReplayStreams{{
    {"header"_name, "the version of the game and the length of the recording"},
    {"details"_name, "map, date, players and results"},
    {"initdata"_name, "the lobby: users, slots and game options"},
    kLobbyStream,
    {"attributes"_name, "the lobby's settings, with their meanings"},
    {"metadata"_name, "StarCraft II's own summary, with MMR and APM"},
    {"tracker"_name, "what happened: units, upgrades, scores"},
    {"game"_name, "what people did: commands, selections, camera moves"},
    {"message"_name, "chat, pings and loading progress"},
}};

}  // namespace replaytool::blizzard
