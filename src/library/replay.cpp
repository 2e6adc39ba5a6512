#include "replaytool/replay.hpp"

#include <algorithm>

#include "core/formatted.hpp"
#include "formats/registry.hpp"
#include "library/complete.hpp"
#include "library/finder.hpp"
#include "library/reading.hpp"

namespace replaytool {

std::vector<FormatInfo> formats() {
  std::vector<FormatInfo> infos;
  for (const Format* format : all_formats()) {
    infos.push_back(format->info);
  }
  return infos;
}

Replay Replay::open(const std::filesystem::path& path, Options options) {
  auto location = std::make_shared<Location>(locate_replay(path, options));
  return {std::move(location), std::move(options)};
}

Replay Replay::from_memory(Bytes bytes, Options options) {
  const auto open_bytes = [bytes](StoredSize& stored) {
    stored += bytes.size();
    return memory_source(bytes);
  };
  return {std::make_shared<Location>(Location{open_bytes}), std::move(options)};
}

Replay::Replay(std::shared_ptr<const Location> location, Options options)
    : location_{std::move(location)}, options_{std::move(options)} {}

Read<Summary> Replay::summary() const {
  Read<Summary> read;
  read.outcome = read_replay(*location_, options_, [&](Decoder& decoder, const Context&, const FormatInfo&) {
    decoder.summarize(read.value);
  });
  complete(read.value);
  return read;
}

Read<Report> Replay::view(View view) const {
  Read<Report> read;
  read.outcome = read_replay(*location_, options_, [&](Decoder& decoder, const Context&, const FormatInfo& format) {
    if (std::ranges::find(format.views, view) != format.views.end()) {
      decoder.view(view, read.value);
    } else {
      read.value.notes.push_back(formatted("{} files have nothing for {}", format.name, to_string(view)));
    }
  });
  complete(read.value);
  return read;
}

Read<std::vector<Part>> Replay::parts() const {
  Read<std::vector<Part>> read;
  read.outcome = read_replay(*location_, options_, [&](Decoder& decoder, const Context&, const FormatInfo&) {
    decoder.list_parts(read.value);
  });
  return read;
}

Outcome Replay::extract(std::string_view part, const BytesHandler& handler) const {
  bool exists = true;
  Outcome outcome = read_replay(*location_, options_, [&](Decoder& decoder, const Context&, const FormatInfo&) {
    exists = decoder.extract(part, handler);
  });
  if (!exists) {
    outcome.status = Status::kFailed;
    outcome.error = Diagnostic{Code::kUnreadable, formatted("there is no part named '{}'", part)};
  }
  return outcome;
}

Outcome Replay::verify() const {
  std::optional<Sink> sink;
  Outcome outcome =
      read_replay(*location_, options_, [&](Decoder& decoder, const Context& context, const FormatInfo& format) {
        decoder.verify(sink.emplace(Selection{.streams = {"all"}}, format.streams, context.budget, nullptr));
        // The checksum of a wrapper comes after its last byte.
        context.stream.skip(UINT64_MAX);
      });
  outcome.records = sink ? sink->delivered() : 0;
  return outcome;
}

}  // namespace replaytool
