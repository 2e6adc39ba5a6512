// Our bzip2 decoder against libbz2.
#include <gmock/gmock.h>

#include "codec/decompressors.hpp"
#include "codec/unpack.hpp"
#include "support/byte_writer.hpp"
#include "support/drain.hpp"
#include "support/pack.hpp"
#include "support/random.hpp"

namespace replaytool::test {
namespace {

void expect_bzip2_round_trip(const Buffer& original, int level, unsigned threads) {
  const Drained result = drain_bzip2(bzip2(original, level), threads);
  EXPECT_EQ(result.fault, std::nullopt) << original.size();
  EXPECT_TRUE(result.bytes == original) << original.size();
}

TEST(Bzip2, ReadsEverySmallSizeAndRunLength) {
  for (std::size_t size = 0; size < 280; ++size) {
    expect_bzip2_round_trip(Buffer(size, 0), 1, 1);
    expect_bzip2_round_trip(random_bytes(size, size, 3, 7), 1, 1);
  }
}

TEST(Bzip2, ReadsTextThatEndsInAFewZeros) {
  for (std::size_t size = 100; size < 140; ++size) {
    for (std::size_t zeros = 1; zeros <= 5; ++zeros) {
      expect_bzip2_round_trip(ByteWriter{}.bytes(random_bytes(size, size)).zeros(zeros).buffer(), 1, 1);
    }
  }
}

TEST(Bzip2, ReadsSizesAroundTheChangeToSideBySideChains) {
  for (std::size_t size = 3800; size < 9000; size += 97) {
    expect_bzip2_round_trip(random_bytes(size, size, static_cast<unsigned>(2 + size % 255)), 1, 1);
  }
}

TEST(Bzip2, ReadsTextThatRepeatsItself) {
  for (const std::size_t period : {2, 3, 256, 1000}) {
    const Buffer unit = random_bytes(period, period);
    ByteWriter text;
    while (text.size() < 12'000) {
      text.bytes(unit);
    }
    expect_bzip2_round_trip(text.buffer(), 1, 1);
  }
}

TEST(Bzip2, ReadsAFullBlockAndLongRuns) {
  expect_bzip2_round_trip(random_bytes(1, 950'000), 9, 1);
  expect_bzip2_round_trip(random_bytes(2, 3'000'000, 4, 2000), 9, 1);
}

TEST(Bzip2, ReadsManyBlocksAlikeOnAnyNumberOfThreads) {
  const Buffer original = random_bytes(3, 1'200'000, 40, 3);
  for (const unsigned threads : {1, 2, 5}) {
    expect_bzip2_round_trip(original, 1, threads);
  }
}

TEST(Bzip2, ReadsStreamsLaidEndToEndFromAPipe) {
  const Buffer first = random_bytes(4, 250'000, 20);
  const Buffer second = random_bytes(5, 999);
  ByteWriter packed;
  packed.bytes(bzip2(first, 1)).bytes(bzip2({})).bytes(bzip2(second)).zeros(100);
  for (const unsigned threads : {1, 3}) {
    const Drained result = drain(Stream{bzip2_source(Stream{trickle(packed.buffer(), 1000)}, threads)});
    EXPECT_EQ(result.fault, std::nullopt);
    EXPECT_TRUE(result.bytes == ByteWriter{}.bytes(first).bytes(second).buffer());
  }
}

// The symbol map is one bit for each byte value in use, so choosing the values writes chosen bits into the block.
TEST(Bzip2, IsNotMisledByTheBlockMagicInsideABlock) {
  constexpr std::uint64_t kMagic = 0x314159265359;
  Buffer alphabet;
  for (unsigned bit = 0; bit < 48; ++bit) {
    if ((kMagic >> (47 - bit) & 1) != 0) {
      alphabet.push_back(static_cast<std::uint8_t>(bit));
    }
  }
  Buffer original = random_bytes(6, 450'000, static_cast<unsigned>(alphabet.size()) - 1);
  std::size_t index = 0;
  for (std::uint8_t& byte : original) {
    // No byte follows itself, since a run would add its length to the values in use.
    index = (index + 1 + byte) % alphabet.size();
    byte = alphabet[index];
  }
  expect_bzip2_round_trip(original, 1, 3);
}

TEST(Bzip2, CallsEveryPrefixCutOff) {
  const Buffer packed = bzip2(random_bytes(7, 700, 9, 5));
  for (std::size_t size = 0; size < packed.size(); ++size) {
    const Drained result = drain_bzip2(Bytes{packed}.first(size));
    ASSERT_TRUE(result.fault) << size;
    EXPECT_EQ(result.fault->code, Code::kTruncated) << size;
    EXPECT_EQ(result.fault->offset, size);
  }
}

TEST(Bzip2, AgreesWithLibbz2OnEveryFlippedBit) {
  const Buffer packed = bzip2(random_bytes(8, 500, 12, 6), 1);
  for (std::size_t bit = 0; bit < packed.size() * 8; ++bit) {
    Buffer damaged = packed;
    damaged[bit / 8] ^= static_cast<std::uint8_t>(1 << bit % 8);
    const Drained ours = drain_bzip2(damaged);
    const std::optional<Buffer> theirs = libbz2_unpack(damaged, 1 << 16);
    // A block this short reads the same whether or not it is marked as randomised.
    if (!ours.fault || ours.fault->code != Code::kUnsupported) {
      EXPECT_EQ(ours.fault ? std::nullopt : std::optional{ours.bytes}, theirs) << bit;
    }
  }
}

TEST(Bzip2, GivesTheBlocksBeforeADamagedOneAndNothingOfIt) {
  const Buffer original = random_bytes(9, 350'000);
  Buffer packed = bzip2(original, 1);
  packed[250'000] ^= 1;
  for (const unsigned threads : {1, 2}) {
    const Drained result = drain_bzip2(packed, threads);
    ASSERT_TRUE(result.fault);
    EXPECT_EQ(result.fault->part, "bzip2");
    EXPECT_NEAR(static_cast<double>(result.bytes.size()), 200'000, 100);
    EXPECT_TRUE(std::equal(result.bytes.begin(), result.bytes.end(), original.begin()));
  }
}

TEST(Bzip2, RefusesABlockPastItsBoundWithoutGivingAnyOfIt) {
  for (const Buffer& original : {Buffer(500'000, 0), random_bytes(11, 5000)}) {
    const Buffer packed = bzip2(original);
    const auto within = [&](std::size_t size) {
      return drain(Stream{bzip2_source(Stream{memory_source(packed)}, 1, {size, {Code::kLimit, "too much"}})});
    };
    EXPECT_EQ(within(original.size()).fault, std::nullopt);
    for (const std::size_t size : {original.size() - 1, std::size_t{100}}) {
      EXPECT_EQ(within(size).fault.value().message, "too much");
      EXPECT_THAT(within(size).bytes, testing::IsEmpty());
    }
  }
}

TEST(Unpack, HoldsDataToItsDeclaredSize) {
  const Buffer original = random_bytes(10, 1000, 5);
  const auto unpack_to = [&](std::size_t size, bool is_zlib) {
    Buffer output(size);
    return is_zlib ? unpack_zlib(zlib(original), output) : unpack_bzip2(bzip2(original), output);
  };
  for (const bool is_zlib : {false, true}) {
    EXPECT_EQ(unpack_to(1000, is_zlib).fault, std::nullopt);
    EXPECT_THAT(unpack_to(999, is_zlib).fault.value().message, testing::HasSubstr("more than the 999"));
    EXPECT_THAT(unpack_to(1001, is_zlib).fault.value().message, testing::HasSubstr("fewer than the 1001"));
  }
}

}  // namespace
}  // namespace replaytool::test
