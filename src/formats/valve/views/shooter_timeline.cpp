// The rounds, kills and bombs of CS2, and the kills of Deadlock.
#include "core/formatted.hpp"
#include "formats/valve/match/controllers.hpp"
#include "formats/valve/names.hpp"
#include "formats/valve/views/follower.hpp"

namespace replaytool::valve {
namespace {

// A death is a kill where one enemy, or one team-mate, is named as its cause.
Happening kill_or_death(const Stamp& stamp, const Who& killer, const Who& victim, std::optional<std::string> cause) {
  const bool has_killer = killer.name && (killer.account != victim.account || killer.name != victim.name);
  if (has_killer) {
    return {{.stamp = stamp, .kind = "kill", .subject = std::move(cause)}, killer, victim};
  }
  return {{.stamp = stamp, .kind = "death", .subject = std::move(cause)}, victim};
}

Happening cs2_death(const Roster& roster, const Record& record) {
  const Value data = record.data;
  const std::string cause =
      cs2_weapon_name(name_in(data["weapon"])) + (data["headshot"].as_bool().value_or(false) ? " (headshot)" : "");
  return kill_or_death(record.stamp, roster.of_user(data["attacker"]), roster.of_user(data["userid"]), cause);
}

// Deadlock's messages name a hero's entity, to which its player's controller has a handle.
Who owner_of_hero(const Match& match, Value index) {
  constexpr std::int64_t kIndexMask = 0x3FFF;
  for (const Controller& controller : controllers_of(match.playback().entities())) {
    const auto handle = controller.entity.integer("m_hHeroPawn");
    if (handle && (*handle & kIndexMask) == index.as_int()) {
      return match.roster().in_slot(controller.slot);
    }
  }
  return {};
}

class ShooterTimeline final : public Follower {
 public:
  [[nodiscard]] Selection selection() const override {
    return {
        .streams = {"gameevents", "usermessages"},
        .types = {"player_death", "bomb_planted", "bomb_defused", "round_start", "round_end", "k_EUserMsg_HeroKilled"}};
  }

  void on_record(const Match& match, const Record& record) override {
    const std::string_view type = record.type.text();
    const Value data = record.data;
    if (type == "k_EUserMsg_HeroKilled") {
      keep(match, rows_,
           kill_or_death(record.stamp, owner_of_hero(match, data["entindex_scorer"]),
                         owner_of_hero(match, data["entindex_victim"]), {}));
    } else if (type == "player_death" && match.game() != Game::kDeadlock) {
      keep(match, rows_, cs2_death(match.roster(), record));
    } else if (type.starts_with("bomb_")) {
      keep(match, rows_,
           {{record.stamp, type == "bomb_planted" ? "plant" : "defuse"}, match.roster().of_user(data["userid"])});
    } else if (type == "round_start" && !round_) {
      add_round_start(match, record.stamp, {});
    } else if (type == "round_end" && !round_) {
      add_round_end(match, record.stamp, data["winner"].as_int(), data["reason"].as_int().value_or(0));
    }
  }

  // Most builds send no events for rounds, so these are read off the rules wherever there are any.
  void on_packet(const Match& match) override {
    const EntityView rules = match.playback().entities().first_of(kCs2RulesClass);
    const auto end_reason = rules.integer("m_pGameRules.m_eRoundWinReason");
    if (!end_reason) {
      round_.reset();
      return;
    }
    const Round now{*end_reason, rules.integer("m_pGameRules.m_bHasMatchStarted") == 1};
    const Stamp& stamp = match.playback().stamp();
    if (round_ && now.end_reason != 0 && now.end_reason != round_->end_reason) {
      add_round_end(match, stamp, rules.integer("m_pGameRules.m_iRoundWinStatus"), now.end_reason);
    } else if (round_ && now.end_reason == 0 && (round_->end_reason != 0 || (now.is_match && !round_->is_match))) {
      add_round_start(match, stamp, figure_of(rules, "m_pGameRules.m_totalRoundsPlayed"));
    }
    round_ = now;
  }

  void finish(const Match& match, Report& report) override {
    for (Happening& row : rows_) {
      report.timeline.push_back(attributed(match.roster(), std::move(row)));
    }
  }

 private:
  struct Round {
    std::int64_t end_reason;  // 0 while it is being played.
    bool is_match;            // The warm-up is over.
  };

  void add_round_start(const Match& match, const Stamp& stamp, std::optional<std::int64_t> rounds_played) {
    const auto subject = rounds_played ? std::optional{formatted("round {}", *rounds_played + 1)} : std::nullopt;
    keep(match, rows_, {{.stamp = stamp, .kind = "round_start", .subject = subject}});
  }

  void add_round_end(const Match& match, const Stamp& stamp, std::optional<std::int64_t> winner, std::int64_t reason) {
    keep(match, rows_,
         {{.stamp = stamp,
           .kind = "round_end",
           .team = playing_team(match.game(), winner),
           .subject = cs2_round_end_reason(reason)}});
  }

  std::vector<Happening> rows_;
  std::optional<Round> round_;
};

}  // namespace

std::unique_ptr<Follower> follow_shooter_timeline() { return std::make_unique<ShooterTimeline>(); }

}  // namespace replaytool::valve
