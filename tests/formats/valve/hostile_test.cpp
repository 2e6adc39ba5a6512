// Small demos that ask for much time or memory.
#include "formats/valve/entities_support.hpp"
#include "support/random.hpp"

namespace replaytool::test {
namespace {

using testing::HasSubstr;
using valve::Game;

// Leaves the first allowance alone, so that what a demo may cost does not depend on how well it packs.
const Options kOnlyAllowance{.limits = {.output = 0}};

void expect_budget_spent(const Lines& result) {
  ASSERT_NE(result.diagnostic(Code::kLimit), nullptr);
  EXPECT_THAT(result.diagnostic(Code::kLimit)->message, HasSubstr("--max-output"));
}

TEST(ValveHostile, SizesAreCheckedBeforeAnythingIsAllocated) {
  DemoWriter demo{Game::kCs2};
  demo.frame(0x47, 100, ByteWriter{}.varint(100'000'000).zeros(9).buffer());
  EXPECT_THAT(verify(demo.finish()).diagnostic(Code::kCorrupt)->message, HasSubstr("cannot have"));

  demo.frame("DEM_ConsoleCmd", 100, Proto{}.text(1, std::string(5000, 'x')).buffer());
  EXPECT_THAT(verify(demo.finish(), {.limits = {.part = 4000}}).diagnostic(Code::kLimit)->message, HasSubstr("--max-"));
}

TEST(ValveHostile, FramesPastTheLimitCostOnlyThemselves) {
  DemoWriter demo{Game::kCs2};
  for (int tick = 1; tick < 10; ++tick) {
    demo.frame(9, tick, Proto{}.bytes(1, random_bytes(tick, tick < 3 ? 5000 : 5)).buffer());
  }
  const Lines out = dump(demo.finish(), {}, {.limits = {.part = 4000}});
  EXPECT_EQ(out.of_type("DEM_ConsoleCmd").size(), 7U);
  EXPECT_EQ(out.lines.back()["type"], "DEM_FileInfo");
  EXPECT_NE(out.diagnostic(Code::kLimit), nullptr);
}

TEST(ValveHostile, AFloodOfBrokenMessagesEndsSoon) {
  DemoWriter demo{Game::kDotaSource1};
  ByteWriter flood;
  for (int i = 0; i < 200'000; ++i) {
    flood.u8(4).u8(1).u8(0x08);
  }
  demo.frame("DEM_Packet", 2, Proto{}.bytes(3, flood.buffer()).buffer());
  EXPECT_NE(verify(demo.finish()).diagnostic(Code::kLimit), nullptr);
}

TEST(ValveHostile, FailuresThatAreNoDamageAreChargedToo) {
  DemoWriter not_protobuf{Game::kDotaSource1};
  not_protobuf.packet(2, DemoMessages(4000, {100, {0}}));
  expect_budget_spent(verify(not_protobuf.finish(), kOnlyAllowance));
  DemoWriter padded{Game::kDotaSource1};
  for (int i = 0; i < 4000; ++i) {
    padded.frame("DEM_Packet", 2, Proto{}.bytes(3, Buffer{0, 0x7F}).buffer());
  }
  expect_budget_spent(verify(padded.finish(), kOnlyAllowance));
}

TEST(ValveHostile, SortingFieldsIsCharged) {
  Proto disordered;
  for (int i = 0; i < 1000; ++i) {
    disordered.varint(2, 1).varint(1, 1);
  }
  DemoWriter demo{Game::kDotaSource1};
  demo.packet(2, DemoMessages(260, demo.message("net_Tick", disordered.buffer())));
  expect_budget_spent(verify(demo.finish(), kOnlyAllowance));
}

TEST(ValveHostile, LongKeysAreChargedAsText) {
  std::vector<Buffer> tables;
  tables.reserve(41);
  for (int level = 0; level < 40; ++level) {
    tables.push_back(send_table(
        level == 0 ? "CUnit" : std::to_string(level),
        {{.type = valve::PropType::kTable, .name = std::string(1000, 'k'), .table = std::to_string(level + 1)}}));
  }
  tables.push_back(send_table("40", {{valve::PropType::kInt, "x", valve::prop_flag::kUnsigned, 1}}));
  EntityDemo demo{Game::kDotaSource1, tables, {"CUnit"}};
  demo.send(1, demo.packet().create(1, 0, demo.list({{{0}, raw(1, 1)}})).snapshot());
  demo.send(100'000, demo.packet().delta());
  const Buffer file = demo.finish();
  const Outcome outcome =
      Replay::from_memory(file, kOnlyAllowance).records({.streams = {"entities"}, .every = 1}, [](const Record&) {});
  expect_budget_spent({{}, outcome});
  EXPECT_LE(outcome.records, 16'000'000 / (40'000 / 8));
}

TEST(ValveHostile, AHugeArrayOfValuesWithoutBitsIsCharged) {
  constexpr std::uint32_t kCount = 65'535;
  const Buffer table = send_table("CUnit", {{valve::PropType::kInt, "item", valve::prop_flag::kElement},
                                            {.type = valve::PropType::kArray, .name = "items", .elements = kCount}});
  EntityDemo demo{Game::kDotaSource1, {table}, {"CUnit"}};
  const ValveBits full = demo.list({{{0}, raw(kCount, 16)}});
  demo.send(1, demo.packet().create(1, 0, full).snapshot());
  EXPECT_EQ(verify(demo.finish(), kOnlyAllowance).outcome.status, Status::kOk);
  for (int tick = 2; tick < 70; ++tick) {
    demo.send(tick, demo.packet().update(1, full).delta());
  }
  expect_budget_spent(verify(demo.finish(), kOnlyAllowance));
}

TEST(ValveHostile, ANameIsCutBeforeItIsCopied) {
  const Buffer file =
      DemoWriter{Game::kDotaSource1}.finish("player_info { player_name: '" + std::string(5000, 'n') + "' }");
  EXPECT_EQ(info(file)["players"][0]["name"], std::string(256, 'n'));
}

TEST(ValveHostile, WhatPrecedesTheEndOfTheBudgetIsStillGiven) {
  DemoWriter demo{Game::kCs2};
  demo.packet(1, {demo.text("UM_SayText", "playerindex: 0 text: 'hello'")});
  for (int second = 1; second < 600; ++second) {
    demo.packet(64 * second, {});
  }
  EXPECT_EQ(view(demo.finish(), View::kChat).outcome.status, Status::kOk);
  for (int i = 0; i < 4000; ++i) {
    demo.frame("DEM_Packet", 64 * 600, Buffer{0x1A, 0x7F});
  }
  const Lines chat = view(demo.finish(), View::kChat, kOnlyAllowance);
  expect_budget_spent(chat);
  EXPECT_EQ(chat.lines.at(0)["text"], "hello");
  EXPECT_EQ(info(demo.finish(), kOnlyAllowance)["game"], "Counter-Strike 2");
}

}  // namespace
}  // namespace replaytool::test
