#include "formats/blizzard/writers/replay_writer.hpp"

#include <algorithm>

#include "formats/blizzard/members.hpp"

namespace replaytool::test {
namespace {

using blizzard::Root;

Buffer versioned_document(const blizzard::Step& layout, const nlohmann::json& value) {
  ByteWriter out;
  put_versioned(out, layout, value);
  return out.buffer();
}

Buffer packed_document(const blizzard::Step& layout, const nlohmann::json& value) {
  BlizzardBits out;
  put_packed(out, layout, value);
  return out.buffer();
}

Buffer write_attributes(const std::vector<blizzard::Attribute>& attributes, std::uint32_t build) {
  ByteWriter out;
  out.zeros(build < 17326 ? 4 : 5).u32(attributes.size());
  for (const blizzard::Attribute& attribute : attributes) {
    out.u32(attribute.name_space).u32(attribute.id).u8(attribute.scope);
    out.text(std::string{attribute.value.rbegin(), attribute.value.rend()}).zeros(4 - attribute.value.size());
  }
  return out.buffer();
}

}  // namespace

Buffer write_events(const blizzard::Step& layout, std::vector<BlizzardEvent> events) {
  std::ranges::stable_sort(events, {}, &BlizzardEvent::tick);
  ByteWriter out;
  std::int64_t tick = 0;
  for (const BlizzardEvent& event : events) {
    const auto type = std::ranges::find(layout.children(), Name{event.type}, &blizzard::Step::name);
    if (type == layout.children().end()) {
      continue;
    }
    const std::int64_t delta = event.tick - std::exchange(tick, event.tick);
    const unsigned width = delta < 1 << 6 ? 0 : delta < 1 << 14 ? 1 : delta < 1 << 22 ? 2 : 3;
    if (layout.name() == "tracker"_name) {
      put_signed_varint(out.u8(3).u8(width * 2).u8(9), delta);
      put_signed_varint(out.u8(9), type->tag);
      put_versioned(out, *type, event.data);
    } else {
      BlizzardBits bits;
      bits.put(width, 2).put(delta, width == 3 ? 32 : 6 + 8 * width).put(event.user, 5);
      put_packed(bits.put(type->tag, layout.name() == "game"_name ? 7 : 4), *type, event.data);
      out.bytes(bits.buffer());
    }
  }
  return out.buffer();
}

Buffer write_lobby(blizzard::Game game, std::uint32_t build, const nlohmann::json& lobby) {
  return packed_document(*blizzard::lobby_layouts(game, build).front().root, lobby);
}

Buffer BlizzardReplay::header() const {
  const bool is_sc2 = game == blizzard::Game::kSc2;
  const std::uint32_t stated = stated_build.value_or(build);
  return versioned_document(layout_of(game, build, Root::kHeader),
                            {{"m_signature", std::string{title_of(game)} + " replay\x1B"
                                                                           "11"},
                             {"m_version",
                              {{"m_flags", 1},
                               {"m_major", is_sc2 ? 5 : 2},
                               {"m_minor", is_sc2 ? 0 : 55},
                               {"m_revision", is_sc2 ? 0 : 15},
                               {"m_build", stated},
                               {"m_baseBuild", stated}}},
                             {"m_type", 2},
                             {"m_elapsedGameLoops", ticks},
                             {"m_useScaledTime", is_sc2},
                             {"m_dataBuildNum", stated}});
}

std::vector<MpqMember> BlizzardReplay::members() const {
  std::vector<MpqMember> all;
  const auto add = [&](std::string_view name, const auto& description, auto write) {
    if (!description.empty()) {
      all.push_back({std::string{name}, write()});
    }
  };
  const auto layout = [&](Root root) -> const blizzard::Step& { return layout_of(game, build, root); };
  using namespace blizzard;
  add(kDetailsMember, details, [&] { return versioned_document(layout(Root::kDetails), details); });
  add(kMetadataMember, metadata, [&] { return to_buffer(metadata.dump(4)); });
  add(kInitDataMember, init_data, [&] {
    return packed_document(layout(Root::kInitData), {{"m_syncLobbyState", init_data}});
  });
  add(kLobbyMember, lobby, [&] { return write_lobby(game, build, lobby); });
  add(kGameMember, game_events, [&] { return write_events(layout(Root::kGame), game_events); });
  add(kMessageMember, messages, [&] { return write_events(layout(Root::kMessage), messages); });
  add(kTrackerMember, tracker_events, [&] { return write_events(layout(Root::kTracker), tracker_events); });
  add(kAttributesMember, attributes, [&] { return write_attributes(attributes, build); });
  return all;
}

Buffer BlizzardReplay::member(std::string_view name) const {
  const std::vector<MpqMember> all = members();
  return all.at(std::ranges::find(all, name, &MpqMember::name) - all.begin()).contents;
}

Buffer BlizzardReplay::file(const MpqStyle& style) const { return write_mpq(header(), members(), style).bytes; }

Buffer BlizzardReplay::file_with(std::string_view name, const Buffer& contents, const MpqStyle& style) const {
  std::vector<MpqMember> all = members();
  all.at(std::ranges::find(all, name, &MpqMember::name) - all.begin()).contents = contents;
  return write_mpq(header(), all, style).bytes;
}

}  // namespace replaytool::test
