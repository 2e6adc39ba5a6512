#include "support/replay_files.hpp"

#include "input/location.hpp"
#include "output/card.hpp"
#include "output/json_fields.hpp"
#include "output/json_record.hpp"
#include "output/roster.hpp"
#include "output/rows.hpp"
#include "output/view_text.hpp"

namespace replaytool::test {
namespace {

class MemoryFolder final : public Folder {
 public:
  MemoryFolder(const Files& files, std::string prefix) : files_{files}, prefix_{std::move(prefix)} {}

  [[nodiscard]] std::vector<Entry> list(std::string_view path) const override {
    const std::string prefix = prefix_ + std::string{path} + (path.empty() ? "" : "/");
    std::map<std::string, Entry> entries;
    for (auto it = files_.lower_bound(prefix); it != files_.end() && it->first.starts_with(prefix); ++it) {
      const std::size_t slash = it->first.find('/', prefix.size());
      const std::string name = it->first.substr(0, slash).substr(prefix.size());
      const bool is_folder = slash != std::string::npos;
      entries[name] = {name, is_folder ? 0 : it->second.size(), is_folder};
    }
    std::vector<Entry> sorted;
    sorted.reserve(entries.size());
    for (const auto& entry : entries) {
      sorted.push_back(entry.second);
    }
    return sorted;
  }

  [[nodiscard]] std::unique_ptr<Source> open(std::string_view path) const override {
    const auto found = files_.find(prefix_ + std::string{path});
    return found == files_.end() ? nullptr : memory_source(found->second);
  }

 private:
  const Files& files_;
  std::string prefix_;
};

void exercise_views(const Replay& replay, TextBuffer& out) {
  const Screen screen{.has_color = true, .is_terminal = true};
  write_chat(out, replay.view(View::kChat).value, screen);
  write_timeline(out, replay.view(View::kTimeline).value, screen);
  if (const Report report = replay.view(View::kStats).value; !report.stats.empty()) {
    write_stats(out, report, by_team(report.summary), screen);
  }
}

}  // namespace

Replay ReplayFiles::open(const Options& options) const {
  const std::size_t name_start = main.rfind('/') + 1;
  const auto open_main = [&bytes = files.at(main)](StoredSize& stored) {
    stored += bytes.size();
    return memory_source(bytes);
  };
  const auto folder = std::make_shared<MemoryFolder>(files, main.substr(0, name_start));
  return {std::make_shared<Location>(Location{open_main, folder, main.substr(name_start)}), options};
}

Outcome exercise(const ReplayFiles& files, const Options& options) {
  const Replay replay = files.open(options);
  Outcome verdict = replay.verify();
  if (verdict.error) {
    return verdict;
  }
  TextBuffer out;
  const auto [summary, outcome] = replay.summary();
  write_json_line(out, summary_row("file", summary, outcome));
  write_card(out, "file", summary, {});
  JsonRecordWriter writer{out, ""};
  static_cast<void>(replay.records({.streams = {"all"}, .raw = true}, [&](const Record& record) {
    out.clear();
    writer.write(record);
  }));
  exercise_views(replay, out);
  if (const std::vector<Part> parts = replay.parts().value; !parts.empty()) {
    for (const Part* part : {&parts.front(), &parts.back()}) {
      static_cast<void>(replay.extract(part->name, [&](Bytes bytes) { out << as_text(bytes); }));
    }
  }
  return verdict;
}

Options fuzz_options() {
  return {.limits = {.unpacked = 8 << 20, .part = 4 << 20, .entries = 1000, .values = 200'000, .schema = 100'000}};
}

}  // namespace replaytool::test
