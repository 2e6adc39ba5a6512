// Prints who played, and which units were born in the first 500 ticks.
#include <iostream>

#include <replaytool/replay.hpp>

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: example REPLAY\n";
    return 2;
  }
  const auto replay = replaytool::Replay::open(argv[1]);

  const auto [summary, outcome] = replay.summary();
  if (outcome.error) {
    std::cerr << to_string(*outcome.error) << '\n';
    return 1;
  }
  std::cout << "map: " << summary.map.value_or("unknown") << '\n';
  for (const replaytool::Player& player : summary.players) {
    std::cout << "player: " << player.name << '\n';
  }

  const replaytool::Selection births{.streams = {"tracker"}, .types = {"SUnitBornEvent"}, .last_tick = 500};
  const replaytool::Outcome read = replay.records(births, [](const replaytool::Record& record) {
    std::cout << "born: " << record.data["m_unitTypeName"].as_text().value_or("?") << '\n';
  });
  return read.status == replaytool::Status::kOk ? 0 : 3;
}
