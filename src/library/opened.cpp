#include "library/opened.hpp"

#include "core/formatted.hpp"
#include "core/text.hpp"
#include "formats/registry.hpp"
#include "input/foreign.hpp"
#include "input/unwrap.hpp"
#include "input/zip.hpp"
#include "library/zip_replays.hpp"

namespace replaytool {
namespace {

[[noreturn]] void fail_foreign(std::string_view description) {
  std::vector<std::string> games;
  for (const Format* format : all_formats()) {
    games.emplace_back(format->info.games);
  }
  fail(Code::kNotAReplay, formatted("not a replay: {}. Supported: {}", description, joined(games, "; ")));
}

const Format& recognise(Stream& stream, std::string_view file_name, const Options& options) {
  if (!options.format.empty() && format_named(options.format) == nullptr) {
    fail(Code::kUnsupported, formatted("there is no format named '{}'", options.format));
  }
  const Bytes head = stream.peek(kProbeSize);
  const Format* format = options.format.empty() ? detect_format(head) : format_named(options.format);
  if (format == nullptr) {
    format = format_anchored_by(file_name);
  }
  if (format == nullptr || head.empty()) {
    stream.check();
    fail_foreign(head.empty() ? "it is empty" : "it looks like " + describe_foreign(head));
  }
  return *format;
}

Location only_replay_in(const Zip& zip, const Options& options) {
  const std::vector<const ZipEntry*> replays = first_replays_in(zip, options);
  if (replays.size() > 1) {
    fail(Code::kUnsupported, "this zip holds several replays, and has to be unpacked first");
  }
  if (replays.empty() && zip.damage()) {
    throw DecodeError{*zip.damage()};
  }
  if (replays.empty()) {
    fail_foreign("it is a zip archive with no replay in it");
  }
  return zip.locate(*replays.front());
}

}  // namespace

Opened::Opened(Location location, const Options& options) : location_{std::move(location)} {
  while (true) {
    std::uint64_t depth = location_.depth;
    stream_ = unwrap(Stream{location_.open(stored_size_)}, depth, options.limits, stored_size_, options.threads);
    if (!starts_like_zip(stream_->peek(4))) {
      break;
    }
    location_ = only_replay_in(*Zip::open(location_, *stream_, depth, options.limits), options);
  }
  format_ = &recognise(*stream_, location_.file_name, options);
}

bool is_skippable(const Diagnostic& error, std::string_view file_name) {
  const bool says_nothing_of_content = error.code == Code::kUnreadable || error.code == Code::kUnsupported;
  return !says_nothing_of_content && !is_named_like_a_replay(file_name) && format_anchored_by(file_name) == nullptr;
}

}  // namespace replaytool
