// lengthen_demo DEMO MEGABYTES | replaytool verify
//
// Writes a demo of either engine to standard output, repeated from its first snapshot on until it has that size.
#include <cstdio>
#include <exception>
#include <fstream>
#include <iterator>
#include <stdexcept>
#include <string>

#include "formats/valve/writers/lengthen.hpp"

int main(int argc, char** argv) {
  using namespace replaytool;
  if (argc != 3) {
    std::fputs("usage: lengthen_demo DEMO MEGABYTES\n", stderr);
    return 2;
  }
  try {
    std::ifstream in{argv[1], std::ios::binary};
    const Buffer demo(std::istreambuf_iterator<char>{in}, {});
    test::lengthen_demo(demo, std::stoull(argv[2]) * 1'000'000, [](Bytes bytes) {
      if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size()) {
        throw std::runtime_error{"cannot write"};
      }
    });
  } catch (const std::exception& error) {
    std::fprintf(stderr, "lengthen_demo: %s\n", error.what());
    return 1;
  }
  return std::fflush(stdout) == 0 ? 0 : 1;
}
