#include "formats/valve/game_events.hpp"

#include <string>

#include "formats/valve/streams.hpp"

namespace replaytool::valve {
namespace {

constexpr std::uint32_t kEventName = 1;
constexpr std::uint32_t kEventId = 2;
constexpr std::uint32_t kEventKeys = 3;

// A key has its type and one of seven fields. The field says all that is needed, also for types added since.
void add_event_value(const Name& name, Bytes key, Tree& tree) {
  for (WireReader field{key}; field.next();) {
    switch (field.number()) {
      case 2:
        return tree.text(name, field.text());
      case 3:
        return tree.real(name, field.float32());
      case 4:
      case 5:
      case 6:
        return tree.integer(name, field.int32());
      case 7:
        return tree.boolean(name, field.boolean());
      case 8:
        return tree.wide_unsigned(name, field.uint64());
      default:
        break;
    }
  }
  tree.null(name);
}

}  // namespace

GameEvents::GameEvents(Stage& stage)
    : stage_{stage}, wants_events_{stage.sink.wants(kGameEventsStream)}, early_events_{stage.context.limits} {}

void GameEvents::read_list(Bytes message) {
  // Each event and each key takes two bytes at the least.
  check_limit(stage_.context.limits, &Limits::entries, message.size() / 2, "the list of game events");
  stage_.context.budget.spend(8 * message.size());
  HashMap<std::int32_t, Descriptor> descriptors;
  for (WireReader field{message}; field.next();) {
    if (field.number() == 1) {
      descriptors[find_field(field.bytes(), 1).int32()] = read_descriptor(field.bytes());
    }
  }
  descriptors_ = std::move(descriptors);
  release_early_events();
}

GameEvents::Descriptor GameEvents::read_descriptor(Bytes message) {
  Descriptor descriptor{.name = &intern(find_field(message, 2).text())};
  descriptor.is_wanted = wants_events_ && stage_.sink.wants_type(descriptor.name->text());
  for (WireReader field{message}; field.next();) {
    if (field.number() == kEventKeys) {
      descriptor.keys.push_back(&intern(find_field(field.bytes(), 2).text()));
    }
  }
  return descriptor;
}

void GameEvents::read_event(Bytes message) {
  constexpr std::size_t kMostHeld = 1 << 20;
  if (!wants_events_ || !stage_.is_in_time) {
    return;
  }
  if (!awaits_list_) {
    return emit(message, stage_.stamp);
  }
  early_events_.add(stage_.stamp, message);
  if (early_events_.size() > kMostHeld) {
    release_early_events();
  }
}

void GameEvents::release_early_events() {
  awaits_list_ = false;
  early_events_.release(
      [&](const Stamp& stamp, Bytes message) { stage_.faults.attempt("a game event", [&] { emit(message, stamp); }); });
}

const GameEvents::Descriptor* GameEvents::descriptor_of(Bytes event) const {
  for (WireReader field{event}; field.next();) {
    if (field.number() == kEventId) {
      const auto found = descriptors_.find(field.int32());
      return found == descriptors_.end() ? nullptr : &found->second;
    }
  }
  return nullptr;
}

bool GameEvents::is_combat_entry(Bytes message) const {
  const Descriptor* descriptor = descriptor_of(message);
  return descriptor != nullptr && *descriptor->name == "dota_combatlog"_name;
}

void GameEvents::add_values(Bytes message, Tree& tree) {
  const Descriptor* descriptor = descriptor_of(message);
  std::size_t position = 0;
  for (WireReader field{message}; field.next();) {
    if (field.number() == kEventKeys) {
      const bool is_named = descriptor != nullptr && position < descriptor->keys.size();
      const Name& key = is_named ? *descriptor->keys[position] : intern(std::to_string(position));
      stage_.context.budget.spend(key.text().size() / 8);
      add_event_value(key, field.bytes(), tree);
      ++position;
    }
  }
}

void GameEvents::emit(Bytes message, const Stamp& stamp) {
  const Descriptor* descriptor = descriptor_of(message);
  if (descriptor != nullptr && !descriptor->is_wanted) {
    return;
  }
  add_values(message, stage_.sink.begin());
  if (descriptor != nullptr) {
    stage_.context.budget.spend(descriptor->name->text().size() / 8);
    return stage_.sink.emit(kGameEventsStream, *descriptor->name, stamp);
  }
  stage_.context.reporter.warn(Code::kLayoutUnknown, "events that the demo does not describe have numbers for keys",
                               kGameEventsStream.text());
  const std::string_view own_name = find_field(message, kEventName).text();
  const std::string numbered = "Event" + std::to_string(find_field(message, kEventId).int32());
  stage_.sink.emit(kGameEventsStream, Name{own_name.empty() ? numbered : own_name}, stamp);
}

const Name& GameEvents::intern(std::string_view text) {
  const std::size_t known = names_.size();
  check_limit(stage_.context.limits, &Limits::part, names_size_ + text.size(), "the names of game events");
  const Name& name = names_.intern(text);
  names_size_ += (names_.size() - known) * (2 * sizeof(Name) + text.size());
  return name;
}

}  // namespace replaytool::valve
