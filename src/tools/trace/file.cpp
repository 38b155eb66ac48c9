#include "tools/trace/file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>

#include "core/error.h"
#include "tools/trace/json.h"

namespace foothill::trace {
namespace {

constexpr std::string_view kClosing = "\n]}\n";

}  // namespace

File::File(const std::string& path, std::string_view source, bool joins) : joins_(joins) {
  int problem = 0;
  try {
    problem = Start(path);
    if (problem == EWOULDBLOCK) problem = Start(OwnPath(path));
  } catch (const std::bad_alloc&) {
    problem = ENOMEM;
  }
  if (problem == 0) return;
  if (descriptor_ >= 0) close(descriptor_);
  Fail(ACL_ERROR_INVALID_PARAM, "{} is \"{}\", which cannot be written: {}", source, path,
       problem == ESPIPE ? "it is not a regular file" : std::generic_category().message(problem));
}

File::~File() { close(descriptor_); }

// Returns an errno, or 0.
int File::Start(const std::string& path) {
  if (descriptor_ >= 0) close(descriptor_);
  descriptor_ = open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | O_NONBLOCK | O_NOCTTY, 0666);
  struct stat status = {};
  if (descriptor_ < 0 || fstat(descriptor_, &status) != 0) return errno;
  if (!S_ISREG(status.st_mode)) return ESPIPE;
  const std::string name = fmt::format(R"({{"ph":"M","name":"process_name","pid":{},"args":{{"name":{}}}}})",
                                       getpid(), Quoted(program_invocation_short_name));
  joins_ = joins_ && status.st_size > std::ssize(kClosing);
  if (joins_) return AppendInTurn(",\n" + name);
  // A file system that has no locks is written all the same.
  if (flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) return EWOULDBLOCK;
  // Cutting an older file comes last: it is slow, and a kill during it must not leave an empty one.
  const int problem = WriteAtEnd(R"({"displayTimeUnit":"ns","traceEvents":[)"
                                 "\n" +
                                 name);
  if (problem != 0) return problem;
  return ftruncate(descriptor_, end_ + std::ssize(kClosing)) == 0 ? 0 : errno;
}

// One system call replaces the closing brackets with the text and new ones.
int File::WriteAtEnd(std::string_view text) noexcept {
  const iovec pieces[] = {{const_cast<char*>(text.data()), text.size()},
                          {const_cast<char*>(kClosing.data()), kClosing.size()}};
  ssize_t written = 0;
  do {
    written = pwritev(descriptor_, pieces, 2, end_);
  } while (written < 0 && errno == EINTR);
  if (written < 0) return errno;
  if (static_cast<size_t>(written) < text.size() + kClosing.size()) return ENOSPC;
  end_ += static_cast<int64_t>(text.size());
  return 0;
}

void File::Append(std::string_view events) noexcept {
  if (!full_) full_ = AppendInTurn(events) != 0;
}

int File::AppendInTurn(std::string_view text) noexcept {
  if (joins_) {
    while (flock(descriptor_, LOCK_EX) != 0 && errno == EINTR) continue;
    end_ = lseek(descriptor_, 0, SEEK_END) - std::ssize(kClosing);
  }
  const int problem = WriteAtEnd(text);
  if (problem != 0 && ftruncate(descriptor_, end_ + std::ssize(kClosing)) == 0) WriteAtEnd("");
  if (joins_) flock(descriptor_, LOCK_UN);
  return problem;
}

std::string OwnPath(const std::string& path) {
  std::filesystem::path own = path;
  return own.replace_extension(fmt::format(".{}{}", getpid(), own.extension().string()));
}

}  // namespace foothill::trace
