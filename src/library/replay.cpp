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
  const std::string name{part};
  return extract_each({&name, 1}, [&](const std::string&, const auto& read) { read(handler); });
}

Outcome Replay::extract_each(std::span<const std::string> parts, const PartHandler& handler) const {
  Outcome outcome;
  std::optional<std::string> absent;
  const auto extract_some = [&](Decoder& decoder, const Context& context, const FormatInfo& format) {
    const auto some = parts.first(decoder.extracts_in_any_order() ? parts.size() : 1);
    parts = parts.subspan(some.size());
    for (const std::string& name : some) {
      handler(name, [&](const BytesHandler& on_bytes) {
        try {
          absent = decoder.extract(name, on_bytes) ? absent : name;
        } catch (DecodeError& error) {
          context.reporter.damage(error.locate(format.name, context.stream.position()));
        }
      });
    }
  };
  while (!parts.empty() && !outcome.error) {
    merge(outcome, read_replay(*location_, options_, extract_some));
  }
  if (absent) {
    outcome.status = Status::kFailed;
    outcome.error = Diagnostic{Code::kUnreadable, formatted("there is no part named '{}'", *absent)};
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
