// What holds for every format, tried on each sample.
#include <set>

#include <gmock/gmock.h>

#include "support/byte_writer.hpp"
#include "support/harness.hpp"
#include "support/pack.hpp"
#include "support/samples.hpp"

namespace replaytool::test {
namespace {

// The sample of each format that is made of the fewest bytes.
ReplayFiles sample_of(std::string_view format) {
  ReplayFiles files{"", all_samples()};
  std::string smallest;
  for (const auto& [name, bytes] : files.files) {
    files.main = name;
    if (files.open().summary().outcome.format == format &&
        (smallest.empty() || bytes.size() < files.files.at(smallest).size())) {
      smallest = name;
    }
  }
  files.main = smallest;
  return files;
}

ReplayFiles with_bytes(ReplayFiles files, Buffer bytes) {
  files.files.at(files.main) = std::move(bytes);
  return files;
}

class EveryFormat : public testing::TestWithParam<std::string_view> {
 protected:
  const ReplayFiles sample_ = sample_of(GetParam());
  const Buffer& bytes_ = sample_.files.at(sample_.main);
  const Selection everything_{.streams = {"all"}};
};

std::vector<std::string_view> every_format_name() {
  std::vector<std::string_view> names;
  for (const FormatInfo& format : formats()) {
    names.push_back(format.name);
  }
  return names;
}

INSTANTIATE_TEST_SUITE_P(Library, EveryFormat, testing::ValuesIn(every_format_name()), [](const auto& named) {
  std::string name{named.param};
  std::erase(name, '-');
  return name;
});

TEST_P(EveryFormat, ReadsTheSameInsideEachWrapper) {
  const Lines plain = dump(sample_, everything_);
  ASSERT_EQ(plain.outcome.status, Status::kOk);
  for (const Buffer& wrapped : {gzip(bytes_), bzip2(bytes_), zstd(bytes_), gzip(gzip(bytes_))}) {
    const ReplayFiles files = with_bytes(sample_, wrapped);
    EXPECT_EQ(dump(files, everything_).lines, plain.lines);
    EXPECT_EQ(info(files), info(sample_));
  }
}

TEST_P(EveryFormat, ReadsTheSameOnSeveralThreads) {
  const Options threaded{.threads = 3};
  EXPECT_EQ(dump(sample_, everything_, threaded).lines, dump(sample_, everything_).lines);
  EXPECT_EQ(exercise(sample_, threaded).records, verify(sample_).outcome.records);
}

TEST_P(EveryFormat, VerifyChecksTheTrailerOfAWrapper) {
  Buffer packed = gzip(bytes_);
  packed[packed.size() - 6] ^= 1;
  const Lines verdict = verify(with_bytes(sample_, packed));
  EXPECT_EQ(verdict.outcome.status, Status::kPartial);
  EXPECT_NE(verdict.diagnostic(Code::kChecksum), nullptr);
  EXPECT_EQ(verdict.outcome.records, verify(sample_).outcome.records);
}

TEST_P(EveryFormat, LimitGivesTheFirstRecords) {
  const Lines first = dump(sample_, {.limit = 1});
  EXPECT_THAT(first.lines, testing::ElementsAre(dump(sample_).lines.front()));
  EXPECT_EQ(first.outcome.status, Status::kOk);
  EXPECT_THAT(dump(sample_, {.limit = 0}).lines, testing::IsEmpty());
}

TEST_P(EveryFormat, SelectingGivesWhatFilteringWould) {
  const std::vector<Json> all = dump(sample_, everything_).lines;
  const auto where = [&](const auto& keep) {
    std::vector<Json> kept;
    std::ranges::copy_if(all, std::back_inserter(kept), keep);
    return kept;
  };
  std::set<std::pair<std::string, std::string>> kinds;
  for (const Json& line : all) {
    kinds.emplace(line["stream"], line["type"]);
  }
  for (const auto& kind : kinds) {
    EXPECT_EQ(dump(sample_, {.streams = {kind.first}, .types = {kind.second}}).lines,
              where([&](const Json& line) { return line["stream"] == kind.first && line["type"] == kind.second; }));
  }
  const std::int64_t middle = all[all.size() * 2 / 3].value("tick", 0);
  EXPECT_EQ(dump(sample_, {.streams = {"all"}, .first_tick = middle / 2, .last_tick = middle}).lines,
            where([&](const Json& line) {
              return line.contains("tick") && line["tick"] >= middle / 2 && line["tick"] <= middle;
            }));
}

TEST_P(EveryFormat, EachPartExtractsToItsListedSize) {
  const Replay replay = sample_.open();
  const std::vector<Part> parts = replay.parts().value;
  EXPECT_FALSE(parts.empty());
  for (const Part& part : parts) {
    std::uint64_t size = 0;
    EXPECT_EQ(replay.extract(part.name, [&](Bytes bytes) { size += bytes.size(); }).status, Status::kOk) << part.name;
    EXPECT_EQ(size, part.size) << part.name;
  }
  EXPECT_EQ(replay.extract("no such part", [](Bytes) {}).status, Status::kFailed);
}

TEST_P(EveryFormat, PartsExtractTogetherAsTheyDoAlone) {
  const Replay replay = sample_.open();
  std::vector<std::string> names;
  Files alone;
  Files together;
  const auto into = [](Buffer& buffer) {
    return [&buffer](Bytes bytes) { buffer.insert(buffer.end(), bytes.begin(), bytes.end()); };
  };
  for (const Part& part : replay.parts().value) {
    names.insert(names.begin(), part.name);
    static_cast<void>(replay.extract(part.name, into(alone[part.name])));
  }
  const Outcome outcome =
      replay.extract_each(names, [&](const std::string& name, const auto& read) { read(into(together[name])); });
  EXPECT_EQ(outcome.status, Status::kOk);
  EXPECT_EQ(outcome.format, GetParam());
  EXPECT_EQ(together, alone);
}

TEST_P(EveryFormat, EveryPrefixEndsInAVerdictThatSaysWhere) {
  ReplayFiles cut = sample_;
  Buffer& bytes = cut.files.at(cut.main);
  while (!bytes.empty()) {
    bytes.pop_back();
    const Outcome outcome = bytes.size() % 61 == 0 ? exercise(cut) : cut.open().verify();
    // It has no end marker.
    if (GetParam() != "nsr") {
      ASSERT_NE(outcome.status, Status::kOk) << bytes.size();
    }
    ASSERT_NO_THROW(check_outcome(outcome)) << bytes.size();
  }
}

TEST(Library, TheFuzzersNoticeAnOutcomeThatLies) {
  const Diagnostic loss{Code::kCorrupt, "lost", "part", 3};
  EXPECT_NO_THROW(check_outcome({"", Status::kPartial, {loss}, {}}));
  EXPECT_THROW(check_outcome({"", Status::kOk, {loss}, {}}), std::logic_error);
  EXPECT_THROW(check_outcome({"", Status::kPartial, {}, {}}), std::logic_error);
  EXPECT_THROW(check_outcome({"", Status::kFailed, {}, {}}), std::logic_error);
  EXPECT_THROW(check_outcome({"", Status::kPartial, {{Code::kCorrupt, "lost"}}, {}}), std::logic_error);
}

TEST(Library, DiagnosticsAreAStreamOfTheirOwn) {
  const Lines lines = dump(to_buffer("hello"), {.streams = {"diagnostics"}});
  ASSERT_EQ(lines.lines.size(), 1);
  EXPECT_EQ(lines.lines[0]["type"], "error");
  EXPECT_EQ(lines.lines[0]["data"]["code"], "not-a-replay");
  EXPECT_THAT(dump(to_buffer("hello")).lines, testing::IsEmpty());
}

TEST(Library, AHandlersExceptionReachesTheCaller) {
  const ReplayFiles files = sample_of("sc2");
  const auto refuse = [](const Record&) { throw std::logic_error{"enough"}; };
  EXPECT_THROW(static_cast<void>(files.open({.threads = 2}).records({}, refuse)), std::logic_error);
}

TEST(Library, AZipStandsForItsOnlyReplay) {
  const ReplayFiles files = sample_of("sc2");
  const Buffer& replay = files.files.at(files.main);
  const Buffer one = gzip(zip({{"notes.txt", to_buffer("hi")}, {"x/game", replay}}));
  EXPECT_EQ(Replay::from_memory(one).summary().value.map, files.open().summary().value.map);
  const Buffer two = zip({{"a", replay}, {"b", replay}});
  EXPECT_EQ(Replay::from_memory(two).verify().error.value().code, Code::kUnsupported);
}

TEST(Library, ACutZipIsNotForgottenInsideAWholeOne) {
  const ReplayFiles files = sample_of("sc2");
  Buffer outer = zip({{"inner.zip", zip({{"a", files.files.at(files.main)}})}});
  outer.pop_back();
  EXPECT_EQ(Replay::from_memory(outer).verify().status, Status::kPartial);
}

TEST(Pitfalls, ADownloadIsRecognisedByContentWhateverItsName) {
  const ReplayFiles files = sample_of("source2");
  const ReplayFiles download{"match.dem.bz2", {{"match.dem.bz2", zstd(files.files.at(files.main))}}};
  EXPECT_EQ(info(download)["format"], "source2");
  EXPECT_EQ(info(download)["players"], info(files)["players"]);
}

}  // namespace
}  // namespace replaytool::test
