#include "formats/blizzard/lobby/loose_decoder.hpp"

#include <algorithm>

#include "formats/blizzard/attributes.hpp"
#include "formats/blizzard/identity.hpp"
#include "formats/blizzard/lobby/lobby.hpp"
#include "formats/blizzard/members.hpp"
#include "formats/blizzard/mpq/file.hpp"
#include "formats/blizzard/words.hpp"

namespace replaytool::blizzard {
namespace {

// Before this, the field of that name held an unrelated number.
constexpr std::uint32_t kFirstLayoutWithClientBuild = 69947;

// The first path is that of the game's core mod, whose hash has never changed. A hint only saves time.
Game likely_game(Bytes bytes) {
  return as_text(bytes).substr(0, kProbeSize).find("6de41503") != std::string_view::npos ? Game::kSc2 : Game::kHots;
}

Value with_key(Value list, Setting setting) {
  for (const Value item : list) {
    const Value key = item["key"_name];
    if (key["namespace"_name].as_int() == kBlizzardNamespace && key["id"_name].as_int() == static_cast<int>(setting)) {
      return item;
    }
  }
  return {};
}

class LooseLobbyDecoder final : public Decoder {
 public:
  explicit LooseLobbyDecoder(const Context& context)
      : context_{context}, file_{context.stream, context.limits}, contents_{file_.read(0, file_.size())} {
    if (!looks_like_lobby(contents_.bytes)) {
      fail(Code::kNotAReplay, "no battlelobby layout fits, and the last one tried fails");
    }
  }

  void summarize(Summary& summary) override {
    const Lobby lobby = read_lobby();
    Tree tree{context_.limits};
    for (const Name* name : {&"archives"_name, &"maps"_name, &"clients"_name, &"trailer"_name}) {
      lobby.read_section(*name, Detail::kLongListsAsNull, tree);
    }
    const Value sections = tree.root();
    const Value client = sections["clients"_name].at(0);
    const Value account = client.is_null() ? sections["maps"_name].at(0)["author"_name] : client["toon"_name];
    const std::optional<Game> game = game_of_program(account["program"_name]);
    if (!game) {
      summary.players = lobby.people();
      return;
    }
    summary.game = title_of(*game);
    seat_people(lobby, *game, summary);
    if (game == Game::kHots && !lobby.survey().fault) {
      const std::optional<std::int64_t> queue = sections["trailer"_name]["matchmaker"_name]["queue_id"_name].as_int();
      summary.mode = queue ? queue_name(*queue) : "Custom";
      if (lobby.survey().layout.build >= kFirstLayoutWithClientBuild) {
        summary.build = client["client_build"_name].as_int();
      }
    }
    if (const auto seed = lobby.random_seed(); seed && !client.is_null() && !sections["archives"_name].is_null()) {
      summary.fingerprint = match_fingerprint(*game, *seed, sections["archives"_name], summary.players);
    }
    if (const auto region = region_of(summary.players)) {
      summary.extra.set("region", *region);
    }
  }

  void decode(Sink& sink) override {
    if (sink.wants(kLobbyStream.name)) {
      read_lobby().emit(sink);
    }
  }

  void list_parts(std::vector<Part>& parts) override {
    parts.push_back({std::string{kLobbyMember}, contents_.bytes.size()});
  }

  bool extract(std::string_view part, const BytesHandler& handler) override {
    if (part == kLobbyMember) {
      handler(contents_.bytes);
    }
    return part == kLobbyMember;
  }

 private:
  [[nodiscard]] Lobby read_lobby() const {
    return {contents_.bytes, kLobbyMember, likely_game(contents_.bytes), std::nullopt, context_};
  }

  // The settings hold indexes into the values of the definitions. Here the scopes are slots.
  [[nodiscard]] Attributes slot_attributes(const Lobby& lobby, Game game) const {
    Tree tree{context_.limits};
    lobby.read_section("attribute_definitions"_name, Detail::kFull, tree);
    const Value chosen = lobby.read_section("settings"_name, Detail::kFull, tree)["attributes"_name];
    Attributes attributes{game};
    for (const Setting setting : {Setting::kRole, Setting::kRace, Setting::kHero}) {
      const Value values = with_key(tree.root()["attribute_definitions"_name], setting)["values"_name];
      std::int64_t slot = 0;
      for (const Value pick : with_key(chosen, setting)["selection"_name]["slots"_name]) {
        const Value code = values.at(pick["index"_name].as_uint().value_or(0))["code"_name];
        attributes.all.push_back(
            {kBlizzardNamespace, static_cast<std::uint32_t>(setting), slot++, some_text(code).value_or("")});
      }
    }
    return attributes;
  }

  // The lobby's choice is not the hero played in ARAM or a brawl, so it is not given as the character.
  void seat_people(const Lobby& lobby, Game game, Summary& summary) const {
    const Attributes attributes = slot_attributes(lobby, game);
    for (Player& person : lobby.people()) {
      const std::int64_t slot = person.slot.value_or(-1);
      if (attributes.code(Setting::kRole, slot) == "Watc") {
        summary.observers.push_back(std::move(person));
        continue;
      }
      const Setting choice = game == Game::kSc2 ? Setting::kRace : Setting::kHero;
      if (const auto meaning = attributes.meaning(choice, slot); meaning && meaning != "none") {
        person.extra.set("lobby_choice", *meaning);
      }
      summary.players.push_back(std::move(person));
    }
  }

  const Context& context_;
  File file_;
  Blob contents_;
};

}  // namespace

std::unique_ptr<Decoder> open_loose_lobby(const Context& context) {
  return std::make_unique<LooseLobbyDecoder>(context);
}

}  // namespace replaytool::blizzard
