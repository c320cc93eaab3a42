// Stands in for libFuzzer in the ordinary tests: runs a target once on each file of a folder.

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <vector>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

namespace {

namespace fs = std::filesystem;

std::vector<fs::path> files_in(const fs::path& folder) {
  std::error_code missing;
  std::vector<fs::path> files(fs::directory_iterator(folder, missing), {});
  std::ranges::sort(files);
  return files;
}

bool replay(const fs::path& file) {
  std::cerr << file.string() << '\n';  // First, so that a crash follows its input's name.
  std::vector<std::uint8_t> bytes(fs::file_size(file));
  std::ifstream stream(file, std::ios::binary);
  if (!stream.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes))) {
    std::cerr << "cannot be read\n";
    return false;
  }
  LLVMFuzzerTestOneInput(bytes.data(), bytes.size());
  return true;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: " << argv[0] << " FOLDER\n";
    return 2;
  }
  const std::vector<fs::path> files = files_in(argv[1]);
  if (files.empty()) {
    std::cerr << argv[1] << ": no input to replay\n";
    return 2;
  }
  return std::ranges::all_of(files, replay) ? 0 : 2;
}
