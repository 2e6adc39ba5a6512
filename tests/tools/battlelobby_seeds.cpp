// battlelobby_seeds OUTDIR FILE...: takes the lobbies out of replays, as seeds for battlelobby_fuzz.
#include <filesystem>
#include <fstream>

#include "core/bytes.hpp"
#include "formats/blizzard/members.hpp"

int main(int argc, char** argv) {
  using namespace replaytool;
  for (int i = 2; i < argc; ++i) {
    std::string lobby;
    (void)Replay::open(argv[i]).extract(blizzard::kLobbyMember, [&](Bytes piece) { lobby += as_text(piece); });
    if (!lobby.empty()) {
      std::ofstream{std::filesystem::path{argv[1]} / std::filesystem::path{argv[i]}.filename(), std::ios::binary}
          << lobby;
    }
  }
}
