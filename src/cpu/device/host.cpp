#include "cpu/device/host.h"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "core/numbers.h"

namespace foothill::cpu {
namespace {

// The folders of this process's cgroup and of those above it, whose limits bind it too. Version 2 has one
// tree, and version 1 a tree for each controller.
std::vector<std::string> CgroupFolders(const std::string& controller) {
  std::vector<std::string> folders;
  std::ifstream memberships("/proc/self/cgroup");
  for (std::string line; std::getline(memberships, line);) {
    const size_t first = line.find(':');
    const size_t second = line.find(':', first + 1);
    if (second == std::string::npos) continue;
    const std::string controllers = line.substr(first + 1, second - first - 1);
    if (!controllers.empty() && ("," + controllers + ",").find("," + controller + ",") == std::string::npos)
      continue;
    const std::string root = controllers.empty() ? "/sys/fs/cgroup" : "/sys/fs/cgroup/" + controller;
    for (std::string path = line.substr(second + 1); path.starts_with('/'); path.erase(path.rfind('/'))) {
      folders.push_back(root + path);
    }
    folders.push_back(root);
  }
  return folders;
}

// The number in a field of a file; nothing where it says "max" or -1, or does not exist.
std::optional<int64_t> ReadLimit(const std::string& path, int field = 0) {
  std::ifstream file(path);
  int64_t number = 0;
  for (int i = 0; i <= field; ++i) file >> number;
  return file && number > 0 ? std::optional(number) : std::nullopt;
}

}  // namespace

int UsableProcessors() {
  cpu_set_t allowed;
  int64_t count = sched_getaffinity(0, sizeof(allowed), &allowed) == 0 ? CPU_COUNT(&allowed)
                                                                       : std::thread::hardware_concurrency();
  const auto apply = [&](std::optional<int64_t> quota, std::optional<int64_t> period) {
    if (quota && period) count = std::min(count, CeilDiv(*quota, *period));
  };
  for (const std::string& folder : CgroupFolders("cpu")) {
    apply(ReadLimit(folder + "/cpu.max"), ReadLimit(folder + "/cpu.max", 1));
    apply(ReadLimit(folder + "/cpu.cfs_quota_us"), ReadLimit(folder + "/cpu.cfs_period_us"));
  }
  return static_cast<int>(std::max<int64_t>(count, 1));
}

uint64_t UsableMemory() {
  int64_t bytes = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  for (const std::string& folder : CgroupFolders("memory")) {
    for (const char* file : {"/memory.max", "/memory.limit_in_bytes"})
      bytes = std::min(bytes, ReadLimit(folder + file).value_or(bytes));
  }
  return bytes;
}

}  // namespace foothill::cpu
