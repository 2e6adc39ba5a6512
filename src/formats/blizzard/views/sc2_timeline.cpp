// Build orders, upgrades and losses.
#include <algorithm>
#include <initializer_list>

#include "core/glob.hpp"
#include "formats/blizzard/roster.hpp"
#include "formats/blizzard/views/units.hpp"
#include "formats/blizzard/views/views.hpp"

namespace replaytool::blizzard {
namespace {

bool is_one_of(std::string_view name, std::initializer_list<std::string_view> patterns) {
  return std::ranges::any_of(patterns, [&](std::string_view pattern) { return glob_matches(pattern, name); });
}

// Larvae, what abilities summon, and the helpers of maps and interfaces.
bool is_incidental_unit(std::string_view type) {
  return is_one_of(type, {"*Larva",           "Egg",
                          "Broodling*",       "Locust*",
                          "Interceptor*",     "MULE",
                          "AutoTurret",       "PointDefenseDrone",
                          "RavenRepairDrone", "Changeling*",
                          "InfestedTerran*",  "InfestorTerran*",
                          "CreepTumor*",      "AdeptPhaseShift",
                          "DisruptorPhased",  "OracleStasisTrap",
                          "KD8Charge",        "ForceField",
                          "Beacon*",          "*Dummy*",
                          "*Missile",         "*Weapon",
                          "*Placeholder",     "Shape*",
                          "ApplyVision"});
}

bool is_cosmetic_upgrade(std::string_view type) {
  return is_one_of(type, {"Spray*", "Reward*", "*Skin", "GhostAlternate", "GameHeart*"});
}

// These start like a building does. Co-op has variants of them, such as ZealotAiur.
bool is_warp_in(std::string_view type) {
  return is_one_of(type, {"Zealot*", "Stalker*", "Dragoon*", "Sentry*", "Adept*", "HighTemplar*", "DarkTemplar*",
                          "Archon*", "DarkArchon*"});
}

// Other changes of type are only modes: burrowed, sieged, flying, a cocoon.
bool is_morph(std::string_view type) {
  return is_one_of(
      type, {"Lair", "Hive", "GreaterSpire", "LurkerDenMP", "Baneling", "Ravager", "Lurker", "LurkerMP", "BroodLord",
             "Overseer", "OverlordTransport", "OrbitalCommand", "PlanetaryFortress", "WarpGate", "Mothership"});
}

class Sc2Timeline {
 public:
  Sc2Timeline(Report& report, const Limits& limits) : report_{report}, limits_{limits}, units_{limits} {}

  void add(const Record& event) {
    if (event.type == "SUnitBornEvent"_name || event.type == "SUnitInitEvent"_name) {
      add_unit(event);
    } else if (event.type == "SUnitDiedEvent"_name) {
      add_loss(event);
    } else if (event.type == "SUnitTypeChangeEvent"_name) {
      add_morph(event);
    } else if (event.type == "SUnitOwnerChangeEvent"_name) {
      units_.change_owner(event.data);
    } else {
      add_upgrade(event);
    }
  }

 private:
  void add_unit(const Record& event) {
    const std::string_view type = unit_type_of(event.data);
    if (is_incidental_unit(type) ||
        event.data["m_creatorAbilityName"_name].as_text().value_or("").starts_with("Hallucination")) {
      units_.remove(event.data);
      return;
    }
    units_.add(event.data, type);
    const bool is_building = event.type == "SUnitInitEvent"_name && !is_warp_in(type);
    add_happening(event, is_building ? "build" : "train", event.data["m_controlPlayerId"_name].as_int(), type);
  }

  void add_morph(const Record& event) {
    const std::string_view type = unit_type_of(event.data);
    if (LivingUnits::Unit* unit = units_.find(event.data); unit != nullptr && unit->type != type && is_morph(type)) {
      unit->type = type;
      add_happening(event, "morph", unit->owner, type);
    }
  }

  // A drone that becomes a building and templars that merge die too, but have no killer.
  void add_loss(const Record& event) {
    const std::optional<LivingUnits::Unit> unit = units_.remove(event.data);
    if (const auto killer = event.data["m_killerPlayerId"_name].as_int(); unit && killer) {
      add_happening(event, "loss", unit->owner, unit->type, killer);
    }
  }

  void add_upgrade(const Record& event) {
    const std::string_view type = event.data["m_upgradeTypeName"_name].as_text().value_or("");
    if (event.data["m_count"_name].as_int() > 0 && !is_cosmetic_upgrade(type)) {
      add_happening(event, "upgrade", event.data["m_playerId"_name].as_int(), type);
    }
  }

  // What exists at tick 0 is the map's doing.
  void add_happening(const Record& event, std::string_view kind, std::optional<std::int64_t> player_id,
                     std::string_view subject, std::optional<std::int64_t> other_id = {}) {
    const std::vector<Player>& players = report_.summary.players;
    TimelineEvent row{event.stamp, kind, find_player(players, &Player::player_id, player_id)};
    if (!row.player_index || event.stamp.tick == 0) {
      return;
    }
    row.subject = subject;
    if (const auto other = find_player(players, &Player::player_id, other_id)) {
      row.target = players[*other].name;
    }
    add_row(report_.timeline, std::move(row), limits_);
  }

  Report& report_;
  const Limits& limits_;
  LivingUnits units_;
};

}  // namespace

void add_sc2_timeline(Recording& recording, Report& report) {
  Sc2Timeline timeline{report, recording.context().limits};
  if (!recording.scan(Root::kTracker,
                      {"SUnitBornEvent", "SUnitInitEvent", "SUnitDiedEvent", "SUnitTypeChangeEvent",
                       "SUnitOwnerChangeEvent", "SUpgradeEvent"},
                      [&](const Record& event) { timeline.add(event); })) {
    report.notes.emplace_back(
        "a timeline needs tracker events, which anonymised replays and those from before patch 2.0.8 lack");
  }
}

}  // namespace replaytool::blizzard
