// A file of Chrome trace events that is whole JSON after every write.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace foothill::trace {

class File {
 public:
  // Starts the file afresh, and locks it. If another process holds the lock, it starts OwnPath(path) instead.
  // Fails with 100000; `source` is the variable or flag that gave the path.
  // With `joins`, it adds to a file that has been started, and that other processes may add to as well.
  File(const std::string& path, std::string_view source, bool joins = false);
  ~File();
  File(const File&) = delete;
  File& operator=(const File&) = delete;

  // Each event begins with a comma. If they do not fit, the file stays as it was and takes no more.
  void Append(std::string_view events) noexcept;

 private:
  int Start(const std::string& path);
  int AppendInTurn(std::string_view text) noexcept;
  int WriteAtEnd(std::string_view text) noexcept;

  int descriptor_ = -1;
  int64_t end_ = 0;  // Where the closing brackets start.
  bool joins_;
  bool full_ = false;
};

// "trace.json" becomes "trace.1234.json" in process 1234.
std::string OwnPath(const std::string& path);

}  // namespace foothill::trace
